/* Where two faces meet: the curves that their surfaces share, cut down to both. */
#include "engine/direct/section.h"

#include "engine/brep/chart.h"
#include "engine/brep/meet.h"
#include "engine/brep/tree.h"

typedef struct {
    PfFace *faces[2];
    PfBox common;
    const PfTrack *track;
    GArray *cuts; /* the track's parameters where it meets an edge */
    gboolean unsure;
} Clip;

static void add_cut(Clip *clip, PfVec point)
{
    double t = pf_track_parameter(clip->track, point);
    g_array_append_val(clip->cuts, t);
}

static void cut_by_curve(Clip *clip, const PfEdge *edge, PfFace *other)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfVec));
    clip->unsure |= !pf_edge_pierce(edge, &other->surface, other, points);
    for (guint i = 0; i < points->len; i++)
        if (pf_is_nothing(pf_track_distance(clip->track, g_array_index(points, PfVec, i)),
                          &clip->unsure))
            add_cut(clip, g_array_index(points, PfVec, i));
}

/* The track is an ellipse on the edge's own surface. */
static void cut_by_plane(Clip *clip, const PfEdge *edge)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfVec));
    PfSurface plane = pf_surface_plane(clip->track->origin, pf_track_axis(clip->track));
    clip->unsure |= !pf_edge_pierce(edge, &plane, NULL, points);
    for (guint i = 0; i < points->len; i++)
        add_cut(clip, g_array_index(points, PfVec, i));
}

static void cut_by_edge(Clip *clip, const PfEdge *edge)
{
    PfVec points[2];
    int n = pf_tracks_meet(clip->track, &edge->track, points, &clip->unsure);
    clip->unsure |=
        n && fmax(edge->ends[0]->tolerance, edge->ends[1]->tolerance) > PF_CLEAR_DISTANCE;
    for (int end = 0; end < 2 && n == PF_MEET_SAME; end++)
        add_cut(clip, edge->ends[end]->point);
    for (int i = 0; i < n; i++)
        if (pf_track_spans(&edge->track, points[i], PF_CLEAR_DISTANCE))
            add_cut(clip, points[i]);
}

static void cut_by_face(Clip *clip, int side)
{
    g_autoptr(GPtrArray) edges = pf_face_find_edges(clip->faces[side], &clip->common);
    for (guint i = 0; i < edges->len; i++) {
        const PfEdge *edge = edges->pdata[i];
        if (clip->track->kind == PF_TRACK_ELLIPSE)
            cut_by_plane(clip, edge);
        else if (pf_track_is_simple(&edge->track))
            cut_by_edge(clip, edge);
        else
            cut_by_curve(clip, edge, clip->faces[!side]);
    }
}

static gboolean is_in_both(Clip *clip, PfVec point)
{
    if (!pf_box_holds(&clip->common, point))
        return FALSE;
    for (int side = 0; side < 2; side++) {
        PfFace *face = clip->faces[side];
        /* A profile runs on through the axis, where it leaves the surface. */
        if (!pf_is_nothing(pf_surface_distance(&face->surface, point), &clip->unsure))
            return FALSE;
        if (!pf_is_nothing(pf_face_edge_distance(face, point, PF_CLEAR_DISTANCE), &clip->unsure) &&
            !pf_face_contains(face, point))
            return FALSE;
    }
    return TRUE;
}

static void clip_track(Clip *clip, GArray *tracks)
{
    GArray *cuts = g_array_set_size(clip->cuts, 0);
    cut_by_face(clip, 0);
    cut_by_face(clip, 1);
    /* An ellipse comes with a second, which crosses it at its start and halfway round. */
    for (int i = 0; i < 2 && clip->track->kind == PF_TRACK_ELLIPSE; i++)
        add_cut(clip, pf_track_point(clip->track, clip->track->from + i * G_PI));
    g_array_sort(cuts, pf_compare_doubles);
    if (clip->track->kind != PF_TRACK_LINE) {
        if (!cuts->len)
            g_array_append_val(cuts, clip->track->from);
        double again = g_array_index(cuts, double, 0) + PF_TURN;
        g_array_append_val(cuts, again);
    }
    PfTrack part = *clip->track;
    for (guint i = 1; i < cuts->len; i++) {
        part.from = g_array_index(cuts, double, i - 1);
        part.to = g_array_index(cuts, double, i);
        if (!pf_is_nothing((part.to - part.from) * pf_track_speed(&part), &clip->unsure) &&
            is_in_both(clip, pf_track_middle(&part)))
            g_array_append_val(tracks, part);
    }
}

