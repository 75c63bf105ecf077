/* The solid as seen from one direction, and where that is on the paper. */
#pragma once

#include "engine/drawing/subject.h"

typedef struct {
    const PfSubject *subject;
    /* From the world to the view: x is right, y is down and z is toward the eye, in mm of the part
     * from the top left of what is seen. */
    PfFrame frame;
    PfVec size;
    gboolean round; /* its outline is a turned diameter */
    double scale;
    PfVec corner; /* its top left, on paper */
} PfView;

/* @eye points toward the viewer, and is square to @right. Both are unit vectors. */
PfView pf_view_new(const PfSubject *subject, PfVec eye, PfVec right);
PfFrame pf_view_to_paper(const PfView *view);

/* From the view's own coordinates to the paper's. */
static inline PfVec pf_view_place(const PfView *view, PfVec at)
{
    return pf_vec(view->corner.x + at.x * view->scale, view->corner.y + at.y * view->scale, 0);
}

/* Whether a unit vector of the world lies along the view's x (0), y (1) or z (2). */
static inline gboolean pf_view_aligns(const PfView *view, PfVec way, int axis)
{
    return pf_vec_length(pf_across(pf_frame_direction(&view->frame, way), pf_vec_axis(axis))) <
           PF_CLEAR_ANGLE;
}

/* The bounds of where the outline touches the low or the high @end of the view's x or y. */
PfBox pf_view_contact(const PfView *view, int axis, int end);
/* Whether a circle about @centre, in the world, is the whole outline. */
gboolean pf_view_is_circle(const PfView *view, PfVec centre, double radius);
