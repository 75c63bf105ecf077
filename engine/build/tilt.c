/* Measuring on tilted planes: a shape is turned back until it is square to the axes. */
#include "engine/build/tilt.h"

#include "engine/build/run.h"

/* Unit vectors that differ by less than this point the same way: PF_TOLERANCE over a kilometre. */
#define SAME_DIRECTION 1e-12

static gboolean same_direction(PfVec a, PfVec b)
{
    return pf_vec_length(pf_vec_sub(a, b)) < SAME_DIRECTION;
}

gboolean pf_turn_same(const PfFrame *a, const PfFrame *b)
{
    return same_direction(a->x, b->x) && same_direction(a->y, b->y) && same_direction(a->z, b->z);
}

gboolean pf_vec_on_axis(PfVec direction)
{
    return fabs(direction.x) + fabs(direction.y) + fabs(direction.z) < 1 + SAME_DIRECTION;
}

PfFrame pf_frame_reflect(PfVec normal, double level)
{
    return (PfFrame){pf_vec_scale(normal, 2 * level),
                     pf_vec_along(pf_vec_axis(0), normal, -2 * normal.x),
                     pf_vec_along(pf_vec_axis(1), normal, -2 * normal.y),
                     pf_vec_along(pf_vec_axis(2), normal, -2 * normal.z)};
}

PfShape *pf_shape_trim(const PfShape *shape, const PfFrame *plane, GCancellable *cancellable,
                       GError **error)
{
    PfBox box;
    if (!pf_shape_bounds_in(shape, plane, &box, error))
        return NULL;
    g_autoptr(PfOutline) cover = pf_outline_new();
    double width = 2 * pf_box_diagonal(box);
    pf_outline_ellipse(cover, width, width);
    PfVec middle = pf_vec_middle(box.min, box.max);
    PfFrame place = pf_frame_at((PfVec){middle.x, middle.y});
    g_autoptr(PfShape) disc = pf_shape_face(plane, &place, cover->curves, NULL, error);
    g_autoptr(GPtrArray) below = pf_shapes_new();
    if (!disc ||
        !pf_shapes_add(below, pf_shape_extrude(disc, pf_vec_scale(plane->z, box.min.z - PF_OVERRUN),
                                               (PfVec){0}, error)))
        return NULL;
    return pf_shape_boolean(PF_BOOLEAN_CUT, shape, below, cancellable, error);
}

PfShape *pf_shape_turn_back(const PfShape *shape, const PfFrame *turn, GError **error)
{
    if (pf_turn_same(turn, &PF_NO_TURN))
        return pf_shape_ref((PfShape *)shape);
    PfFrame back = pf_frame_invert(turn);
    return pf_shape_transform(shape, &back, error);
}

PfBox pf_box_in(PfBox box, const PfFrame *frame)
{
    if (pf_box_is_empty(box))
        return box;
    PfFrame back = pf_frame_invert(frame);
    return pf_box_add(pf_box_add(pf_box_empty(), pf_frame_point(&back, box.min)),
                      pf_frame_point(&back, box.max));
}

gboolean pf_shape_bounds_in(const PfShape *shape, const PfFrame *frame, PfBox *box, GError **error)
{
    if (pf_vec_on_axis(frame->x) && pf_vec_on_axis(frame->y)) {
        if (!pf_shape_bounds(shape, box, error))
            return FALSE;
        *box = pf_box_in(*box, frame);
        return TRUE;
    }
    PfFrame back = pf_frame_invert(frame);
    g_autoptr(PfShape) square = pf_shape_transform(shape, &back, error);
    return square && pf_shape_bounds(square, box, error);
}
