/* The outcome of making one part: its files, and what is said about it. */
#pragma once

#include "app/commands.h"

typedef struct {
    PfStatus status;
    GPtrArray *messages; /* the error, or the doubts */
    PfMeasures measures; /* unless it failed */
    double seconds;
} PfReport;

void pf_report_clear(PfReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfReport, pf_report_clear)

/* Prints the reason and returns FALSE if one of @outputs has no known format. */
gboolean pf_outputs_check(char **outputs);

/* Writes @part to the NULL-terminated @outputs, which may be NULL. If there is no part, reports
 * @error. @started is from g_get_monotonic_time(). */
PfReport pf_report_new(const PfPart *part, const GError *error, char **outputs, gint64 started);

const char *pf_status_name(PfStatus status);
/* @id may be NULL. */
cJSON *pf_report_to_json(const PfReport *report, const char *id);
/* JSON on standard output, or the part's size there and the messages on standard error. */
PfStatus pf_report_print(const PfReport *report, gboolean json);
