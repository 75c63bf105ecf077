/* Finds how each number of a trace depends on the plan's parameters. */
#pragma once

#include "engine/native/trace.h"

/* Puts an object of its "value" and its "expression" in the place of each number of @trace, which
 * is of @build. An expression is FreeCAD's, with each parameter as {name}. It leaves out a
 * parameter that it cannot follow. A constant has none, and nor has a number that is not linear in
 * the lengths: that one is "free", for a sketch's constraints to find. */
gboolean pf_fit(PfTrace *trace, const PfBuild *build, GCancellable *cancellable, GError **error);
