/* Makes a plan of a design. */
#pragma once

#include "engine/build/part.h"
#include "engine/import/deepcad.h"

/* Builds the plan on the way, with @options, which may be NULL. @design is spent. */
PfPlan *pf_design_plan(PfDesign *design, const PfPartOptions *options, GError **error);
