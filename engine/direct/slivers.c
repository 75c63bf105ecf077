/* Blends as solids to cut away or add, and whether there is room for them. */
#include "engine/brep/chart.h"
#include "engine/brep/make.h"
#include "engine/brep/meet.h"
#include "engine/direct/blend.h"
#include "engine/direct/section.h"

/* Room is tried at this many places along an edge. */
#define N_SAMPLES 3
#define HALVINGS 24

/* The point @across the strip's width on one face, and @along its edge, each from 0 to 1. */
static PfVec strip_point(const PfStrip *strip, int side, double across, double along)
{
    const PfTrack *edge = &strip->joint->edge->track, *wall = &strip->walls[side];
    PfTrack parallel = pf_track_through(edge, pf_track_point(wall, across * wall->to));
    return pf_track_point(&parallel, edge->from + along * (edge->to - edge->from));
}

/* Holes in the face do not count. */
static gboolean has_room(const PfStrip *strip, int side, PfFace *cover, double across, double along)
{
    const PfTrack *edge = &strip->joint->edge->track, *wall = &strip->walls[side];
    PfVec radial = pf_vec_unit(pf_vec_sub(strip->plane.origin, edge->origin));
    if (edge->kind == PF_TRACK_CIRCLE &&
        pf_vec_dot(pf_vec_sub(pf_track_point(wall, across * wall->to), edge->origin), radial) <
            -PF_SAME_DISTANCE)
        return FALSE;
    PfVec point = strip_point(strip, side, across, along);
    return isfinite(pf_face_edge_distance(cover, point, PF_SAME_DISTANCE)) ||
           pf_face_contains(cover, point);
}

/* Returns at how many places the blend runs off the face, and how wide that is midway. */
static int count_overruns(const PfBlending *blending, const PfStrip *strip, int side, double *width)
{
    const PfFace *face = pf_joint_face(blending->joints, strip->joint, side);
    g_autoptr(PfArena) arena = pf_arena_new();
    PfFace *cover = pf_face_new(arena, &face->surface, (PfLoop **)face->loops->pdata, 1, NULL);
    int n = 0;
    for (int i = 0; i < N_SAMPLES; i++)
        n += !has_room(strip, side, cover, 1, (i + 0.5) / N_SAMPLES);
    double fits = 0;
    for (int i = 1; n && i <= HALVINGS; i++)
        fits += has_room(strip, side, cover, fits + ldexp(1, -i), 0.5) ? ldexp(1, -i) : 0;
    *width = fits * strip->walls[side].to * pf_track_speed(&strip->walls[side]);
    return n;
}

/* Whether @point, on one of the strip's faces, is well within what the blend replaces. */
static gboolean covers(const PfStrip *strip, int side, PfVec point)
{
    const PfTrack *edge = &strip->joint->edge->track;
    double width =
        pf_distance(strip->plane.origin, pf_strip_contact(strip, side)) - PF_CLEAR_DISTANCE;
    return pf_track_spans(edge, point, -PF_CLEAR_DISTANCE) &&
           pf_track_distance(edge, point) < width &&
           pf_track_distance(&strip->springs[side], point) < width;
}

static gboolean share_vertex(const PfEdge *a, const PfEdge *b)
{
    return a->ends[0] == b->ends[0] || a->ends[0] == b->ends[1] || a->ends[1] == b->ends[0] ||
           a->ends[1] == b->ends[1];
}

static gboolean runs_into_another(const PfBlending *blending, const PfStrip *strip, int side)
{
    PF_FOR_EACH_USE (use, pf_joint_face(blending->joints, strip->joint, side)) {
        const PfStrip *other = g_hash_table_lookup(blending->by_edge, use->edge);
        if (!other || share_vertex(use->edge, strip->joint->edge))
            continue;
        for (int i = 0; i < N_SAMPLES; i++)
            if (covers(other, use->reversed, strip_point(strip, side, 1, (i + 0.5) / N_SAMPLES)))
                return TRUE;
    }
    return FALSE;
}

