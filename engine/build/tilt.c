/* Measuring on tilted planes: a shape is turned back until it is square to the axes. */
#include "engine/build/tilt.h"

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

PfFrame pf_frame_invert(const PfFrame *frame)
{
    PfVec x = frame->x, y = frame->y, z = frame->z;
    PfFrame back = {{0}, {x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
    back.origin = pf_frame_direction(&back, pf_vec_scale(frame->origin, -1));
    return back;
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
