/* Planes, and the surfaces that come of turning a line or a circle. */
#include "engine/brep/geometry.h"

/* No slope that a designer would choose gives an axis this much x, so rounding cannot tip it. */
#define MOSTLY_X 0.6123

static gboolean is_round(const PfSurface *surface)
{
    return surface->kind >= PF_SURFACE_SPHERE;
}

PfFrame pf_frame_about(PfVec origin, PfVec axis)
{
    PfVec x = pf_vec_unit(pf_across(pf_vec_axis(fabs(axis.x) > MOSTLY_X), axis));
    return (PfFrame){origin, x, pf_vec_cross(axis, x), axis};
}

PfSurface pf_surface_plane(PfVec point, PfVec outward)
{
    return (PfSurface){PF_SURFACE_PLANE, pf_frame_about(point, outward)};
}

PfSurface pf_surface_extrude(const PfTrack *profile, PfVec along)
{
    if (profile->kind == PF_TRACK_LINE)
        return pf_surface_plane(pf_track_middle(profile),
                                pf_vec_unit(pf_vec_cross(profile->x, along)));
    return (PfSurface){PF_SURFACE_CYLINDER, pf_frame_about(profile->origin, along),
                       pf_track_speed(profile)};
}

gboolean pf_surface_turn(const PfFrame *frame, const PfTrack *profile, PfSurface *surface)
{
    PfVec middle = pf_track_middle(profile);
    PfVec outward = pf_vec_unit(pf_across(pf_vec_sub(middle, frame->origin), frame->z));
    PfVec offset =
        pf_vec_sub(profile->kind == PF_TRACK_LINE ? middle : profile->origin, frame->origin);
    *surface = (PfSurface){.frame = *frame, .radius = pf_vec_dot(offset, outward)};
    surface->frame.origin = pf_vec_along(frame->origin, frame->z, pf_vec_dot(offset, frame->z));
    gboolean unsure = FALSE;
    if (profile->kind == PF_TRACK_CIRCLE) {
        surface->minor = pf_track_speed(profile);
        surface->kind =
            pf_is_nothing(surface->radius, &unsure) ? PF_SURFACE_SPHERE : PF_SURFACE_TORUS;
        surface->radius *= surface->kind == PF_SURFACE_TORUS;
        return !unsure && surface->radius >= 0;
    }
    double length = profile->to - profile->from;
    double out = pf_vec_dot(profile->x, outward), up = pf_vec_dot(profile->x, frame->z);
    surface->kind = pf_is_nothing(up * length, &unsure)    ? PF_SURFACE_PLANE
                    : pf_is_nothing(out * length, &unsure) ? PF_SURFACE_CYLINDER
                                                           : PF_SURFACE_CONE;
    surface->slope = surface->kind == PF_SURFACE_CONE ? atan(out / up) : 0;
    return !unsure && profile->kind == PF_TRACK_LINE;
}

void pf_surface_orient(PfSurface *surface, PfVec point, PfVec outward)
{
    surface->reversed ^= pf_vec_dot(pf_surface_normal(surface, point), outward) < 0;
}

/* The unit tangent of the profile at @v, as (away from the axis, along it). */
static PfVec profile_direction(const PfSurface *surface, double v)
{
    return is_round(surface)                  ? pf_vec(-sin(v), cos(v), 0)
           : surface->kind == PF_SURFACE_CONE ? pf_vec(sin(surface->slope), cos(surface->slope), 0)
                                              : pf_vec(0, 1, 0);
}

static PfVec radial_at(const PfFrame *frame, double u)
{
    return pf_vec_along(pf_vec_scale(frame->x, cos(u)), frame->y, sin(u));
}

PfVec pf_surface_point(const PfSurface *surface, PfVec place, PfVec *du, PfVec *dv)
{
    const PfFrame *frame = &surface->frame;
    if (surface->kind == PF_SURFACE_PLANE) {
        *du = frame->x;
        *dv = frame->y;
        return pf_frame_point(frame, place);
    }
    PfVec radial = radial_at(frame, place.x), along = profile_direction(surface, place.y);
    PfVec at = is_round(surface) ? pf_vec_scale(pf_vec(along.y, -along.x, 0), surface->minor)
                                 : pf_vec_scale(along, place.y);
    at.x += surface->radius;
    *du = pf_vec_scale(pf_vec_cross(frame->z, radial), at.x);
    *dv = pf_vec_scale(pf_vec_along(pf_vec_scale(radial, along.x), frame->z, along.y),
                       is_round(surface) ? surface->minor : 1);
    return pf_vec_along(pf_vec_along(frame->origin, radial, at.x), frame->z, at.y);
}

