/* Lines of a CSV file as records of cells. */
#pragma once

#include "engine/error.h"

/* As in a spreadsheet. A record with more cells keeps just one more, to show it. */
#define PF_MAX_CELLS 16384

typedef struct {
    int line;         /* that it begins on, from 1 */
    GPtrArray *cells; /* char *, trimmed */
} PfRecord;

/* Returns the PfRecords of @lines number @first up to @end, without those that are all empty,
 * and no more than @most. The lines must be UTF-8. */
GArray *pf_records_read(char **lines, int first, int end, char separator, guint most,
                        GError **error);

/* A cell past the record's end is empty. */
static inline const char *pf_record_cell(const PfRecord *record, guint column)
{
    return column < record->cells->len ? (const char *)record->cells->pdata[column] : "";
}
