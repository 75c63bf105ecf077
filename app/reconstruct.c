/* planform reconstruct: pictures to a part. */
#include "engine/picture/reconstruct.h"
#include "app/export-options.h"
#include "app/report.h"
#include "engine/io/file.h"
#include "engine/io/replace.h"

#include <stdio.h>

typedef struct {
    GStrv pictures;
    const char *weights, *overlay;
    PfReconstructOptions options;
    PfOutputs outputs;
    gboolean json;
} Request;

static PfReconstruction *reconstruct(const Request *request, GError **error)
{
    g_autoptr(PfReader) reader =
        pf_reader_new(request->weights, pf_cli_progress, NULL, NULL, error);
    if (!reader)
        return NULL;
    if (pf_reader_notice(reader)) {
        pf_cli_progress_end();
        g_printerr("%s\n", pf_reader_notice(reader));
    }
    return pf_reconstruct(reader, (const char *const *)request->pictures, &request->options, error);
}

static PfStatus run(const Request *request)
{
    gint64 started = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    g_autoptr(PfReconstruction) result = reconstruct(request, &error);
    g_auto(PfReport) report =
        pf_report_new(result ? result->part : NULL, error, &request->outputs, started);
    pf_cli_progress_end();
    if (!result || report.status == PF_STATUS_FAILED)
        return pf_report_print(&report, request->json);
    if (request->overlay && !pf_photo_save(result->overlay, request->overlay, &error))
        return pf_report_failure(error, request->json);
    if (request->json) {
        g_autoptr(cJSON) json = pf_report_to_json(&report, NULL);
        cJSON_AddNumberToObject(json, "fit", result->fit);
        pf_cli_print_json(json);
        return report.status;
    }
    if (!request->outputs.paths)
        printf("%s\n# ", pf_part_plan(result->part)->text);
    return pf_report_print(&report, FALSE);
}

static gboolean check_output(const char *output, char **pictures, GError **error)
{
    for (char **picture = pictures; *picture; picture++)
        if (pf_file_is_same(output, *picture))
            return pf_fail(error, PF_ERROR_FILE, "“%s” is one of the pictures, and would be lost",
                           output);
    return TRUE;
}

static gboolean check_request(Request *request, const char *size, GError **error)
{
    guint n = g_strv_length(request->pictures);
    if (n < 1 || n > (request->options.unfitted ? 1 : PF_MAX_PICTURES))
        return pf_fail(error, PF_ERROR_FILE,
                       "reconstruct takes one to %d pictures of a part, and one with --unfitted",
                       PF_MAX_PICTURES);
    for (char **output = request->outputs.paths; output && *output; output++)
        if (!check_output(*output, request->pictures, error))
            return FALSE;
    return (!request->overlay || (check_output(request->overlay, request->pictures, error) &&
                                  pf_file_check_writable(request->overlay, error))) &&
           (!size || pf_size_read(size, &request->options.size, error));
}

PfStatus pf_command_reconstruct(char **arguments)
{
    g_auto(GStrv) outputs = NULL;
    g_autofree char *size = NULL;
    g_autofree char *overlay = NULL;
    g_autofree char *weights = NULL;
    g_auto(PfExportWords) words = {0};
    gboolean unfitted = FALSE, json = FALSE;
    const GOptionEntry entries[] = {
        PF_OUTPUT_OPTION(&outputs),
        {"size", 0, 0, G_OPTION_ARG_STRING, &size, "The part's longest side", "LENGTH"},
        {"overlay", 0, 0, G_OPTION_ARG_FILENAME, &overlay, "Draw the fit over the pictures",
         "FILE.png"},
        PF_EXPORT_OPTIONS(&words),
        {"weights", 0, 0, G_OPTION_ARG_FILENAME, &weights, "Use a decoder that you trained",
         "FILE"},
        {"unfitted", 0, 0, G_OPTION_ARG_NONE, &unfitted, "Take the network's reading as it is"},
        PF_JSON_OPTION(&json),
        {NULL},
    };
    g_autofree char *summary = pf_summary_with_formats(
        "Makes a part from one to four PNG or JPEG pictures of it. With no -o, prints the plan.");
    g_auto(GStrv) pictures = pf_cli_parse(arguments, "reconstruct IMAGE...", summary, entries);
    Request request = {pictures,  weights,
                       overlay,   {.unfitted = unfitted, .progress = pf_cli_progress},
                       {outputs}, json};
    if (!pictures || !pf_export_options_read(&words, outputs, &request.outputs.options))
        return PF_STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    return check_request(&request, size, &error) ? run(&request)
                                                 : pf_cli_usage("%s", error->message);
}
