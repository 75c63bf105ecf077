/* What differs between two plans, in words. */
#pragma once

#include "engine/plan/plan.h"

G_BEGIN_DECLS

/* Returns text such as "length 60 mm → 80 mm; added “Holes”", which may be empty. */
char *pf_changes_describe(const PfPlan *before, const PfPlan *after);

G_END_DECLS
