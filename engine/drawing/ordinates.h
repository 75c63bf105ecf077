/* Where holes and flat faces are, as distances from one zero: the view's left or bottom, or its
 * centre if it is round. @axis is 0 for a row above the view, and 1 for a column to its left. */
#pragma once

#include "engine/drawing/plotter.h"
#include "engine/drawing/view.h"

typedef enum {
    PF_ORDINATES_CIRCLES = 1 << 0, /* the PfRounds that are seen as circles */
    PF_ORDINATES_AXES = 1 << 1,    /* those that are seen from the side */
    PF_ORDINATES_FLATS = 1 << 2,
} PfOrdinateKinds;

GArray *pf_ordinates_new(const PfView *view, int axis, PfOrdinateKinds kinds, const GArray *rounds);

/* If there are too many to read, the faces are left out, and then the inner holes. */
void pf_ordinates_draw(const GArray *ordinates, const PfView *view, int axis, PfPlotter *plotter);
