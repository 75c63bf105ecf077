/* Lines of a CSV file as records of cells. */
#pragma once

#include "engine/error.h"

typedef struct {
    int line;         /* that it begins on, from 1 */
    GPtrArray *cells; /* char *, trimmed */
} PfRecord;

/* Returns the PfRecords of @lines number @first up to @end, without those that are all empty. */
GArray *pf_records_read(char **lines, int first, int end, char separator, GError **error);

/* A cell past the record's end is empty. */
static inline const char *pf_record_cell(const PfRecord *record, guint column)
{
    return column < record->cells->len ? (const char *)record->cells->pdata[column] : "";
}
