/* Names of parameters. */
#pragma once

#include "engine/plan/plan.h"

G_BEGIN_DECLS

/* Returns the plan with a parameter renamed wherever it is used. Fails if the new name would be
 * read as something else. */
PfPlan *pf_plan_rename(const PfPlan *plan, const char *name, const char *new_name, GError **error);

/* Returns @stem, with a number if a step or a parameter has that name, even a suppressed one. */
char *pf_plan_free_name(const PfPlan *plan, const char *stem);

G_END_DECLS