gboolean pf_blending_check_room(const PfBlending *blending, GError **error)
{
    for (guint i = 0; i < 2 * blending->strips->len; i++) {
        const PfStrip *strip = blending->strips->pdata[i / 2];
        double width;
        gboolean narrow = count_overruns(blending, strip, i % 2, &width) == N_SAMPLES;
        if (!narrow && !runs_into_another(blending, strip, i % 2))
            continue;
        g_autofree char *where = pf_point_format(pf_track_middle(&strip->joint->edge->track));
        char size[G_ASCII_DTOSTR_BUF_SIZE];
        return narrow
                   ? pf_fail(error, PF_ERROR_GEOMETRY,
                             "a face has room for only %s mm beside the edge at %s",
                             g_ascii_formatd(size, sizeof size, "%.4g", width), where)
                   : pf_fail(error, PF_ERROR_GEOMETRY,
                             "on the edge at %s it would run into the one across the face", where);
    }
    return TRUE;
}

static gboolean is_in_the_way(const PfStrip *strip, int side, const PfEdge *edge)
{
    PfVec points[2];
    gboolean unsure = FALSE;
    if (!pf_track_is_simple(&edge->track))
        return TRUE;
    for (int i = 0, n = pf_tracks_meet(&strip->springs[side], &edge->track, points, &unsure); i < n;
         i++)
        if (pf_track_spans(&strip->springs[side], points[i], -PF_CLEAR_DISTANCE) &&
            pf_track_spans(&edge->track, points[i], -PF_CLEAR_DISTANCE))
            return TRUE;
    return covers(strip, side, pf_track_middle(&edge->track));
}

static gboolean bends_alike(const PfBlending *blending, const PfStrip *strip, const PfJoint *joint)
{
    return pf_joint_bend(blending->joints, joint) ==
           (strip->convex ? PF_BEND_CONVEX : PF_BEND_CONCAVE);
}

/* A sliver may be cut across a hole, but not under a boss; and added into a boss, but not over a
 * hole. */
static gboolean has_clear_run(const PfBlending *blending, const PfStrip *strip, int side)
{
    double width;
    PF_FOR_EACH_USE (use, pf_joint_face(blending->joints, strip->joint, side)) {
        const PfJoint *joint =
            pf_joint_at(blending->joints, pf_joints_index(blending->joints, use->edge));
        if (!share_vertex(use->edge, strip->joint->edge) && is_in_the_way(strip, side, use->edge) &&
            !bends_alike(blending, strip, joint))
            return FALSE;
    }
    return !count_overruns(blending, strip, side, &width);
}

/* Whether the blend's end is square: it runs on, or stops at a plane across it. */
static gboolean ends_square(const PfBlending *blending, const PfStrip *strip, int end)
{
    const PfEdge *edge = strip->joint->edge;
    const GPtrArray *star = g_hash_table_lookup(blending->stars, edge->ends[end]);
    int n_blended = 0, n_alike = 0, n_across = 0;
    for (guint i = 0; i < star->len; i++) {
        const PfJoint *joint = star->pdata[i];
        gboolean blended = g_hash_table_contains(blending->by_edge, joint->edge);
        if (blended && pf_edges_run_on(edge, joint->edge, edge->ends[end]))
            return TRUE;
        n_blended += blended;
        n_alike += bends_alike(blending, strip, joint);
        for (int side = 0; side < 2; side++) {
            const PfSurface *surface = &pf_joint_face(blending->joints, joint, side)->surface;
            n_across += surface->kind == PF_SURFACE_PLANE &&
                        pf_vec_length(pf_vec_cross(surface->frame.z, pf_edge_leaving(edge, end))) <
                            PF_SAME_ANGLE;
        }
    }
    return star->len == 3 && n_across == 2 && (n_blended == 1 || (n_blended == 2 && n_alike == 3));
}

