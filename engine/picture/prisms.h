/* A sketch-and-extrude part whose extrusions go along the world's axes: what a picture is read as.
 *
 * Plain data of a fixed size, so that assignment copies it. Lengths have no unit. */
#pragma once

#include "engine/kernel/vector.h"

enum {
    PF_MAX_PRISMS = 12,
    PF_MAX_STROKES = 128
};

/* A circle, or a corner of a loop with the line or arc that ends there. */
typedef struct {
    double x, y;    /* the corner, or the circle's centre */
    double sweep;   /* of the arc, in radians anticlockwise; 0 for a line */
    double radius;  /* above 0 for a circle, which is a loop by itself */
    gboolean first; /* of its loop, so its line or arc comes from the loop's last corner */
} PfStroke;

/* Its profile is what an odd number of its loops enclose. Loops do not cross or touch. */
typedef struct {
    int axis;         /* 0, 1 or 2 */
    double from, to;  /* coordinates along it, from < to */
    gboolean cuts;    /* the prisms before it, in place of joining them */
    int first, count; /* its strokes */
} PfPrism;

typedef struct {
    PfPrism prisms[PF_MAX_PRISMS];
    PfStroke strokes[PF_MAX_STROKES];
    int n_prisms, n_strokes;
} PfPrisms;

/* The world axes of a profile's x and y, as in a plan's sketches on YZ, XZ and XY. */
static inline int pf_prism_x_axis(int axis)
{
    return axis == 0;
}

static inline int pf_prism_y_axis(int axis)
{
    return axis == 2 ? 1 : 2;
}

static inline PfVec pf_prism_point(int axis, double x, double y, double along)
{
    return axis == 0 ? pf_vec(along, x, y) : axis == 1 ? pf_vec(x, along, y) : pf_vec(x, y, along);
}

/* A stroke as a curve in its profile's x and y. A circle sweeps a whole turn from +x. */
typedef struct {
    PfVec from, to, centre;
    double radius, start, sweep; /* the last is 0 for a line */
} PfStrokeCurve;

/* Both return FALSE, and add nothing, when there is no room. A stroke goes in the last prism. */
gboolean pf_prisms_add(PfPrisms *prisms, int axis, double from, double to, gboolean cuts);
gboolean pf_prisms_add_stroke(PfPrisms *prisms, PfStroke stroke);
/* Likewise puts @n strokes in place of those from @first up to @end, all of prism @index. */
gboolean pf_prisms_splice(PfPrisms *prisms, int index, int first, int end, const PfStroke *strokes,
                          int n);

/* The stroke after the last of the loop that begins at @first. */
int pf_prisms_loop_end(const PfPrisms *prisms, int first);
/* The strokes before and after @stroke, round its loop. */
int pf_prisms_before(const PfPrisms *prisms, int stroke);
int pf_prisms_after(const PfPrisms *prisms, int stroke);

PfStrokeCurve pf_stroke_curve(PfVec from, const PfStroke *stroke);
PfStrokeCurve pf_prisms_curve(const PfPrisms *prisms, int stroke);
/* @fraction is 0 at the start and 1 at the end. */
PfVec pf_stroke_curve_point(const PfStrokeCurve *curve, double fraction);

/* Of the loop that begins at @first; above 0 if it runs anticlockwise. */
double pf_prisms_loop_area(const PfPrisms *prisms, int first);
/* Of the strokes from @first up to @end, in their profile's x and y. */
PfBox pf_prisms_stroke_bounds(const PfPrisms *prisms, int first, int end);
/* Of the prisms that join. Cuts may leave the solid smaller. */
PfBox pf_prisms_bounds(const PfPrisms *prisms);

/* Takes each point p to (p + @shift) * @scale. */
void pf_prisms_move(PfPrisms *prisms, PfVec shift, double scale);
void pf_prisms_move_one(PfPrisms *prisms, int index, PfVec shift, double scale);
/* Centres the bounds on the origin, with a longest side of 1. */
void pf_prisms_normalise(PfPrisms *prisms);
/* Turns by @quarters right angles about Z, anticlockwise from above. */
void pf_prisms_turn(PfPrisms *prisms, int quarters);
/* Puts each prism's largest loop first and the rest by position. Each then runs anticlockwise from
 * the lowest of its leftmost corners. */
void pf_prisms_sort(PfPrisms *prisms);
