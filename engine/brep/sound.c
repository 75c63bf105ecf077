/* Whether a face is well formed. */
#include "engine/brep/sound.h"

#include "engine/brep/chart.h"
#include "engine/brep/meet.h"
#include "engine/brep/tree.h"

/* An edge that is a line or an arc, or one chord of any other. */
typedef struct {
    PfTrack track;
    const PfEdge *edge;
} Stretch;

static gboolean lies_on(const PfSurface *surface, const PfEdge *edge)
{
    const PfTrack *track = &edge->track;
    if (surface->kind != PF_SURFACE_PLANE && !pf_surface_is_ruled_by(surface, track) &&
        (track->kind != PF_TRACK_ELLIPSE || surface->kind != PF_SURFACE_CYLINDER))
        return FALSE;
    if (fmax(edge->ends[0]->tolerance, edge->ends[1]->tolerance) > PF_CLEAR_DISTANCE &&
        surface->kind != PF_SURFACE_PLANE)
        return FALSE;
    double allowed = fmax(edge->tolerance, 4 * PF_SAME_DISTANCE);
    for (int i = 0; i < 3; i++)
        if (!(fabs(pf_surface_distance(
                  surface, pf_track_point(track, track->from + (track->to - track->from) * i /
                                                                   2.5))) < allowed))
            return FALSE;
    return track->kind != PF_TRACK_POINT;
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

static gboolean cross(const Stretch *a, const Stretch *b)
{
    PfVec points[6];
    gboolean unsure = FALSE;
    int n = pf_tracks_meet(&a->track, &b->track, points, &unsure);
    if (n == PF_MEET_SAME) {
        n = 0;
        for (const Stretch *s = a; n < 6; s = b)
            for (int i = 0; i < 3; i++)
                points[n++] = pf_track_point(&s->track,
                                             s->track.from + (s->track.to - s->track.from) * i / 2);
    }
    for (int i = 0; i < n; i++)
        if (pf_track_spans(&a->track, points[i], PF_SAME_DISTANCE) &&
            pf_track_spans(&b->track, points[i], PF_SAME_DISTANCE) &&
            !is_shared_end(a->edge, b->edge, points[i]))
            return TRUE;
    return FALSE;
}

static GArray *list_stretches(const PfFace *face)
{
    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    PF_FOR_EACH_USE (use, face) {
        if (pf_track_is_simple(&use->edge->track)) {
            g_array_append_vals(stretches, &(Stretch){use->edge->track, use->edge}, 1);
            continue;
        }
        g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfVec));
        pf_edge_polyline(use->edge, points);
        const PfVec *p = (const PfVec *)points->data;
        for (guint i = 1; i < points->len; i++)
            g_array_append_vals(stretches, &(Stretch){pf_track_line(p[i - 1], p[i]), use->edge}, 1);
    }
    return stretches;
}

static PfBox bounds_of(const Stretch *stretch)
{
    return pf_track_is_simple(&stretch->edge->track) ? stretch->edge->box
                                                     : pf_track_bounds(&stretch->track);
}

static gboolean edges_cross(const PfFace *face)
{
    g_autoptr(GArray) list = list_stretches(face);
    const Stretch *stretches = (const Stretch *)list->data;
    PfBox *boxes = g_new0(PfBox, list->len + 1);
    for (guint i = 0; i < list->len; i++)
        boxes[i] = bounds_of(&stretches[i]);
    g_autoptr(PfTree) tree = pf_tree_new(boxes, list->len);
    g_autoptr(GArray) found = pf_indices_new();
    for (guint i = 0; i < list->len; i++) {
        pf_tree_find(tree, &boxes[i], found);
        for (guint j = 0; j < found->len; j++) {
            const Stretch *other = &stretches[pf_index(found, j)];
            if (pf_index(found, j) > i && other->edge != stretches[i].edge &&
                cross(&stretches[i], other))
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
