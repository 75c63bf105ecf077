/* Where lines and circles meet, and where surfaces meet in lines and circles. */
#include "engine/brep/meet.h"

#define NEWTON_STEPS 8
/* A normal adds a direction if this much of it lies outside those before. */
#define LEAST_NEW_DIRECTION 1e-5

static gboolean is_no_angle(double sine, gboolean *unsure)
{
    sine = fabs(sine);
    *unsure |= sine >= PF_SAME_ANGLE && sine < PF_CLEAR_ANGLE;
    return sine < PF_SAME_ANGLE;
}

static gboolean are_parallel(PfVec a, PfVec b, gboolean *unsure)
{
    return is_no_angle(pf_vec_length(pf_vec_cross(a, b)), unsure);
}

static PfTrack endless_line(PfVec point, PfVec direction)
{
    return (PfTrack){PF_TRACK_LINE, point, direction};
}

/* The line in two planes that are not parallel. */
static PfTrack crease(PfVec a, PfVec a_normal, PfVec b, PfVec b_normal, PfVec near)
{
    PfVec direction = pf_vec_unit(pf_vec_cross(a_normal, b_normal)),
          across = pf_vec_cross(direction, a_normal);
    PfVec on_a = pf_vec_along(near, a_normal, pf_vec_dot(pf_vec_sub(a, near), a_normal));
    return endless_line(
        pf_vec_along(on_a, across,
                     pf_vec_dot(pf_vec_sub(b, on_a), b_normal) / pf_vec_dot(across, b_normal)),
        direction);
}

static int lines_meet(const PfTrack *a, const PfTrack *b, PfVec *point, gboolean *unsure)
{
    if (are_parallel(a->x, b->x, unsure))
        return pf_is_nothing(pf_track_distance(a, b->origin), unsure) ? PF_MEET_SAME : 0;
    PfVec normal = pf_vec_cross(a->x, b->x), offset = pf_vec_sub(b->origin, a->origin);
    *point = pf_track_point(a, pf_vec_dot(pf_vec_cross(offset, b->x), normal) /
                                   pf_vec_dot(normal, normal));
    return pf_is_nothing(pf_vec_dot(offset, pf_vec_unit(normal)), unsure);
}

/* @line is in the circle's plane. */
static int chord_ends(const PfTrack *line, const PfTrack *circle, PfVec points[2], gboolean *unsure)
{
    PfVec foot = pf_track_point(line, pf_track_parameter(line, circle->origin));
    double radius = pf_track_speed(circle), distance = pf_distance(foot, circle->origin);
    points[0] = foot;
    if (pf_is_nothing(radius - distance, unsure))
        return 1;
    if (distance > radius)
        return 0;
    double half = sqrt((radius - distance) * (radius + distance));
    points[0] = pf_vec_along(foot, line->x, -half);
    points[1] = pf_vec_along(foot, line->x, half);
    return 2;
}

static int line_meets_circle(const PfTrack *line, const PfTrack *circle, PfVec points[2],
                             gboolean *unsure)
{
    PfVec axis = pf_track_axis(circle);
    double climb = pf_vec_dot(line->x, axis),
           height = pf_vec_dot(pf_vec_sub(circle->origin, line->origin), axis);
    if (is_no_angle(climb, unsure))
        return pf_is_nothing(height, unsure) ? chord_ends(line, circle, points, unsure) : 0;
    points[0] = pf_track_point(line, height / climb);
    return pf_is_nothing(pf_track_distance(circle, points[0]), unsure);
}

