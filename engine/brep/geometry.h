/* The curves that edges follow and the surfaces that faces lie on.
 * Lengths are in mm and, unlike everywhere else, parameters that are angles are in radians. */
#pragma once

#include "engine/brep/spline.h"

G_BEGIN_DECLS

#define PF_TURN (2 * G_PI)

/* Things within the first of these are one thing, and things beyond the second are two. What lies
 * between is left to OpenCASCADE. Distances are in mm and angles in radians. */
#define PF_SAME_DISTANCE 2e-8
#define PF_CLEAR_DISTANCE 1e-5
#define PF_SAME_ANGLE 1e-10
#define PF_CLEAR_ANGLE 1e-6

/* Whether @distance is nothing. Sets *@unsure if it is too small to call it something. */
static inline gboolean pf_is_nothing(double distance, gboolean *unsure)
{
    distance = fabs(distance);
    *unsure |= distance >= PF_SAME_DISTANCE && distance < PF_CLEAR_DISTANCE;
    return distance < PF_SAME_DISTANCE;
}

static inline double pf_distance(PfVec a, PfVec b)
{
    return pf_vec_length(pf_vec_sub(a, b));
}

/* The part of @v that is square to the unit vector @axis. */
static inline PfVec pf_across(PfVec v, PfVec axis)
{
    return pf_vec_along(v, axis, -pf_vec_dot(v, axis));
}

static inline PfBox pf_box_around(PfVec point, double margin)
{
    PfBox box = {pf_vec_along(point, pf_vec(1, 1, 1), -margin),
                 pf_vec_along(point, pf_vec(1, 1, 1), margin)};
    return box;
}

/* Whether two boxes are less than PF_CLEAR_DISTANCE apart. */
static inline gboolean pf_boxes_touch(const PfBox *a, const PfBox *b)
{
    const double gap = PF_CLEAR_DISTANCE;
    return a->min.x < b->max.x + gap && b->min.x < a->max.x + gap && a->min.y < b->max.y + gap &&
           b->min.y < a->max.y + gap && a->min.z < b->max.z + gap && b->min.z < a->max.z + gap;
}

static inline gboolean pf_box_holds(const PfBox *box, PfVec point)
{
    PfBox dot = {point, point};
    return pf_boxes_touch(box, &dot);
}

/* What two boxes that touch have in common. */
static inline PfBox pf_box_common(PfBox a, PfBox b)
{
    PfVec low = pf_box_union(pf_box_around(a.min, 0), pf_box_around(b.min, 0)).max;
    PfVec high = pf_box_union(pf_box_around(a.max, 0), pf_box_around(b.max, 0)).min;
    return pf_box_add(pf_box_around(low, 0), high);
}

