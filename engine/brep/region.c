/* Planar faces from the curves of a sketch. */
#include "engine/brep/chart.h"
#include "engine/brep/make.h"
#include "engine/brep/meet.h"

/* Anticlockwise about @normal. It begins where a turned surface would have its seam. */
static PfTrack closed_track(PfVec centre, PfVec first, PfVec second, PfVec normal)
{
    double a = pf_distance(first, centre), b = pf_distance(second, centre);
    if (fabs(a - b) < PF_TOLERANCE) {
        PfVec start = pf_vec_along(centre, pf_frame_about(centre, normal).x, a);
        return pf_track_arc(centre, normal, start, start);
    }
    PfVec major = pf_vec_sub(a > b ? first : second, centre);
    return (PfTrack){PF_TRACK_ELLIPSE,
                     centre,
                     major,
                     pf_vec_scale(pf_vec_cross(normal, major), fmin(a, b) / fmax(a, b)),
                     0,
                     PF_TURN};
}

static PfTrack arc_through(PfVec from, PfVec middle, PfVec to, PfVec normal)
{
    PfVec a = pf_vec_sub(from, middle), b = pf_vec_sub(to, middle);
    double turn = pf_vec_dot(pf_vec_cross(b, a), normal);
    PfVec pull = pf_vec_along(pf_vec_scale(a, pf_vec_dot(b, b)), b, -pf_vec_dot(a, a));
    PfVec centre = pf_vec_along(middle, pf_vec_cross(pull, normal), 0.5 / turn);
    return pf_track_arc(centre, pf_vec_scale(normal, copysign(1, turn)), from, to);
}

static gboolean continues(const PfTrack *before, const PfTrack *after)
{
    PfVec points[2];
    gboolean unsure = FALSE;
    return before->kind == after->kind &&
           pf_tracks_meet(before, after, points, &unsure) == PF_MEET_SAME &&
           pf_vec_dot(pf_track_direction(before, before->to),
                      pf_track_direction(after, after->from)) > 0;
}

/* Makes one track of those that lie in a row on one line or circle. Returns how many are left. */
static guint join_tracks(PfTrack *tracks, guint n)
{
    guint last = 0;
    for (guint i = 1; i < n; i++) {
        if (continues(&tracks[last], &tracks[i]))
            tracks[last].to += tracks[i].to;
        else
            tracks[++last] = tracks[i];
    }
    if (last && continues(&tracks[last], tracks)) {
        tracks[last].to += tracks->to;
        *tracks = tracks[last--];
    }
    return last + 1;
}

static guint list_tracks(const PfFrame *frame, const GArray *list, PfVec normal, PfTrack *tracks)
{
    const PfCurve *curves = (const PfCurve *)list->data;
    for (guint i = 0; i < list->len; i++) {
        PfVec a = pf_frame_point(frame, curves[i].a), b = pf_frame_point(frame, curves[i].b);
        PfVec next = pf_frame_point(frame, curves[(i + 1) % list->len].a);
        tracks[i] = curves[i].kind == PF_CURVE_LINE ? pf_track_line(a, next)
                    : curves[i].kind == PF_CURVE_ARC
                        ? arc_through(a, b, next, normal)
                        : closed_track(a, b, pf_frame_point(frame, curves[i].c), normal);
    }
    guint n = join_tracks(tracks, list->len);
    if (n == 1 && list->len > 1) {
        PfVec start = pf_track_point(tracks, 0);
        *tracks = closed_track(tracks->origin, start, start, normal);
    }
    return n;
}

/* Anticlockwise about the plane's normal, or the other way for a hole. */
static PfLoop *make_loop(PfArena *arena, const PfSurface *plane, const PfFrame *frame,
                         const GArray *curves, gboolean hole)
{
    PfTrack *tracks = pf_arena_new0(arena, PfTrack, curves->len);
    guint n = curves->len ? list_tracks(frame, curves, plane->frame.z, tracks) : 0;
    if (!n)
        return NULL;
    PfUse *uses = pf_arena_new0(arena, PfUse, n);
    PfVertex *first = pf_vertex_new(arena, pf_track_point(tracks, 0)), *from = first;
    for (guint i = 0; i < n; i++) {
        PfVertex *to = i + 1 < n ? pf_vertex_new(arena, pf_track_point(&tracks[i + 1], 0)) : first;
        uses[i].edge = pf_edge_new(arena, &tracks[i], from, to);
        from = to;
    }
    PfLoop *loop = pf_loop_new(arena, uses, n);
    double area = pf_loop_charted_area(plane, loop);
    return !isfinite(area) ? NULL : (area < 0) == hole ? loop : pf_loop_reverse(arena, loop);
}

PfShape *pf_region_new(const PfFrame *plane, const PfFrame *placement, const GArray *outer,
                       const GArray *hole)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfSurface surface =
        pf_surface_plane(plane->origin, pf_vec_unit(pf_vec_cross(plane->x, plane->y)));
    PfFrame frame = pf_frame_compose(plane, placement);
    PfLoop *loops[2];
    guint n_loops = hole && hole->len ? 2 : 1;
    for (guint i = 0; i < n_loops; i++) {
        loops[i] = make_loop(arena, &surface, &frame, i ? hole : outer, i > 0);
        if (!loops[i])
            return NULL;
    }
    PfShape *region = pf_shape_new(FALSE);
    pf_shape_add(region, pf_face_new(arena, &surface, loops, n_loops, NULL));
    return region;
}
