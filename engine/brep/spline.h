/* Quintic splines through points with given first and second derivatives. */
#pragma once

#include "engine/kernel/vector.h"

G_BEGIN_DECLS

typedef struct {
    PfVec point, direction, bend;
    double t;
} PfKnot;

/* At @t between two knots. @derivative may be NULL. */
PfVec pf_span_point(const PfKnot *a, const PfKnot *b, double t, PfVec *derivative);
/* The same on an array of PfKnots, in order of their t. */
PfVec pf_spline_point(const GArray *knots, double t, PfVec *derivative);
/* Returns a copy, taken through @frame. */
GArray *pf_spline_move(const GArray *knots, const PfFrame *frame);

G_END_DECLS