static PfCurve flat_curve(const PfFrame *back, const PfTrack *track, gboolean reversed)
{
    return (PfCurve){
        track->kind == PF_TRACK_LINE ? PF_CURVE_LINE : PF_CURVE_ARC,
        pf_frame_point(back, pf_track_point(track, reversed ? track->to : track->from)),
        pf_frame_point(back, pf_track_middle(track)),
        pf_frame_point(back, pf_track_point(track, reversed ? track->from : track->to))};
}

static PfShape *make_sliver(const PfBlending *blending, const PfStrip *strip)
{
    PfFrame back = pf_frame_invert(&strip->plane), in_place = pf_frame_at((PfVec){0});
    PfCurve sides[] = {flat_curve(&back, &strip->walls[0], FALSE),
                       flat_curve(&back, &strip->profile, FALSE),
                       flat_curve(&back, &strip->walls[1], TRUE)};
    g_autoptr(GArray) curves =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(PfCurve)), sides, 3);
    g_autoptr(PfShape) region = pf_region_new(&strip->plane, &in_place, curves, NULL);
    const PfTrack *edge = &strip->joint->edge->track;
    double span = edge->to - edge->from;
    g_autoptr(PfShape) sliver =
        !region ? NULL
        : edge->kind == PF_TRACK_LINE
            ? pf_region_extrude(region, (PfVec){0}, pf_vec_scale(edge->x, span))
            : pf_region_revolve(region, edge->origin, pf_track_axis(edge), span);
    return sliver ? pf_shape_made_by(sliver, pf_joint_origin(blending->joints, strip->joint), NULL)
                  : NULL;
}

/* Adds the faces round @face's edges to the set @near. */
static void add_neighbours(const PfJoints *joints, PfFace *face, GHashTable *near)
{
    PF_FOR_EACH_USE (use, face)
        for (int side = 0; side < 2; side++)
            g_hash_table_add(
                near, pf_joint_face(joints, pf_joint_at(joints, pf_joints_index(joints, use->edge)),
                                    side));
}

/* Whether the blend may meet a face that does not border its own two, as through a thin wall. */
static gboolean breaks_through(const PfBlending *blending, const PfStrip *strip,
                               const PfShape *sliver)
{
    const PfShape *solid = blending->joints->shape;
    g_autoptr(GHashTable) near = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) tracks = pf_sections_new();
    for (int side = 0; side < 2; side++)
        add_neighbours(blending->joints, pf_joint_face(blending->joints, strip->joint, side), near);
    for (guint i = 0; i < solid->faces->len; i++) {
        PfFace *face = pf_shape_face_at(solid, i);
        for (guint j = 0; j < sliver->faces->len && !g_hash_table_contains(near, face); j++) {
            PfFace *own = pf_shape_face_at(sliver, j);
            if (pf_boxes_touch(&face->box, &own->box) &&
                (!pf_faces_section(face, own, tracks) || tracks->len))
                return TRUE;
        }
    }
    return FALSE;
}

GPtrArray *pf_blending_slivers(const PfBlending *blending, PfBoolean *kind)
{
    g_autoptr(GPtrArray) slivers = pf_shapes_new();
    gboolean convex = ((PfStrip *)blending->strips->pdata[0])->convex;
    *kind = convex ? PF_BOOLEAN_CUT : PF_BOOLEAN_JOIN;
    for (guint i = 0; i < blending->strips->len; i++) {
        const PfStrip *strip = blending->strips->pdata[i];
        for (int j = 0; j < 2; j++)
            if (!ends_square(blending, strip, j) || !has_clear_run(blending, strip, j))
                return NULL;
        if (strip->convex != convex || !pf_shapes_add(slivers, make_sliver(blending, strip)) ||
            breaks_through(blending, strip, slivers->pdata[i]))
            return NULL;
    }
    return g_steal_pointer(&slivers);
}
