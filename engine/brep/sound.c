/* Whether a face is well formed. */
#include "engine/brep/sound.h"

#include "engine/brep/chart.h"
#include "engine/brep/meet.h"
#include "engine/brep/tree.h"

#define MAX_HALVINGS 14

static gboolean lies_on(const PfSurface *surface, const PfEdge *edge)
{
    const PfTrack *track = &edge->track;
    gboolean flat = surface->kind == PF_SURFACE_PLANE, simple = pf_track_is_simple(track);
    if (!flat && (fmax(edge->ends[0]->tolerance, edge->ends[1]->tolerance) > PF_CLEAR_DISTANCE ||
                  (simple && !pf_surface_is_ruled_by(surface, track))))
        return FALSE;
    /* A curve on a curved face must be exact, since its place there is found by projecting it. */
    if (!flat && !simple && edge->tolerance > 0)
        return FALSE;
    double allowed =
        flat || simple ? fmax(edge->tolerance, 4 * PF_SAME_DISTANCE) : PF_SAME_DISTANCE;
    for (int i = 0, n = simple ? 3 : PF_N_STRETCHES + 1; i < n; i++) {
        PfVec point = pf_track_point(track, pf_track_split(track, i, n));
        if (!(fabs(pf_surface_distance(surface, point)) < allowed))
            return FALSE;
    }
    return track->kind != PF_TRACK_POINT &&
           (simple || !(pf_surface_at_pole(surface, edge->ends[0]->point) ||
                        pf_surface_at_pole(surface, edge->ends[1]->point)));
}

gboolean pf_face_is_charted(PfFace *face)
{
    if (face->foreign || face->surface.kind == PF_SURFACE_FREE || !face->loops->len)
        return FALSE;
    for (guint i = 0; i < face->loops->len; i++) {
        const PfLoop *loop = pf_face_loop(face, i);
        for (guint j = 0; j < loop->n_uses; j++)
            if (pf_use_vertex(&loop->uses[j], 1) !=
                    pf_use_vertex(&loop->uses[(j + 1) % loop->n_uses], 0) ||
                !lies_on(&face->surface, loop->uses[j].edge))
                return FALSE;
        double area = pf_loop_charted_area(&face->surface, loop);
        if (!(i ? area < 0 : area > 0))
            return FALSE;
    }
    if (face->surface.kind == PF_SURFACE_PLANE)
        return TRUE;
    pf_face_chart(face);
    return face->cache.range.max.x - face->cache.range.min.x < PF_TURN + PF_CLEAR_ANGLE;
}

static gboolean is_shared_end(const PfEdge *a, const PfEdge *b, PfVec point)
{
    for (int end = 0; end < 2; end++) {
        const PfVertex *vertex = a->ends[end];
        if ((vertex == b->ends[0] || vertex == b->ends[1]) &&
            pf_distance(vertex->point, point) < PF_CLEAR_DISTANCE + vertex->tolerance)
            return TRUE;
    }
    return FALSE;
}

static gboolean simple_edges_cross(const PfEdge *a, const PfEdge *b)
{
    PfVec points[6];
    gboolean unsure = FALSE;
    int n = pf_tracks_meet(&a->track, &b->track, points, &unsure);
    if (n == PF_MEET_SAME) {
        for (n = 0; n < 6; n++) {
            const PfTrack *track = n < 3 ? &a->track : &b->track;
            points[n] = pf_track_point(track, pf_track_split(track, n % 3, 2));
        }
    }
    for (int i = 0; i < n; i++)
        if (pf_track_spans(&a->track, points[i], PF_SAME_DISTANCE) &&
            pf_track_spans(&b->track, points[i], PF_SAME_DISTANCE) &&
            !is_shared_end(a, b, points[i]))
            return TRUE;
    return FALSE;
}

static gboolean stretch_nears(const PfTrack *track, double from, double to, const PfEdge *other,
                              int depth)
{
    PfBall ball = pf_track_ball(track, from, to);
    PfBox box = pf_box_around(ball.centre, ball.radius);
    if (!pf_boxes_touch(&box, &other->box) ||
        pf_track_gap(&other->track, ball.centre, NULL) > ball.radius)
        return FALSE;
    return depth == MAX_HALVINGS || stretch_nears(track, from, (from + to) / 2, other, depth + 1) ||
           stretch_nears(track, (from + to) / 2, to, other, depth + 1);
}

/* Any other curve is not judged near a vertex that it shares. */
static gboolean cross(const PfEdge *a, const PfEdge *b)
{
    if (pf_track_is_simple(&a->track))
        return pf_track_is_simple(&b->track) ? simple_edges_cross(a, b) : cross(b, a);
    const int n = PF_N_STRETCHES;
    for (int i = is_shared_end(a, b, a->ends[0]->point);
         i < n - is_shared_end(a, b, a->ends[1]->point); i++)
        if (stretch_nears(&a->track, pf_track_split(&a->track, i, n),
                          pf_track_split(&a->track, i + 1, n), b, 0))
            return TRUE;
    return FALSE;
}

static gboolean edges_cross(const PfFace *face)
{
    g_autoptr(GPtrArray) edges = g_ptr_array_new();
    PF_FOR_EACH_USE (use, face)
        g_ptr_array_add(edges, use->edge);
    PfBox *boxes = g_new0(PfBox, edges->len + 1);
    for (guint i = 0; i < edges->len; i++)
        boxes[i] = ((PfEdge *)edges->pdata[i])->box;
    g_autoptr(PfTree) tree = pf_tree_new(boxes, edges->len);
    g_autoptr(GArray) found = pf_indices_new();
    for (guint i = 0; i < edges->len; i++) {
        pf_tree_find(tree, &boxes[i], found);
        for (guint j = 0; j < found->len; j++) {
            const PfEdge *other = edges->pdata[pf_index(found, j)];
            if (pf_index(found, j) > i && other != edges->pdata[i] && cross(edges->pdata[i], other))
                return TRUE;
        }
    }
    return FALSE;
}

/* Whether each hole is inside the outer loop and outside the other holes. */
static gboolean holes_nest(PfFace *face)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfFace *outside = pf_face_new(arena, &face->surface, (PfLoop **)face->loops->pdata, 1, NULL);
    g_autoptr(GArray) found = pf_indices_new();
    for (guint i = 1; i < face->loops->len; i++) {
        PfVec point = pf_track_middle(&pf_face_loop(face, i)->uses[0].edge->track);
        if (!pf_face_contains(outside, point))
            return FALSE;
        pf_face_find_loops(face, &(PfBox){point, point}, found);
        for (guint j = 0; j < found->len; j++) {
            guint other = pf_index(found, j);
            if (other && other != i &&
                pf_face_contains(pf_face_new(arena, &face->surface,
                                             (PfLoop **)&face->loops->pdata[other], 1, NULL),
                                 point))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean pf_face_is_sound(PfFace *face)
{
    return pf_face_is_charted(face) && !edges_cross(face) &&
           (face->loops->len == 1 || holes_nest(face));
}
