/* Shows that two faces do not touch, by halving the space that they share until each cell is clear
 * of one of them. */
#include "engine/brep/chart.h"
#include "engine/brep/tree.h"
#include "engine/direct/section.h"

/* Past these, the faces are taken to touch. */
#define MAX_CELLS 20000
#define MAX_DEPTH 36
#define MAX_EDGE_DEPTH 10

typedef struct {
    PfFace *faces[2];
    GArray *found;
    int n_cells;
} Search;

static gboolean edge_is_beyond(const PfEdge *edge, PfVec point, double radius)
{
    PfBox ball = pf_box_around(point, radius);
    if (!pf_boxes_touch(&edge->box, &ball))
        return TRUE;
    if (!pf_track_is_simple(&edge->track))
        return FALSE;
    if (pf_track_spans(&edge->track, point, 0))
        return pf_track_distance(&edge->track, point) > radius;
    return fmin(pf_distance(point, edge->ends[0]->point),
                pf_distance(point, edge->ends[1]->point)) > radius;
}

/* Whether the surface within @radius of @point is all outside the face. */
static gboolean is_trimmed_away(Search *search, PfFace *face, PfVec point, double radius)
{
    if (face->foreign)
        return FALSE;
    PfBox ball = pf_box_around(point, radius);
    pf_face_find_loops(face, &ball, search->found);
    for (guint i = 0; i < search->found->len; i++) {
        const PfLoop *loop = pf_face_loop(face, pf_index(search->found, i));
        for (guint j = 0; j < loop->n_uses; j++)
            if (!edge_is_beyond(loop->uses[j].edge, point, radius))
                return FALSE;
    }
    PfVec foot = pf_vec_along(point, pf_surface_normal(&face->surface, point),
                              -pf_surface_distance(&face->surface, point));
    return !pf_face_contains(face, foot);
}

static gboolean surface_is_beyond(const PfSurface *surface, PfVec point, double radius)
{
    return surface->kind != PF_SURFACE_FREE && fabs(pf_surface_distance(surface, point)) > radius;
}

static gboolean cell_is_clear(Search *search, PfBox cell, int depth)
{
    PfVec middle = pf_vec_middle(cell.min, cell.max), size = pf_vec_sub(cell.max, cell.min);
    double radius = pf_vec_length(size) / 2 + PF_CLEAR_DISTANCE;
    PfFace *const *faces = search->faces;
    if (surface_is_beyond(&faces[0]->surface, middle, radius) ||
        surface_is_beyond(&faces[1]->surface, middle, radius) ||
        is_trimmed_away(search, faces[0], middle, radius) ||
        is_trimmed_away(search, faces[1], middle, radius))
        return TRUE;
    if (depth == MAX_DEPTH || ++search->n_cells > MAX_CELLS)
        return FALSE;
    PfVec axis = pf_vec_axis(pf_vec_greatest(size));
    double half = pf_vec_dot(size, axis) / 2;
    return cell_is_clear(search, (PfBox){cell.min, pf_vec_along(cell.max, axis, -half)},
                         depth + 1) &&
           cell_is_clear(search, (PfBox){pf_vec_along(cell.min, axis, half), cell.max}, depth + 1);
}

gboolean pf_faces_are_apart(PfFace *a, PfFace *b)
{
    g_autoptr(GArray) found = pf_indices_new();
    return cell_is_clear(&(Search){{a, b}, found}, pf_box_common(a->box, b->box), 0);
}

static gboolean stretch_clears(PfTrack track, const PfSurface *surface, int depth)
{
    PfBox box = pf_track_bounds(&track);
    if (surface_is_beyond(surface, pf_vec_middle(box.min, box.max),
                          pf_box_diagonal(box) / 2 + PF_CLEAR_DISTANCE))
        return TRUE;
    PfTrack second = track;
    track.to = second.from = (track.from + track.to) / 2;
    return depth < MAX_EDGE_DEPTH && stretch_clears(track, surface, depth + 1) &&
           stretch_clears(second, surface, depth + 1);
}

gboolean pf_edge_clears(const PfEdge *edge, const PfSurface *surface)
{
    return stretch_clears(edge->track, surface, 0);
}
