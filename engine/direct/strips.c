/* The cross-section of a fillet or chamfer on each edge. */
#include "engine/brep/meet.h"
#include "engine/direct/blend.h"

PfVec pf_edge_leaving(const PfEdge *edge, int end)
{
    const PfTrack *track = &edge->track;
    return pf_vec_scale(pf_track_direction(track, end ? track->to : track->from), end ? -1 : 1);
}

gboolean pf_edges_run_on(const PfEdge *a, const PfEdge *b, const PfVertex *vertex)
{
    PfVec first = pf_edge_leaving(a, a->ends[1] == vertex),
          second = pf_edge_leaving(b, b->ends[0] != vertex);
    return pf_vec_length(pf_vec_along(first, second, 1)) < PF_CLEAR_ANGLE;
}

static gboolean has_one_section(const PfFace *face, const PfTrack *track)
{
    if (face->foreign || !pf_track_is_simple(track))
        return FALSE;
    if (track->kind == PF_TRACK_LINE)
        return face->surface.kind <= PF_SURFACE_CYLINDER;
    return pf_vec_length(pf_vec_cross(pf_track_axis(track), face->surface.frame.z)) < PF_SAME_ANGLE;
}

/* The line or circle that runs into the face from @point, with parameter 0 there. */
static PfTrack wall_of(const PfSurface *surface, PfVec point, PfVec inward)
{
    double curvature = pf_surface_curvature(surface, point, inward);
    if (surface->kind <= PF_SURFACE_CONE && fabs(curvature) < PF_SAME_ANGLE)
        return (PfTrack){PF_TRACK_LINE, point, inward};
    PfVec to_centre = pf_vec_scale(pf_surface_normal(surface, point), 1 / curvature);
    return (PfTrack){PF_TRACK_CIRCLE, pf_vec_along(point, to_centre, 1),
                     pf_vec_scale(to_centre, -1), pf_vec_scale(inward, 1 / fabs(curvature))};
}

static gboolean fit_fillet(PfStrip *strip, const PfVec normals[2], double radius)
{
    PfVec point = strip->plane.origin, centre;
    PfTrack offsets[2];
    for (int side = 0; side < 2; side++) {
        const PfTrack *wall = &strip->walls[side];
        PfVec beside = pf_vec_along(point, normals[side], strip->convex ? -radius : radius);
        if (wall->kind == PF_TRACK_CIRCLE &&
            pf_vec_dot(pf_vec_sub(beside, wall->origin), pf_vec_unit(wall->x)) < PF_CLEAR_DISTANCE)
            return FALSE;
        offsets[side] = pf_track_through(wall, beside);
    }
    if (!pf_tracks_meet_near(&offsets[0], &offsets[1], point, &centre))
        return FALSE;
    for (int side = 0; side < 2; side++)
        strip->walls[side].to = pf_track_parameter(&strip->walls[side], centre);
    strip->profile =
        pf_track_short_arc(centre, pf_strip_contact(strip, 0), pf_strip_contact(strip, 1));
    return TRUE;
}

/* Its @size is the chord along each face. */
static gboolean fit_chamfer(PfStrip *strip, double size)
{
    for (int side = 0; side < 2; side++) {
        PfTrack *wall = &strip->walls[side];
        wall->to = wall->kind == PF_TRACK_LINE ? size : 2 * asin(size / 2 / pf_track_speed(wall));
    }
    strip->profile = pf_track_line(pf_strip_contact(strip, 0), pf_strip_contact(strip, 1));
    return TRUE;
}

static gboolean fit_strip(const PfBlending *blending, PfStrip *strip, double size)
{
    const PfTrack *track = &strip->joint->edge->track;
    PfVec point = pf_track_point(track, track->from),
          along = pf_track_direction(track, track->from), normals[2];
    for (int side = 0; side < 2; side++) {
        const PfFace *face = pf_joint_face(blending->joints, strip->joint, side);
        if (!has_one_section(face, track))
            return FALSE;
        normals[side] = pf_surface_normal(&face->surface, point);
        strip->walls[side] = wall_of(
            &face->surface, point, pf_vec_scale(pf_vec_cross(normals[side], along), side ? -1 : 1));
    }
    strip->plane = pf_frame_about(point, along);
    strip->convex = pf_joint_bend(blending->joints, strip->joint) == PF_BEND_CONVEX;
    if (!(blending->kind == PF_BLEND_FILLET ? fit_fillet(strip, normals, size)
                                            : fit_chamfer(strip, size)))
        return FALSE;
    for (int side = 0; side < 2; side++)
        strip->springs[side] = pf_track_through(track, pf_strip_contact(strip, side));
    return strip->walls[0].to > 0 && strip->walls[1].to > 0;
}

static void add_strip(PfBlending *blending, const PfJoint *joint)
{
    if (g_hash_table_contains(blending->by_edge, joint->edge))
        return;
    PfStrip *strip = g_new0(PfStrip, 1);
    strip->joint = joint;
    g_ptr_array_add(blending->strips, strip);
    g_hash_table_insert(blending->by_edge, joint->edge, strip);
}

static void run_on_from(PfBlending *blending, const PfEdge *edge, PfVertex *vertex)
{
    const GPtrArray *star = g_hash_table_lookup(blending->stars, vertex);
    for (guint i = 0; i < star->len; i++) {
        const PfJoint *next = star->pdata[i];
        if (pf_joint_is_plain(next) && pf_edges_run_on(edge, next->edge, vertex) &&
            pf_joint_bend(blending->joints, next) != PF_BEND_SMOOTH)
            add_strip(blending, next);
    }
}

static GHashTable *list_stars(const PfJoints *joints)
{
    GHashTable *stars = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < 2 * joints->joints->len; i++) {
        const PfJoint *joint = pf_joint_at(joints, i / 2);
        GPtrArray *star = g_hash_table_lookup(stars, joint->edge->ends[i % 2]);
        if (!star)
            g_hash_table_insert(stars, joint->edge->ends[i % 2], star = g_ptr_array_new());
        g_ptr_array_add(star, (gpointer)joint);
    }
    return stars;
}

PfBlending *pf_blending_new(PfBlend kind, const PfShape *solid, const GArray *edges, double size)
{
    g_autoptr(PfBlending) blending = g_new(PfBlending, 1);
    *blending = (PfBlending){kind, pf_joints_new(solid), NULL,
                             g_ptr_array_new_with_free_func(g_free), g_hash_table_new(NULL, NULL)};
    blending->stars = list_stars(blending->joints);
    for (guint i = 0; i < edges->len; i++)
        add_strip(blending, pf_joint_at(blending->joints, g_array_index(edges, int, i)));
    for (guint i = 0; i < blending->strips->len; i++) {
        PfStrip *strip = blending->strips->pdata[i];
        if (!fit_strip(blending, strip, size))
            return NULL;
        for (int end = 0; end < 2; end++)
            run_on_from(blending, strip->joint->edge, strip->joint->edge->ends[end]);
    }
    return g_steal_pointer(&blending);
}

void pf_blending_free(PfBlending *blending)
{
    pf_joints_free(blending->joints);
    g_hash_table_unref(blending->stars);
    g_ptr_array_unref(blending->strips);
    g_hash_table_unref(blending->by_edge);
    g_free(blending);
}
