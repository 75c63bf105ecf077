/* The figures as tables of texts, which the terminal and the page both show.
 *
 * Tables are a JSON array of arrays of rows. The first row of each is its heading. */
#pragma once

#include "app/commands.h"

/* Of what pf_tally_suites() returns. */
cJSON *pf_tables_of_suites(const cJSON *suites);
/* Of one case's "metrics". */
cJSON *pf_tables_of_case(const cJSON *metrics);

void pf_tables_print(const cJSON *tables);