static int flat_circles_meet(const PfTrack *a, const PfTrack *b, PfVec axis, PfVec points[2],
                             gboolean *unsure)
{
    double ra = pf_track_speed(a), rb = pf_track_speed(b),
           distance = pf_distance(a->origin, b->origin);
    if (distance < PF_CLEAR_DISTANCE) {
        gboolean alike = pf_is_nothing(ra - rb, unsure);
        return alike && pf_is_nothing(distance, unsure) ? PF_MEET_SAME : 0;
    }
    PfVec toward = pf_vec_unit(pf_vec_sub(b->origin, a->origin));
    double along = (distance + (ra - rb) * (ra + rb) / distance) / 2;
    if (pf_is_nothing(distance - ra - rb, unsure) ||
        pf_is_nothing(distance - fabs(ra - rb), unsure)) {
        points[0] = pf_vec_along(a->origin, toward, copysign(ra, along));
        return 1;
    }
    if (fabs(along) >= ra)
        return 0;
    PfVec foot = pf_vec_along(a->origin, toward, along);
    for (int i = 0; i < 2; i++)
        points[i] = pf_vec_along(foot, pf_vec_cross(axis, toward),
                                 (i ? 1 : -1) * sqrt((ra - along) * (ra + along)));
    return 2;
}

static int circles_meet(const PfTrack *a, const PfTrack *b, PfVec points[2], gboolean *unsure)
{
    PfVec axis = pf_track_axis(a), other = pf_track_axis(b);
    if (are_parallel(axis, other, unsure))
        return pf_is_nothing(pf_vec_dot(pf_vec_sub(b->origin, a->origin), axis), unsure)
                   ? flat_circles_meet(a, b, axis, points, unsure)
                   : 0;
    PfTrack line = crease(a->origin, axis, b->origin, other, a->origin);
    int n = 0;
    for (int i = 0, n_ends = chord_ends(&line, a, points, unsure); i < n_ends; i++)
        if (pf_is_nothing(pf_track_distance(b, points[i]), unsure))
            points[n++] = points[i];
    return n;
}

int pf_tracks_meet(const PfTrack *a, const PfTrack *b, PfVec points[2], gboolean *unsure)
{
    if (a->kind != b->kind)
        return a->kind == PF_TRACK_LINE ? line_meets_circle(a, b, points, unsure)
                                        : line_meets_circle(b, a, points, unsure);
    return a->kind == PF_TRACK_LINE ? lines_meet(a, b, points, unsure)
                                    : circles_meet(a, b, points, unsure);
}

gboolean pf_tracks_meet_near(const PfTrack *a, const PfTrack *b, PfVec near, PfVec *point)
{
    PfVec points[2];
    gboolean unsure = FALSE;
    int n = pf_tracks_meet(a, b, points, &unsure);
    if (n < 1 || unsure)
        return FALSE;
    *point = points[n == 2 && pf_distance(points[1], near) < pf_distance(points[0], near)];
    return TRUE;
}

/* Both are turned about @b's axis, so their profiles say where they meet. */
static int meet_about_axis(const PfSurface *a, const PfSurface *b, PfTrack tracks[2],
                           gboolean *unsure)
{
    PfFrame frame = pf_frame_about(b->frame.origin, b->frame.z);
    double level = pf_vec_dot(pf_vec_sub(a->frame.origin, frame.origin), frame.z);
    PfTrack first = a->kind == PF_SURFACE_PLANE
                        ? endless_line(pf_vec_along(frame.origin, frame.z, level), frame.x)
                        : pf_surface_profile(a, frame.x);
    PfTrack second = pf_surface_profile(b, frame.x);
    PfVec points[2];
    int n_points = pf_tracks_meet(&first, &second, points, unsure), n = 0;
    for (int i = 0; i < n_points; i++) {
        double radius = pf_vec_dot(pf_vec_sub(points[i], frame.origin), frame.x);
        if (!pf_is_nothing(radius, unsure) && radius > 0)
            tracks[n++] = pf_track_arc(pf_vec_along(points[i], frame.x, -radius), frame.z,
                                       points[i], points[i]);
    }
    return n_points < 0 ? n_points : n;
}

/* The line or circle that a plane or a cylinder makes where it is cut square to @axis, through
 * @near. */
static PfTrack cross_section(const PfSurface *surface, PfVec axis, PfVec near)
{
    const PfFrame *frame = &surface->frame;
    if (surface->kind == PF_SURFACE_PLANE)
        return crease(frame->origin, frame->z, near, axis, near);
    return (PfTrack){
        PF_TRACK_CIRCLE,
        pf_vec_along(frame->origin, axis, pf_vec_dot(pf_vec_sub(near, frame->origin), axis)),
        pf_vec_scale(frame->x, surface->radius), pf_vec_scale(frame->y, surface->radius)};
}

