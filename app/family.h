/* A family of parts: one plan, built for each row of a table. */
#pragma once

#include "app/report.h"

typedef struct {
    const char *table_path;
    const char *out_dir;
    const char *extension;
    PfExportOptions options;
    int n_jobs; /* rows at a time, or 0 to suit the machine */
    gboolean json;
} PfFamily;

/* Writes N.EXTENSION for row N and report.jsonl, and prints each row's outcome, in order. */
PfStatus pf_family_build(const PfFamily *family, PfPlan *plan);
