/* The figures of one case or of many, as JSON. */
#pragma once

#include "app/cases.h"

/* Adds "right" and, if the case was compared, "metrics". */
void pf_tally_add_case(cJSON *json, const PfCase *item);

/* Returns an object with the counts and the "metrics" of "all", and of each suite and level. */
cJSON *pf_tally_suites(const GArray *cases);
