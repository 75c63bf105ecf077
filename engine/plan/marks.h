/* The words "assumed" and "estimated" after parameters' values. */
#pragma once

#include "engine/plan/plan.h"

/* Returns the source that @parameter is to have. */
typedef PfSource PfMarkFunc(const PfParameter *parameter, gconstpointer user_data);

/* Returns the plan's text with those sources' words. The rest of it is as it was. */
GString *pf_plan_mark(const PfPlan *plan, PfMarkFunc *choose, gconstpointer user_data);
