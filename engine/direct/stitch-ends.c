/* How blends end: against a face, mitred with a second, or in a corner with two more. */
#include "engine/direct/link.h"
#include "engine/direct/stitch.h"

typedef struct {
    PfChange *change;
    int end;
} End;

static const PfEdge *edge_of(End end)
{
    return end.change->strip->joint->edge;
}

/* The edge's parameter where its blend ends. */
static double parameter_of(End end)
{
    return pf_track_parameter(&edge_of(end)->track, end.change->ends[0][end.end]->point);
}

static PfVec centre_of(End end)
{
    PfTrack spine = pf_track_through(&edge_of(end)->track, end.change->strip->profile.origin);
    return pf_track_point(&spine, parameter_of(end));
}

/* From side 0 to side 1, in the plane square to @normal or, without one, square to the edge. */
static PfEdge *make_crossing(PfStitch *stitch, End end, const PfVec *normal)
{
    PfVertex *from = end.change->ends[0][end.end], *to = end.change->ends[1][end.end];
    PfTrack track = pf_track_line(from->point, to->point);
    PfVec along = pf_track_direction(&edge_of(end)->track, parameter_of(end));
    if (stitch->blending->kind == PF_BLEND_FILLET) {
        if (!normal || pf_vec_length(pf_vec_cross(*normal, along)) < PF_CLEAR_ANGLE)
            track = pf_track_short_arc(centre_of(end), from->point, to->point);
        else if (edge_of(end)->track.kind == PF_TRACK_LINE &&
                 fabs(pf_vec_dot(*normal, along)) > PF_CLEAR_ANGLE)
            track = pf_track_slant(&(PfSurface){PF_SURFACE_CYLINDER,
                                                pf_frame_about(centre_of(end), along),
                                                pf_track_speed(&end.change->strip->profile)},
                                   *normal, from->point,
                                   pf_across(pf_vec_sub(to->point, from->point), along), to->point);
        else
            return NULL;
    }
    if (!(pf_distance(pf_track_point(&track, track.to), to->point) < PF_SAME_DISTANCE))
        return NULL;
    return end.change->crossings[end.end] = pf_edge_new(stitch->arena, &track, from, to);
}

static gboolean end_on_face(PfStitch *stitch, End end, const GPtrArray *star)
{
    const PfJoint *own = end.change->strip->joint;
    for (guint i = 0; i < 2 * star->len; i++) {
        const PfJoint *joint = star->pdata[i / 2];
        guint face = joint->sides[i % 2].face;
        if (face == own->sides[0].face || face == own->sides[1].face)
            continue;
        PfEdge *crossing = make_crossing(
            stitch, end, &pf_joint_face(stitch->blending->joints, joint, i % 2)->surface.frame.z);
        g_hash_table_insert(stitch->gaps, own->edge->ends[end.end], crossing);
        return crossing != NULL;
    }
    return FALSE;
}

static gboolean mitre(PfStitch *stitch, const End ends[2])
{
    PfVec normal = pf_vec_unit(pf_vec_sub(pf_edge_leaving(edge_of(ends[0]), ends[0].end),
                                          pf_edge_leaving(edge_of(ends[1]), ends[1].end)));
    ends[1].change->crossings[ends[1].end] = make_crossing(stitch, ends[0], &normal);
    return ends[1].change->crossings[ends[1].end] != NULL;
}

/* A ball's edges must follow its parallels and meridians, so one corner must be its pole. Chamfers
 * that meet unevenly are left to OpenCASCADE, which joins them with a curved patch. */
static gboolean corner_surface(const PfStitch *stitch, End end, const PfVec points[3],
                               PfSurface *surface)
{
    if (stitch->blending->kind == PF_BLEND_CHAMFER) {
        PfVec sides[2] = {pf_vec_sub(points[1], points[0]), pf_vec_sub(points[2], points[0])};
        *surface = pf_surface_plane(points[0], pf_vec_unit(pf_vec_cross(sides[0], sides[1])));
        double length = pf_distance(points[1], points[2]);
        return fabs(pf_vec_length(sides[0]) - length) + fabs(pf_vec_length(sides[1]) - length) <
               PF_SAME_DISTANCE;
    }
    PfVec centre = centre_of(end);
    for (int i = 0; i < 3; i++) {
        PfVec pole = pf_vec_unit(pf_vec_sub(points[i], centre));
        *surface = (PfSurface){PF_SURFACE_SPHERE, pf_frame_about(centre, pole),
                               .minor = pf_distance(points[i], centre),
                               .reversed = !end.change->strip->convex};
        if (fabs(pf_vec_dot(pf_vec_sub(points[(i + 1) % 3], centre), pole)) +
                fabs(pf_vec_dot(pf_vec_sub(points[(i + 2) % 3], centre), pole)) <
            PF_SAME_DISTANCE)
            return TRUE;
    }
    return FALSE;
}

static gboolean fill_corner(PfStitch *stitch, const End ends[3])
{
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(PfUse));
    for (int i = 0; i < 3; i++) {
        PfUse use = {make_crossing(stitch, ends[i], NULL), !ends[i].end};
        if (!use.edge || ends[i].change->strip->convex != ends[0].change->strip->convex)
            return FALSE;
        g_array_append_val(uses, use);
    }
    const PfUse *use = (const PfUse *)uses->data;
    int second = pf_use_vertex(&use[1], 0) == pf_use_vertex(use, 1) ? 1 : 2;
    PfVec points[3] = {pf_use_vertex(use, 0)->point, pf_use_vertex(use, 1)->point,
                       pf_use_vertex(&use[second], 1)->point};
    PfFace like = {.origins = stitch->latest};
    g_autoptr(GPtrArray) no_loops = g_ptr_array_new();
    return corner_surface(stitch, ends[0], points, &like.surface) &&
           pf_link_faces(stitch->arena, &like, uses, no_loops, stitch->corners);
}

gboolean pf_stitch_ends(PfStitch *stitch, PfVertex *vertex)
{
    const GPtrArray *star = g_hash_table_lookup(stitch->blending->stars, vertex);
    End ends[3];
    guint n = 0;
    for (guint i = 0; i < star->len; i++) {
        const PfEdge *edge = ((const PfJoint *)star->pdata[i])->edge;
        PfChange *change = g_hash_table_lookup(stitch->changes, edge);
        if (!change || !change->strip)
            continue;
        if (n == G_N_ELEMENTS(ends))
            return FALSE;
        /* A closed edge is listed twice in a row. */
        ends[n++] =
            (End){change, edge->ends[0] != vertex || (i && star->pdata[i - 1] == star->pdata[i])};
    }
    if (n == 2)
        return mitre(stitch, ends);
    return star->len == 3 && n &&
           (n == 1 ? end_on_face(stitch, ends[0], star) : fill_corner(stitch, ends));
}