static inline int pf_compare_doubles(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* @angle, moved by whole turns to within half a turn of @near. */
static inline double pf_angle_near(double angle, double near)
{
    return angle + PF_TURN * rint((near - angle) / PF_TURN);
}

typedef struct {
    PfVec centre;
    double radius;
} PfBall;

/* A curve or surface that only OpenCASCADE can evaluate; see engine/kernel/foreign.h. */
typedef struct PfForeign PfForeign;

typedef enum {
    PF_TRACK_LINE,    /* origin + t x, where x is a unit vector */
    PF_TRACK_CIRCLE,  /* origin + x cos t + y sin t, where x and y are radii */
    PF_TRACK_ELLIPSE, /* the same, where x and y are the semi-axes */
    PF_TRACK_FREE,
    PF_TRACK_POINT, /* origin: no edge to speak of, but the pole of a foreign surface */
} PfTrackKind;

/* A curve, from one parameter to a greater one. */
typedef struct {
    PfTrackKind kind;
    PfVec origin, x, y;
    double from, to;
    PfForeign *foreign; /* a free track has this, */
    GArray *knots;      /* or else these, of a spline */
} PfTrack;

/* A track is copied as a value. Whatever keeps a free one holds it with these. */
void pf_track_hold(const PfTrack *track);
void pf_track_release(const PfTrack *track);

PfTrack pf_track_line(PfVec from, PfVec to);
/* Anticlockwise about the unit vector @axis. If the ends are the same, it is a whole circle. */
PfTrack pf_track_arc(PfVec centre, PfVec axis, PfVec from, PfVec to);
PfTrack pf_track_short_arc(PfVec centre, PfVec from, PfVec to);
/* Whether it is a line or a circle. */
static inline gboolean pf_track_is_simple(const PfTrack *track)
{
    return track->kind <= PF_TRACK_CIRCLE;
}
PfVec pf_track_point(const PfTrack *track, double t);
PfVec pf_track_derivative(const PfTrack *track, double t);
PfVec pf_track_middle(const PfTrack *track);
/* The unit tangent. */
PfVec pf_track_direction(const PfTrack *track, double t);
/* For a line or a circle, mm per unit of its parameter. */
static inline double pf_track_speed(const PfTrack *track)
{
    return pf_vec_length(track->x);
}
/* The unit vector that a circle or an ellipse runs anticlockwise about. */
PfVec pf_track_axis(const PfTrack *track);
/* The parameter of @point's foot on a line or circle, or of a point of an ellipse; an angle is
 * taken within half a turn of the track's middle. */
double pf_track_parameter(const PfTrack *track, PfVec point);
/* From the whole line or circle, whatever the track's ends. */
double pf_track_distance(const PfTrack *track, PfVec point);
/* From the track between its ends, of any kind. @t, unless it is NULL, gets where it is nearest. */
double pf_track_gap(const PfTrack *track, PfVec point, double *t);
/* The parameter @i of @n equal steps along. */
static inline double pf_track_split(const PfTrack *track, int i, int n)
{
    return i < n ? track->from + (track->to - track->from) * i / n : track->to;
}
/* Any curve is taken to be nearly straight within each of this many steps, so that it stays within
 * this many times the distance from the step's middle to its ends. */
#define PF_N_STRETCHES 16
#define PF_BALL_MARGIN 1.25
/* A ball round one of those steps, or round a part of one. */
PfBall pf_track_ball(const PfTrack *track, double from, double to);
/* Whether @point, which is on the line or circle, is between the ends or within @margin mm of one.
 */
gboolean pf_track_spans(const PfTrack *track, PfVec point, double margin);
/* The parallel line, or the circle about the same axis, that passes through @point. */
PfTrack pf_track_through(const PfTrack *track, PfVec point);
/* Moves the ends of a line or arc to two points. Fails if one is off it, or they pass each other.
 */
gboolean pf_track_trim(PfTrack *track, PfVec from, PfVec to);
/* The result is held. @frame must not scale a foreign track. */
PfTrack pf_track_transform(const PfTrack *track, const PfFrame *frame);
PfBox pf_track_bounds(const PfTrack *track);
/* Appends both ends to @parameters, and between them places that split the track into smooth
 * spans short enough to integrate. */
void pf_track_breaks(const PfTrack *track, GArray *parameters);
/* Appends parameters from one end to the other to @parameters, so that no chord is further than
 * @deflection from the track, or turns through more than @radians. */
void pf_track_divide(const PfTrack *track, double deflection, double radians, GArray *parameters);

typedef enum {
    PF_SURFACE_PLANE,
    PF_SURFACE_CYLINDER,
    PF_SURFACE_CONE,
    PF_SURFACE_SPHERE,
    PF_SURFACE_TORUS,
    PF_SURFACE_FREE,
} PfSurfaceKind;

/* A plane is u x + v y in its frame. The next four kinds turn a profile through u about z. At v,
 * the profile's distance from the axis and its height are
 *   cylinder and cone:  radius + v sin slope,   v cos slope
 *   sphere and torus:   radius + minor cos v,   minor sin v */
typedef struct {
    PfSurfaceKind kind;
    PfFrame frame; /* right-handed, with unit axes */
    double radius, minor, slope;
    gboolean reversed; /* the outward normal is against the cross product of d/du and d/dv */
} PfSurface;

/* The frame about @axis whose x is the same for every frame on that line, so that seams meet. */
PfFrame pf_frame_about(PfVec origin, PfVec axis);
PfSurface pf_surface_plane(PfVec point, PfVec outward);
/* Of a line or arc that lies square to the unit vector @along. */
PfSurface pf_surface_extrude(const PfTrack *profile, PfVec along);
/* Turns the line or arc @profile about the z of @frame. Fails where no kind above fits. */
gboolean pf_surface_turn(const PfFrame *frame, const PfTrack *profile, PfSurface *surface);
/* Makes the outward normal at @point agree with @outward. */
void pf_surface_orient(PfSurface *surface, PfVec point, PfVec outward);

/* Places on a surface are (u, v, 0). None of these takes PF_SURFACE_FREE. */
PfVec pf_surface_point(const PfSurface *surface, PfVec place, PfVec *du, PfVec *dv);
/* Of @point's foot on the surface, with angles within half a turn of those of @near. */
PfVec pf_surface_place(const PfSurface *surface, PfVec point, PfVec near);
PfVec pf_surface_normal_at(const PfSurface *surface, PfVec place);
PfVec pf_surface_normal(const PfSurface *surface, PfVec point);
/* Positive on the outward side. */
double pf_surface_distance(const PfSurface *surface, PfVec point);
/* How the surface bends toward its outward normal, going along the unit @direction, in 1/mm. */
double pf_surface_curvature(const PfSurface *surface, PfVec point, PfVec direction);
/* The least radius of curvature at @point, in any direction. */
double pf_surface_least_radius(const PfSurface *surface, PfVec point);
/* The ellipse where the plane square to @normal cuts @cylinder aslant, from one point of both to
 * another, setting out along @heading. */
PfTrack pf_track_slant(const PfSurface *cylinder, PfVec normal, PfVec from, PfVec heading,
                       PfVec to);
/* The whole line or circle that a turned surface has on the side of its axis toward @radial. */
PfTrack pf_surface_profile(const PfSurface *surface, PfVec radial);
/* Moves it outward. Fails if a radius would shrink to nothing. */
gboolean pf_surface_offset(PfSurface *surface, double distance);
PfSurface pf_surface_transform(const PfSurface *surface, const PfFrame *frame);
/* Whether @point is on the axis of a turned surface. */
gboolean pf_surface_at_pole(const PfSurface *surface, PfVec point);
/* Whether only one of u and v changes along @track, which lies on a turned surface. */
gboolean pf_surface_is_ruled_by(const PfSurface *surface, const PfTrack *track);

G_END_DECLS
