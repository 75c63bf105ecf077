/* The cases of a suite: each one's truth, and how its part scored. */
#pragma once

#include "app/batch.h"
#include "engine/metrics/compare.h"

typedef struct {
    const PfRow *row;
    PfMeasures meant;  /* the truth's figures */
    PfSpecimen *truth; /* until it is scored; NULL if there are only figures */

    PfReport report; /* on the part */
    gboolean right;
    gboolean compared; /* with a solid */
    PfComparison comparison;
} PfCase;

#define pf_case_at(cases, i) (&g_array_index(cases, PfCase, i))

/* Returns a PfCase for each of @rows, which must outlive them. */
GArray *pf_cases_new(const GArray *rows);

/* The row's text or number called @key; or NULL, or NaN. */
const char *pf_case_text(const PfCase *item, const char *key);
double pf_case_number(const PfCase *item, const char *key);
/* The path of the file that the row names as its @key, or NULL. */
char *pf_case_path(const PfCase *item, const char *key, const char *suite_path);

gboolean pf_case_load_truth(PfCase *item, const char *suite_path, PfWorker *worker, GError **error);

/* Fills in the report on a part that exists already, or else on @error. */
void pf_case_report(PfCase *item, const PfSpecimen *part, const GError *error, gint64 started);

/* Scores the part that has been reported on; @part is NULL if it failed. If the comparison fails,
 * the cause is added to the report. */
void pf_case_score(PfCase *item, const PfSpecimen *part, PfCompareOptions options,
                   PfWorker *worker);

#define PF_ALIGN_OPTION(flag)                                                   \
    {                                                                           \
        "align", 0, 0, G_OPTION_ARG_NONE, flag,                                 \
            "First put the part in its best axis-aligned rotation and position" \
    }
