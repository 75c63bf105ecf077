/* Shows that two faces do not touch, by halving the space that they share until each cell is clear
 * of one of them. */
#include "engine/brep/chart.h"
#include "engine/brep/tree.h"
#include "engine/direct/section.h"

/* Past these, the faces are taken to touch. */
#define MAX_CELLS 40000
#define MAX_DEPTH 36
#define MAX_PATCH_DEPTH 10

typedef struct {
    PfFace *faces[2];
    const GArray *excused;
    int n_cells;
} Search;

gboolean pf_surface_clears(const PfSurface *surface, PfBall ball)
{
    return surface->kind != PF_SURFACE_FREE &&
           fabs(pf_surface_distance(surface, ball.centre)) > ball.radius + PF_CLEAR_DISTANCE;
}

/* Whether the surface within @ball is all outside the face. */
static gboolean is_trimmed_away(PfFace *face, PfBall ball)
{
    const PfSurface *surface = &face->surface;
    return !face->foreign &&
           pf_face_edge_distance(face, ball.centre, ball.radius + PF_CLEAR_DISTANCE) == INFINITY &&
           !pf_face_contains(face,
                             pf_vec_along(ball.centre, pf_surface_normal(surface, ball.centre),
                                          -pf_surface_distance(surface, ball.centre)));
}

gboolean pf_face_clears(PfFace *face, PfBall ball)
{
    PfBox box = pf_box_around(ball.centre, ball.radius);
    return !pf_boxes_touch(&face->box, &box) || pf_surface_clears(&face->surface, ball) ||
           is_trimmed_away(face, ball);
}

/* Returns 1 if @ball is inside an excused one, 0 if it is near one, and otherwise -1. */
static int find_excuse(const GArray *excused, PfBall ball)
{
    int found = -1;
    for (guint i = 0; excused && i < excused->len && found < 1; i++) {
        const PfBall *excuse = &g_array_index(excused, PfBall, i);
        PfVec offset = pf_vec_sub(excuse->centre, ball.centre);
        if (pf_vec_dot(offset, offset) <
            ball.radius * ball.radius + excuse->radius * excuse->radius)
            found = pf_vec_length(offset) + ball.radius < excuse->radius ? 1
                    : pf_vec_length(offset) < ball.radius                ? 0
                                                                         : found;
    }
    return found;
}

static gboolean cell_is_clear(Search *search, PfBox cell, int depth)
{
    PfVec size = pf_vec_sub(cell.max, cell.min);
    PfBall ball = {pf_vec_middle(cell.min, cell.max), pf_vec_length(size) / 2};
    PfFace *const *faces = search->faces;
    if (pf_surface_clears(&faces[0]->surface, ball) || pf_surface_clears(&faces[1]->surface, ball))
        return TRUE;
    int excuse = find_excuse(search->excused, ball);
    if (excuse > 0 ||
        (excuse < 0 && (is_trimmed_away(faces[0], ball) || is_trimmed_away(faces[1], ball))))
        return TRUE;
    if (depth == MAX_DEPTH || ++search->n_cells > MAX_CELLS)
        return FALSE;
    PfVec axis = pf_vec_axis(pf_vec_greatest(size));
    double half = pf_vec_dot(size, axis) / 2;
    return cell_is_clear(search, (PfBox){cell.min, pf_vec_along(cell.max, axis, -half)},
                         depth + 1) &&
           cell_is_clear(search, (PfBox){pf_vec_along(cell.min, axis, half), cell.max}, depth + 1);
}

/* A free surface has no formula for its distance, so it is its patches that are halved. */
static gboolean patch_is_clear(Search *search, PfBox patch, int depth)
{
    PfVec middle = pf_vec_middle(patch.min, patch.max), du, dv;
    PfBox quarters[4];
    PfBall ball = {pf_face_point(search->faces[0], middle, &du, &dv)};
    for (int i = 0; i < 4; i++) {
        PfVec corner =
            pf_vec(i % 2 ? patch.max.x : patch.min.x, i / 2 ? patch.max.y : patch.min.y, 0);
        quarters[i] = pf_box_add(pf_box_around(middle, 0), corner);
        ball.radius =
            fmax(ball.radius,
                 PF_BALL_MARGIN *
                     pf_distance(ball.centre, pf_face_point(search->faces[0], corner, &du, &dv)));
    }
    if (depth >= 3 && pf_face_clears(search->faces[1], ball))
        return TRUE;
    for (int i = 0; i < 4; i++)
        if (depth == MAX_PATCH_DEPTH || ++search->n_cells > MAX_CELLS ||
            !patch_is_clear(search, quarters[i], depth + 1))
            return FALSE;
    return TRUE;
}

gboolean pf_faces_are_apart(PfFace *a, PfFace *b, const GArray *excused)
{
    Search search = {
        {a->surface.kind > b->surface.kind ? a : b, a->surface.kind > b->surface.kind ? b : a},
        excused};
    if (search.faces[0]->surface.kind != PF_SURFACE_FREE)
        return cell_is_clear(&search, pf_box_common(a->box, b->box), 0);
    PfBox range = pf_box_empty();
    PF_FOR_EACH_USE (use, search.faces[0])
        for (int i = 0; i <= PF_N_STRETCHES; i++)
            range = pf_box_add(range,
                               pf_use_place(search.faces[0], use, NULL,
                                            pf_track_split(&use->edge->track, i, PF_N_STRETCHES)));
    return patch_is_clear(&search, range, 0);
}
