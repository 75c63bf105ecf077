/* A view's overall sizes, and its centre lines. */
#pragma once

#include "engine/drawing/plotter.h"
#include "engine/drawing/view.h"

/* The view's width below it (@axis 0), or its height to its left (1). */
void pf_dimension_draw(const PfView *view, int axis, gboolean diameter, PfPlotter *plotter);

/* Crosses on the PfRounds that are seen as circles, and axes on those seen from the side. */
void pf_centres_draw(const GArray *rounds, const PfView *view, PfPlotter *plotter);
