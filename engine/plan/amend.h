/* Changes to a plan, written as text: what the model replies to a follow-up prompt. */
#pragma once

#include "engine/plan/plan.h"

/* Returns @plan after @reply: lines of "set NAME = VALUE", then of "remove STEP", then steps to
 * append. The rest of the plan's text is kept as it is. An estimated value stays so if it is only
 * repeated, or is still part of the new one, as in "6 mm + 2 mm". */
PfPlan *pf_plan_amend(const PfPlan *plan, const char *reply, GError **error);

/* Where the steps of @reply begin, or its end if it has none. */
const char *pf_reply_steps(const char *reply);
