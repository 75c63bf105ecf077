/* Finds how each number of a trace depends on the plan's parameters. */
#pragma once

#include "engine/native/trace.h"

/* Puts an object of its "value" and its "expression" in the place of each number of @trace, which is
 * of @build. An expression is FreeCAD's, with each parameter as {name}. It leaves out a parameter
 * that it cannot follow, and is absent if that leaves none. */
gboolean pf_fit(PfTrace *trace, const PfBuild *build, GCancellable *cancellable, GError **error);
