/* A camera that turns about a point, with Z up. Plain data, in mm and radians.
 *
 * Screen positions are in view units: the centre is (0, 0), y is up, and the view's shorter side
 * runs from -1 to 1. @aspect is the view's width over its height. */
#pragma once

#include "engine/kernel/vector.h"

#include <graphene.h>

G_BEGIN_DECLS

typedef struct {
    double target[3]; /* the point at the centre of the view */
    double azimuth;   /* about Z: 0 looks at the front, a quarter turn at the right side */
    double elevation; /* above the XY plane */
    double reach;     /* mm in one view unit, at the target */
    gboolean perspective;
} PfCamera;

/* Unit vectors in the world. */
typedef struct {
    double right[3], up[3], toward_eye[3];
} PfCameraAxes;

/* Looks down at the origin from the front right. */
PfCamera pf_camera_default(void);

PfCameraAxes pf_camera_axes(const PfCamera *camera);

/* Gives @point's x and y on the screen and its distance toward the eye, all in view units. */
void pf_camera_project(const PfCamera *camera, const double point[3], double projected[3]);

/* The line of sight through @x, @y: a point that is level with the target, and a unit vector away
 * from the eye. Returns how many mm before that point the eye is, which may be infinite. */
double pf_camera_ray(const PfCamera *camera, double x, double y, PfVec *point, PfVec *way);

/* Turns to look from @direction. From above or below, the front is at the bottom or the top. */
void pf_camera_look_from(PfCamera *camera, PfVec direction);

/* Both move the part with a pointer that moved by @dx and @dy. Orbiting stops at the poles. */
void pf_camera_orbit(PfCamera *camera, double dx, double dy);
void pf_camera_pan(PfCamera *camera, double dx, double dy);

/* Magnifies by @factor, keeping what is at @x, @y in its place. */
void pf_camera_zoom(PfCamera *camera, double factor, double x, double y);

/* Centres @bounds with a margin, without turning. */
void pf_camera_fit(PfCamera *camera, const graphene_box_t *bounds, double aspect);

/* For a part that changed size: stays put unless the change took the part out of the view. */
void pf_camera_follow(PfCamera *camera, const graphene_box_t *before, const graphene_box_t *after,
                      double aspect);

/* From the world to clip space, with a depth range that holds all of @bounds. */
void pf_camera_matrix(const PfCamera *camera, const graphene_box_t *bounds, double aspect,
                      graphene_matrix_t *matrix);

G_END_DECLS
