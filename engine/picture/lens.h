/* The camera of a picture. It looks at the origin, and the part is about 1 long. */
#pragma once

#include "engine/kernel/vector.h"

#define PF_ISOMETRIC_ELEVATION 0.6154797086703873 /* atan(1 / sqrt(2)) */

typedef struct {
    double azimuth;     /* radians: 0 from the front, a right angle from the right */
    double elevation;   /* radians above the XY plane */
    double roll;        /* radians about the line of sight */
    double perspective; /* one over its distance; 0 for a parallel projection */
    double scale;       /* pixels for a length of 1 at the origin */
    double x, y;        /* the origin in the picture, whose first pixel spans 0 to 1; y is down */
} PfLens;

/* x is the picture's right, y its up, and z points at the camera. */
static inline PfFrame pf_lens_frame(const PfLens *lens)
{
    double a = lens->azimuth, e = lens->elevation, c = cos(lens->roll), s = sin(lens->roll);
    PfVec right = {cos(a), sin(a), 0}, toward = {sin(a) * cos(e), -cos(a) * cos(e), sin(e)};
    right = pf_vec_along(pf_vec_scale(right, c), pf_vec_cross(toward, right), s);
    return (PfFrame){.x = right, .y = pf_vec_cross(toward, right), .z = toward};
}

/* Returns the place in the picture, with z the height toward the camera. @frame is the lens's. */
static inline PfVec pf_lens_project(const PfLens *lens, const PfFrame *frame, PfVec point)
{
    double height = pf_vec_dot(point, frame->z);
    double scale = lens->scale / (1 - lens->perspective * height);
    return pf_vec(lens->x + scale * pf_vec_dot(point, frame->x),
                  lens->y - scale * pf_vec_dot(point, frame->y), height);
}

/* The way from @point to the camera, not of unit length. */
static inline PfVec pf_lens_toward(const PfLens *lens, const PfFrame *frame, PfVec point)
{
    return pf_vec_along(frame->z, point, -lens->perspective);
}

/* The point at height 0 that is seen at (@x, @y). */
static inline PfVec pf_lens_unproject(const PfLens *lens, const PfFrame *frame, double x, double y)
{
    return pf_frame_direction(frame,
                              pf_vec((x - lens->x) / lens->scale, (lens->y - y) / lens->scale, 0));
}