static void section_clear(gpointer track)
{
    pf_track_release(track);
}

GArray *pf_sections_new(void)
{
    GArray *tracks = g_array_new(FALSE, FALSE, sizeof(PfTrack));
    g_array_set_clear_func(tracks, section_clear);
    return tracks;
}

/* If this fails, it adds nothing. */
static gboolean find_section(PfFace *a, PfFace *b, GArray *tracks)
{
    Clip clip = {{a, b}, pf_box_common(a->box, b->box)};
    PfTrack whole[2];
    int n = pf_surfaces_meet(&a->surface, &b->surface,
                             pf_vec_middle(clip.common.min, clip.common.max), whole, &clip.unsure);
    clip.unsure |= n && (a->foreign || b->foreign);
    g_autoptr(GArray) cuts = clip.cuts = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) curves =
        n == PF_MEET_UNKNOWN ? g_array_new(FALSE, FALSE, sizeof(PfTrack)) : NULL;
    guint n_before = tracks->len;
    if (curves && !clip.unsure && !pf_faces_touch_along(a, b, curves))
        clip.unsure = !pf_faces_march(a, b, tracks);
    for (int i = 0; i < (curves ? (int)curves->len : n) && !clip.unsure; i++) {
        clip.track = curves ? &g_array_index(curves, PfTrack, i) : &whole[i];
        clip_track(&clip, tracks);
    }
    if (clip.unsure)
        g_array_set_size(tracks, n_before);
    return !clip.unsure;
}

gboolean pf_faces_section(PfFace *a, PfFace *b, GArray *tracks)
{
    return find_section(a, b, tracks) || pf_faces_are_apart(a, b, NULL);
}

static gboolean shares_vertex(GHashTable *vertices, PfFace *face, const PfBox *near)
{
    g_autoptr(GPtrArray) edges = pf_face_find_edges(face, near);
    for (guint i = 0; i < 2 * edges->len; i++)
        if (g_hash_table_contains(vertices, ((PfEdge *)edges->pdata[i / 2])->ends[i % 2]))
            return TRUE;
    return FALSE;
}

static gboolean any_cross(const PfShape *shape, guint first, gboolean certainly)
{
    g_autoptr(PfTree) tree = pf_tree_of_faces(shape->faces);
    g_autoptr(GArray) found = pf_indices_new();
    g_autoptr(GArray) tracks = pf_sections_new();
    for (guint i = first; i < shape->faces->len; i++) {
        PfFace *face = pf_shape_face_at(shape, i);
        g_autoptr(GHashTable) vertices = g_hash_table_new(NULL, NULL);
        PF_FOR_EACH_USE (use, face)
            g_hash_table_add(vertices, pf_use_vertex(use, 0));
        pf_tree_find(tree, &face->box, found);
        for (guint j = 0; j < found->len; j++) {
            PfFace *other = pf_shape_face_at(shape, pf_index(found, j));
            if (pf_index(found, j) >= i || shares_vertex(vertices, other, &face->box))
                continue;
            gboolean known = find_section(face, other, tracks);
            if (tracks->len || (!known && !certainly && !pf_faces_are_apart(face, other, NULL)))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean pf_shape_may_cross(const PfShape *shape, guint first)
{
    return any_cross(shape, first, FALSE);
}

gboolean pf_shape_crosses(const PfShape *shape)
{
    return any_cross(shape, 0, TRUE);
}
