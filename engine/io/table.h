/* A table of sizes from a CSV file: a header that names parameters, and a row for each part. */
#pragma once

#include "engine/plan/plan.h"

typedef struct PfTable PfTable;

/* Fails unless there is a header that names parameters of @plan, and a row. A fault in a row is
 * found only when that row is applied. */
PfTable *pf_table_load(const char *path, PfPlan *plan, GError **error);
void pf_table_free(PfTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTable, pf_table_free)

/* Rows are numbered from 0, without the empty ones. Any thread may call these. */
guint pf_table_count(const PfTable *table);
/* The row's line in the file, from 1. */
int pf_table_line(const PfTable *table, guint row);
/* Returns the plan with the row's values. An empty cell keeps the plan's own. */
PfPlan *pf_table_apply(const PfTable *table, guint row, GError **error);
