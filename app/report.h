/* The outcome of making one part: its files, and what is said about it. */
#pragma once

#include "app/commands.h"
#include "engine/io/export.h"

typedef struct {
    PfStatus status;
    GPtrArray *messages; /* the error, or the doubts */
    PfMeasures measures; /* unless it failed */
    double seconds;
} PfReport;

void pf_report_clear(PfReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfReport, pf_report_clear)

typedef struct {
    char **paths; /* NULL-terminated, or NULL */
    PfExportOptions options;
    gboolean hurried; /* they are many and easily made again, so the disk is not waited for */
} PfOutputs;

/* Writes @part to @outputs. If there is no part, reports @error. @started is from
 * g_get_monotonic_time(). */
PfReport pf_report_new(const PfPart *part, const GError *error, const PfOutputs *outputs,
                       gint64 started);

/* The status of a batch: any failure, or else any doubt. */
PfStatus pf_status_worst(PfStatus a, PfStatus b);
const char *pf_status_name(PfStatus status);
/* @id may be NULL. */
cJSON *pf_report_to_json(const PfReport *report, const char *id);
/* JSON on standard output, or the part's size there and the messages on standard error. */
PfStatus pf_report_print(const PfReport *report, gboolean json);
/* The same for an @error that came before there was a part. */
PfStatus pf_report_failure(const GError *error, gboolean json);
/* One row of a batch, on standard output. */
void pf_report_print_row(const PfReport *report, const char *id);