static int meet_along_axis(const PfSurface *a, const PfSurface *b, PfVec near, PfTrack tracks[2],
                           gboolean *unsure)
{
    PfTrack first = cross_section(a, b->frame.z, near), second = cross_section(b, b->frame.z, near);
    PfVec points[2];
    int n = pf_tracks_meet(&first, &second, points, unsure);
    for (int i = 0; i < n; i++)
        tracks[i] = endless_line(points[i], b->frame.z);
    return n;
}

static int plane_meets(const PfSurface *plane, const PfSurface *b, PfVec near, PfTrack tracks[2],
                       gboolean *unsure)
{
    PfVec normal = plane->frame.z;
    gboolean parallel = are_parallel(normal, b->frame.z, unsure);
    if (b->kind == PF_SURFACE_PLANE && parallel)
        return pf_is_nothing(pf_surface_distance(plane, b->frame.origin), unsure) ? PF_MEET_SAME
                                                                                  : 0;
    if (b->kind == PF_SURFACE_PLANE) {
        tracks[0] = crease(plane->frame.origin, normal, b->frame.origin, b->frame.z, near);
        return 1;
    }
    if (parallel)
        return meet_about_axis(plane, b, tracks, unsure);
    if (!is_no_angle(pf_vec_dot(normal, b->frame.z), unsure))
        return PF_MEET_UNKNOWN;
    if (b->kind == PF_SURFACE_CYLINDER)
        return meet_along_axis(plane, b, near, tracks, unsure);
    if (!pf_is_nothing(pf_surface_distance(plane, b->frame.origin), unsure))
        return PF_MEET_UNKNOWN;
    for (int i = 0; i < 2; i++)
        tracks[i] =
            pf_surface_profile(b, pf_vec_scale(pf_vec_cross(normal, b->frame.z), i ? 1 : -1));
    return b->kind == PF_SURFACE_SPHERE ? 1 : 2;
}

int pf_surfaces_meet(const PfSurface *a, const PfSurface *b, PfVec near, PfTrack tracks[2],
                     gboolean *unsure)
{
    if (a->kind > b->kind)
        return pf_surfaces_meet(b, a, near, tracks, unsure);
    if (b->kind == PF_SURFACE_FREE)
        return PF_MEET_UNKNOWN;
    if (a->kind == PF_SURFACE_PLANE)
        return plane_meets(a, b, near, tracks, unsure);
    if (!are_parallel(a->frame.z, b->frame.z, unsure))
        return PF_MEET_UNKNOWN;
    if (pf_is_nothing(
            pf_vec_length(pf_across(pf_vec_sub(a->frame.origin, b->frame.origin), b->frame.z)),
            unsure))
        return meet_about_axis(a, b, tracks, unsure);
    return b->kind == PF_SURFACE_CYLINDER ? meet_along_axis(a, b, near, tracks, unsure)
                                          : PF_MEET_UNKNOWN;
}

gboolean pf_surfaces_settle(const PfSurface *const *surfaces, int n_surfaces, PfVec *point)
{
    for (int step = 0; step < NEWTON_STEPS; step++) {
        PfVec basis[PF_MAX_SURFACES], shift = {0};
        double worst = 0;
        for (int i = 0, n = 0; i < n_surfaces; i++) {
            PfVec normal = pf_surface_normal(surfaces[i], *point), fresh = normal;
            double distance = pf_surface_distance(surfaces[i], *point);
            worst = fmax(worst, fabs(distance));
            for (int j = 0; j < n; j++)
                fresh = pf_across(fresh, basis[j]);
            if (pf_vec_length(fresh) < LEAST_NEW_DIRECTION)
                continue;
            shift = pf_vec_along(
                shift, fresh, -(distance + pf_vec_dot(shift, normal)) / pf_vec_dot(fresh, fresh));
            basis[n++] = pf_vec_unit(fresh);
        }
        *point = pf_vec_along(*point, shift, 1);
        if (worst < PF_SAME_DISTANCE)
            return TRUE;
    }
    return FALSE;
}
