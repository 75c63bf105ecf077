/* The curves that edges follow and the surfaces that faces lie on.
 * Lengths are in mm and, unlike everywhere else, parameters that are angles are in radians. */
#pragma once

#include "engine/kernel/vector.h"

G_BEGIN_DECLS

/* A curve or surface that only OpenCASCADE can evaluate; see engine/kernel/foreign.h. */
typedef struct PfForeign PfForeign;

typedef enum {
    PF_TRACK_LINE,    /* origin + t x, where x is a unit vector */
    PF_TRACK_CIRCLE,  /* origin + x cos t + y sin t, where x and y are radii */
    PF_TRACK_ELLIPSE, /* the same, where x and y are the semi-axes */
    PF_TRACK_FREE,
} PfTrackKind;

/* A curve, from one parameter to a greater one. */
typedef struct {
    PfTrackKind kind;
    PfVec origin, x, y;
    double from, to;
    PfForeign *foreign; /* for PF_TRACK_FREE */
} PfTrack;

PfTrack pf_track_line(PfVec from, PfVec to);
/* Anticlockwise about the unit vector @axis. If the ends are the same, it is a whole circle. */
PfTrack pf_track_arc(PfVec centre, PfVec axis, PfVec from, PfVec to);
PfVec pf_track_point(const PfTrack *track, double t);
PfVec pf_track_derivative(const PfTrack *track, double t);
PfVec pf_track_middle(const PfTrack *track);
/* The unit vector that a circle or an ellipse runs anticlockwise about. */
PfVec pf_track_axis(const PfTrack *track);
/* The parameter of @point's foot on a line or circle; an angle is taken within half a turn of the
 * track's middle. */
double pf_track_parameter(const PfTrack *track, PfVec point);
PfBox pf_track_bounds(const PfTrack *track);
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
double pf_surface_distance(const PfSurface *surface, PfVec point);
/* How the surface bends toward its outward normal, going along the unit @direction, in 1/mm. */
double pf_surface_curvature(const PfSurface *surface, PfVec point, PfVec direction);
/* Whether @point is on the axis of a turned surface. */
gboolean pf_surface_at_pole(const PfSurface *surface, PfVec point);
/* Whether only one of u and v changes along @track, which lies on a turned surface. */
gboolean pf_surface_is_ruled_by(const PfSurface *surface, const PfTrack *track);

G_END_DECLS
