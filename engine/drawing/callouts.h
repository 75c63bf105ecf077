/* What is said of holes and diameters: once for each kind, with a leader to one of that kind. */
#pragma once

#include "engine/drawing/plotter.h"
#include "engine/drawing/rounds.h"
#include "engine/drawing/view.h"

/* Returns the callouts of the PfRounds that @view sees as circles, and marks those that it locates.
 * The text of any that there is no room for goes to @others. With no @view, it is that of all the
 * holes that lie along no view. */
GPtrArray *pf_callouts_new(const PfView *view, GArray *rounds, GPtrArray *others);

/* In a column to the right of the view. No two leaders cross. */
void pf_callouts_draw(const GPtrArray *callouts, const PfView *view, PfPlotter *plotter);
