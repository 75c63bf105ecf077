/* Lists a shape's faces and edges with their geometry. */
#include "engine/kernel/census.h"

#include "engine/brep/joints.h"
#include "engine/brep/measure.h"

#define STROKES_PER_TURN 32

static PfCensusFace describe_face(const PfSurface *surface)
{
    PfVec origin = surface->frame.origin, axis = surface->frame.z;
    switch (surface->kind) {
    case PF_SURFACE_PLANE:
        return (PfCensusFace){PF_CENSUS_PLANE, origin, pf_surface_normal(surface, origin)};
    case PF_SURFACE_CYLINDER:
        return (PfCensusFace){PF_CENSUS_CYLINDER, origin, axis, {surface->radius}};
    case PF_SURFACE_CONE:
        return (PfCensusFace){PF_CENSUS_CONE,
                              pf_vec_along(origin, axis, -surface->radius / tan(surface->slope)),
                              axis,
                              {fabs(sin(surface->slope))}};
    case PF_SURFACE_SPHERE:
        return (PfCensusFace){PF_CENSUS_SPHERE, origin, .radii = {surface->minor}};
    case PF_SURFACE_TORUS:
        return (PfCensusFace){PF_CENSUS_TORUS, origin, axis, {surface->radius, surface->minor}};
    default:
        return (PfCensusFace){PF_CENSUS_SURFACE};
    }
}

static void add_edge(PfCensus *census, const PfEdge *edge, GHashTable *numbers)
{
    const PfTrack *track = &edge->track;
    PfCensusEdge found = {track->kind == PF_TRACK_LINE ? PF_CENSUS_LINE : PF_CENSUS_CURVE};
    for (int end = 0; end < 2; end++) {
        found.vertices[end] = pf_vertex_number(numbers, edge->ends[end]);
        found.ends[end] = edge->ends[end]->point;
    }
    found.length = pf_track_length(track, &found.centroid);
    double span = track->to - track->from;
    int n_strokes = track->kind == PF_TRACK_LINE ? 1 : STROKES_PER_TURN;
    if (track->kind == PF_TRACK_CIRCLE) {
        found.kind = edge->ends[0] == edge->ends[1] ? PF_CENSUS_CIRCLE : PF_CENSUS_ARC;
        found.centre = track->origin;
        found.axis = pf_track_axis(track);
        found.radius = pf_track_speed(track);
        n_strokes = ceil(STROKES_PER_TURN * span / PF_TURN);
    }
    for (int i = 0; i < n_strokes; i++) {
        PfCensusStroke stroke = {.edge = census->edges->len};
        for (int end = 0; end < 2; end++)
            stroke.ends[end] = pf_track_point(track, track->from + span * (i + end) / n_strokes);
        g_array_append_val(census->strokes, stroke);
    }
    g_array_append_val(census->edges, found);
}

gboolean pf_shape_census(const PfShape *shape, PfCensus *census, GError **error)
{
    g_autoptr(PfJoints) joints = pf_joints_new(shape);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < joints->joints->len; i++)
        add_edge(census, pf_joint_at(joints, i)->edge, numbers);
    census->n_vertices = g_hash_table_size(numbers);
    for (guint i = 0, n_loops = 0; i < shape->faces->len; i++) {
        const PfFace *face = pf_shape_face_at(shape, i);
        PF_FOR_EACH_USE (use, face)
            if (use->edge->track.kind != PF_TRACK_POINT)
                g_array_append_vals(
                    census->uses,
                    &(PfCensusUse){i, n_loops + use_loop, pf_joints_index(joints, use->edge)}, 1);
        n_loops += face->loops->len;
        PfCensusFace found = describe_face(&face->surface);
        g_array_append_val(census->faces, found);
    }
    return TRUE;
}
