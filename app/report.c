/* The outcome of making one part. */
#include "app/report.h"

#include "engine/io/replace.h"

#include <stdio.h>

void pf_report_clear(PfReport *report)
{
    g_ptr_array_unref(report->messages);
}

/* Everything that can fail is done for all the files first, so that a failure writes none. */
static gboolean write_outputs(const PfPart *part, const PfOutputs *outputs, GPtrArray *doubts,
                              GError **error)
{
    g_autoptr(GPtrArray) encoded = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    guint n_files = outputs->paths ? g_strv_length(outputs->paths) : 0;
    g_autofree PfNewFile *files = g_new(PfNewFile, n_files);
    for (guint i = 0; i < n_files; i++) {
        const char *path = outputs->paths[i];
        GBytes *bytes = pf_file_check_writable(path, error)
                            ? pf_export_encode(part, path, &outputs->options, doubts, error)
                            : NULL;
        if (!bytes)
            return FALSE;
        g_ptr_array_add(encoded, bytes);
        files[i] = (PfNewFile){path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    }
    return pf_files_replace(files, n_files, outputs->hurried, error);
}

PfReport pf_report_new(const PfPart *part, const GError *error, const PfOutputs *outputs,
                       gint64 started)
{
    PfReport report = {PF_STATUS_FAILED, g_ptr_array_new_with_free_func(g_free)};
    for (const char *const *doubt = part ? pf_part_doubts(part) : NULL; doubt && *doubt; doubt++)
        g_ptr_array_add(report.messages, g_strdup(*doubt));
    g_autoptr(GError) late = NULL;
    if (part && pf_part_measure(part, &report.measures, NULL, &late) &&
        write_outputs(part, outputs, report.messages, &late)) {
        report.status = report.messages->len ? PF_STATUS_DOUBT : PF_STATUS_OK;
    } else {
        g_ptr_array_set_size(report.messages, 0);
        g_ptr_array_add(report.messages, g_strdup((late ? late : error)->message));
    }
    report.seconds = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
    return report;
}

PfStatus pf_status_worst(PfStatus a, PfStatus b)
{
    return a == PF_STATUS_FAILED || b == PF_STATUS_OK ? a : b;
}

const char *pf_status_name(PfStatus status)
{
    return status == PF_STATUS_OK ? "ok" : status == PF_STATUS_DOUBT ? "doubt" : "failed";
}

cJSON *pf_report_to_json(const PfReport *report, const char *id)
{
    cJSON *json = cJSON_CreateObject();
    if (id)
        cJSON_AddStringToObject(json, "id", id);
    cJSON_AddStringToObject(json, "status", pf_status_name(report->status));
    cJSON *messages = cJSON_AddArrayToObject(json, "messages");
    for (guint i = 0; i < report->messages->len; i++)
        cJSON_AddItemToArray(messages, cJSON_CreateString(report->messages->pdata[i]));
    cJSON_AddNumberToObject(json, "seconds", report->seconds);
    if (report->status != PF_STATUS_FAILED) {
        cJSON_AddNumberToObject(json, "volume", report->measures.volume);
        cJSON_AddNumberToObject(json, "area", report->measures.area);
        cJSON_AddItemToObject(json, "gyration",
                              cJSON_CreateDoubleArray(report->measures.gyration, 3));
        cJSON_AddItemToObject(json, "size", cJSON_CreateDoubleArray(report->measures.size, 3));
    }
    return json;
}

PfStatus pf_report_print(const PfReport *report, gboolean json)
{
    if (json) {
        g_autoptr(cJSON) value = pf_report_to_json(report, NULL);
        pf_cli_print_json(value);
        return report->status;
    }
    const PfMeasures *m = &report->measures;
    if (report->status != PF_STATUS_FAILED)
        printf("%s: %.7g x %.7g x %.7g mm, %.9g mm³\n", pf_status_name(report->status), m->size[0],
               m->size[1], m->size[2], m->volume);
    for (guint i = 0; i < report->messages->len; i++)
        fprintf(stderr, "%s: %s\n", report->status == PF_STATUS_DOUBT ? "doubt" : "planform",
                (char *)report->messages->pdata[i]);
    return report->status;
}

PfStatus pf_report_failure(const GError *error, gboolean json)
{
    g_auto(PfReport) report = pf_report_new(NULL, error, NULL, g_get_monotonic_time());
    return pf_report_print(&report, json);
}

void pf_report_print_row(const PfReport *report, const char *id)
{
    printf("%s: %s\n", id, pf_status_name(report->status));
    for (guint i = 0; i < report->messages->len; i++)
        printf("    %s\n", (char *)report->messages->pdata[i]);
}