/* A point as a turned surface sees it. */
typedef struct {
    PfVec radial; /* the unit vector from the axis to it */
    double reach; /* from the axis */
    PfVec at;     /* in the profile's plane, from the profile's origin */
    PfVec normal; /* there, before any reversal */
} Bearing;

static Bearing bearing_of(const PfSurface *surface, PfVec point)
{
    PfVec offset = pf_vec_sub(point, surface->frame.origin),
          across = pf_across(offset, surface->frame.z);
    Bearing b = {.reach = pf_vec_length(across)};
    b.radial = b.reach > 0 ? pf_vec_scale(across, 1 / b.reach) : surface->frame.x;
    b.at = pf_vec(b.reach - surface->radius, pf_vec_dot(offset, surface->frame.z), 0);
    if (is_round(surface)) {
        b.normal = pf_vec_length(b.at) > 0 ? pf_vec_unit(b.at) : pf_vec_axis(0);
    } else {
        PfVec along = profile_direction(surface, 0);
        b.normal = pf_vec(along.y, -along.x, 0);
    }
    return b;
}

PfVec pf_surface_place(const PfSurface *surface, PfVec point, PfVec near)
{
    const PfFrame *frame = &surface->frame;
    if (surface->kind == PF_SURFACE_PLANE) {
        PfVec offset = pf_vec_sub(point, frame->origin);
        return pf_vec(pf_vec_dot(offset, frame->x), pf_vec_dot(offset, frame->y), 0);
    }
    Bearing b = bearing_of(surface, point);
    double u = b.reach < PF_CLEAR_DISTANCE
                   ? near.x
                   : atan2(pf_vec_dot(b.radial, frame->y), pf_vec_dot(b.radial, frame->x));
    double v =
        is_round(surface) ? atan2(b.at.y, b.at.x) : b.at.y * b.normal.x - b.at.x * b.normal.y;
    return pf_vec(pf_angle_near(u, near.x),
                  surface->kind == PF_SURFACE_TORUS ? pf_angle_near(v, near.y) : v, 0);
}

static PfVec outward_of(const PfSurface *surface, PfVec radial, PfVec normal)
{
    return pf_vec_scale(pf_vec_along(pf_vec_scale(radial, normal.x), surface->frame.z, normal.y),
                        surface->reversed ? -1 : 1);
}

PfVec pf_surface_normal_at(const PfSurface *surface, PfVec place)
{
    if (surface->kind == PF_SURFACE_PLANE)
        return pf_surface_normal(surface, place);
    PfVec along = profile_direction(surface, place.y);
    return outward_of(surface, radial_at(&surface->frame, place.x), pf_vec(along.y, -along.x, 0));
}

PfVec pf_surface_normal(const PfSurface *surface, PfVec point)
{
    if (surface->kind == PF_SURFACE_PLANE)
        return pf_vec_scale(surface->frame.z, surface->reversed ? -1 : 1);
    Bearing b = bearing_of(surface, point);
    return outward_of(surface, b.radial, b.normal);
}

double pf_surface_distance(const PfSurface *surface, PfVec point)
{
    double sign = surface->reversed ? -1 : 1;
    if (surface->kind == PF_SURFACE_PLANE)
        return sign * pf_vec_dot(pf_vec_sub(point, surface->frame.origin), surface->frame.z);
    Bearing b = bearing_of(surface, point);
    return sign * (pf_vec_dot(b.at, b.normal) - surface->minor);
}

double pf_surface_curvature(const PfSurface *surface, PfVec point, PfVec direction)
{
    if (surface->kind == PF_SURFACE_PLANE)
        return 0;
    Bearing b = bearing_of(surface, point);
    double around = pf_vec_dot(direction, pf_vec_cross(surface->frame.z, b.radial));
    double share = around * around;
    double bend =
        share * b.normal.x / b.reach + (is_round(surface) ? (1 - share) / surface->minor : 0);
    return surface->reversed ? bend : -bend;
}

