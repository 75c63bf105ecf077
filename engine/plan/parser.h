/* Reads a plan's text. */
#pragma once

#include "engine/plan/plan.h"

#define PF_MAX_PLAN_BYTES (4 << 20)

/* As pf_plan_parse(), but the last step may be unfinished, or there may be none. */
PfPlan *pf_plan_parse_unfinished(const char *text, gssize length, GError **error);

/* Returns @text in double quotes, as a plan holds it. */
char *pf_plan_quote(const char *text);
