/* Finds the base plane nearest to an imported sketch, and the tilts that take it there. */
#include "engine/import/plane.h"

#include "engine/import/parameters.h"

/* DeepCAD rounds directions to 8 decimals, which leaves an angle unsure by this many degrees. */
#define ANGLE_ROUNDING 6e-7

static double tidy_degrees(double radians)
{
    return pf_shortest_near(radians * 180 / G_PI, ANGLE_ROUNDING);
}

static PfFrame tilt(const PfPlane *plane)
{
    int axis = plane->axis;
    PfFrame frame = {
        {0}, pf_vec_axis(axis == 0), pf_vec_axis(axis == 2 ? 1 : 2), pf_vec_axis(axis)};
    for (int i = 0; i < 3; i++) {
        PfFrame turn = pf_frame_turn((axis + i) % 3, plane->tilts[i]);
        frame = pf_frame_compose(&turn, &frame);
    }
    return frame;
}

static PfPlane plane_of(const PfFrame *sketch)
{
    const double z[] = {sketch->z.x, sketch->z.y, sketch->z.z};
    int axis = fabs(z[2]) >= fmax(fabs(z[0]), fabs(z[1])) ? 2 : fabs(z[1]) >= fabs(z[0]);
    double sign = z[axis] < 0 ? -1 : 1, next = sign * z[(axis + 1) % 3];
    PfPlane plane = {axis,
                     {0, tidy_degrees(atan2(-sign * z[(axis + 2) % 3], hypot(next, z[axis]))),
                      tidy_degrees(atan2(next, fabs(z[axis])))}};
    /* The turn within the plane keeps the sketch's rectangles square to its x and y. */
    PfFrame leaning = tilt(&plane);
    double turn = atan2(pf_vec_dot(pf_vec_cross(leaning.x, sketch->x), leaning.z),
                        pf_vec_dot(leaning.x, sketch->x));
    plane.tilts[0] = tidy_degrees(remainder(turn, G_PI / 2));
    plane.tilted = plane.tilts[0] || plane.tilts[1] || plane.tilts[2];
    plane.frame = tilt(&plane);
    plane.frame.origin =
        plane.tilted ? sketch->origin
                     : pf_vec_scale(plane.frame.z, pf_vec_dot(sketch->origin, plane.frame.z));
    return plane;
}

/* One of the design's two axes, which is one of the plan's or its opposite. */
static PfVec restate_axis(const PfFrame *plan, PfVec axis)
{
    return (PfVec){round(pf_vec_dot(axis, plan->x)), round(pf_vec_dot(axis, plan->y))};
}

PfPlane pf_plane_adopt(PfExtrusion *extrusion)
{
    PfPlane plane = plane_of(&extrusion->frame);
    const PfFrame *old = &extrusion->frame, *plan = &plane.frame;
    PfVec shift = pf_vec_sub(old->origin, plan->origin);
    PfFrame change = {{pf_vec_dot(shift, plan->x), pf_vec_dot(shift, plan->y)},
                      restate_axis(plan, old->x),
                      restate_axis(plan, old->y)};
    for (guint i = 0; i < extrusion->segments->len; i++) {
        PfSegment *segment = pf_segment_at(extrusion->segments, i);
        segment->from = pf_frame_point(&change, segment->from);
        segment->to = pf_frame_point(&change, segment->to);
        segment->centre = pf_frame_point(&change, segment->centre);
        segment->sweep *= pf_vec_cross(change.x, change.y).z;
    }
    if (pf_vec_dot(old->z, plan->z) < 0) {
        double from = -extrusion->to;
        extrusion->to = -extrusion->from;
        extrusion->from = from;
    }
    extrusion->frame = plane.frame;
    return plane;
}