double pf_surface_least_radius(const PfSurface *surface, PfVec point)
{
    if (surface->kind == PF_SURFACE_PLANE)
        return INFINITY;
    double reach = surface->kind == PF_SURFACE_SPHERE ? INFINITY : bearing_of(surface, point).reach;
    return is_round(surface) ? fmin(reach, surface->minor) : reach;
}

PfTrack pf_track_slant(const PfSurface *cylinder, PfVec normal, PfVec from, PfVec heading, PfVec to)
{
    PfVec origin = cylinder->frame.origin, axis = cylinder->frame.z;
    double lean = pf_vec_dot(axis, normal);
    PfVec minor = pf_vec_scale(pf_vec_unit(pf_vec_cross(axis, normal)), cylinder->radius);
    PfTrack track = {
        PF_TRACK_ELLIPSE,
        pf_vec_along(origin, axis, pf_vec_dot(pf_vec_sub(from, origin), normal) / lean),
        pf_vec_scale(pf_vec_cross(minor, normal), 1 / lean),
        minor,
        0,
        PF_TURN};
    if (pf_vec_dot(pf_track_derivative(&track, pf_track_parameter(&track, from)), heading) < 0)
        track.y = pf_vec_scale(track.y, -1);
    track.from = pf_track_parameter(&track, from);
    track.to = pf_angle_near(pf_track_parameter(&track, to), track.from + G_PI + PF_SAME_ANGLE);
    return track;
}

PfTrack pf_surface_profile(const PfSurface *surface, PfVec radial)
{
    const PfFrame *frame = &surface->frame;
    PfVec origin = pf_vec_along(frame->origin, radial, surface->radius);
    if (is_round(surface))
        return (PfTrack){PF_TRACK_CIRCLE,
                         origin,
                         pf_vec_scale(radial, surface->minor),
                         pf_vec_scale(frame->z, surface->minor),
                         0,
                         PF_TURN};
    PfVec along = profile_direction(surface, 0);
    return (PfTrack){PF_TRACK_LINE, origin,
                     pf_vec_along(pf_vec_scale(radial, along.x), frame->z, along.y)};
}

gboolean pf_surface_offset(PfSurface *surface, double distance)
{
    distance *= surface->reversed ? -1 : 1;
    if (is_round(surface)) {
        surface->minor += distance;
        return surface->minor > PF_CLEAR_DISTANCE;
    }
    if (surface->kind == PF_SURFACE_PLANE) {
        surface->frame.origin = pf_vec_along(surface->frame.origin, surface->frame.z, distance);
        return TRUE;
    }
    surface->radius += distance / cos(surface->slope);
    return surface->radius > PF_CLEAR_DISTANCE;
}

PfSurface pf_surface_transform(const PfSurface *surface, const PfFrame *frame)
{
    PfSurface moved = *surface;
    double scale = pf_vec_length(frame->x);
    PfVec x = pf_vec_unit(pf_frame_direction(frame, surface->frame.x));
    PfVec z = pf_vec_unit(pf_frame_direction(frame, surface->frame.z));
    moved.frame = (PfFrame){pf_frame_point(frame, surface->frame.origin), x, pf_vec_cross(z, x), z};
    moved.radius *= scale;
    moved.minor *= scale;
    return moved;
}

gboolean pf_surface_at_pole(const PfSurface *surface, PfVec point)
{
    return surface->kind > PF_SURFACE_CYLINDER &&
           bearing_of(surface, point).reach < PF_CLEAR_DISTANCE;
}

gboolean pf_surface_is_ruled_by(const PfSurface *surface, const PfTrack *track)
{
    if (track->kind != PF_TRACK_CIRCLE)
        return track->kind == PF_TRACK_LINE && !is_round(surface);
    PfVec axis = pf_track_axis(track), z = surface->frame.z;
    if (pf_vec_length(pf_vec_cross(axis, z)) < PF_CLEAR_ANGLE)
        return bearing_of(surface, track->origin).reach < PF_CLEAR_DISTANCE;
    return is_round(surface) && fabs(pf_vec_dot(axis, z)) < PF_CLEAR_ANGLE &&
           fabs(pf_vec_dot(axis, pf_vec_sub(track->origin, surface->frame.origin))) <
               PF_CLEAR_DISTANCE;
}
