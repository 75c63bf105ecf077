/* planform generate: a prompt, or a file of them, to parts. */
#include "app/batch.h"
#include "app/export-options.h"

#include <stdio.h>

typedef struct {
    gboolean json;
    PfStatus worst;
} Batch;

static void print_row(const PfRow *row, const PfPart *part, const PfReport *report, cJSON *json,
                      gpointer user_data)
{
    Batch *batch = user_data;
    batch->worst = pf_status_worst(batch->worst, report->status);
    if (batch->json) {
        pf_cli_print_json(json);
        return;
    }
    pf_cli_progress_end();
    pf_report_print_row(report, row->id);
}

static PfStatus generate_batch(const char *path, const char *model_dir, const char *out_dir,
                               gboolean json)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) rows = pf_batch_read(path, TRUE, &error);
    Batch batch = {json};
    return rows && pf_batch_run(rows, model_dir, out_dir, print_row, &batch, &error)
               ? batch.worst
               : pf_cli_fail(error);
}

static PfStatus generate_one(const char *prompt, const char *model_dir, PfGenerateOptions options,
                             const PfOutputs *outputs, gboolean json)
{
    gint64 started = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    g_autoptr(PfGenerator) generator =
        pf_prompt_check(prompt, &error) ? pf_cli_load_generator(model_dir, &error) : NULL;
    g_autoptr(PfPart) part = generator ? pf_generate(generator, prompt, &options, &error) : NULL;
    g_auto(PfReport) report = pf_report_new(part, error, outputs, started);
    pf_cli_progress_end();
    if (part && !outputs->paths && !json)
        printf("%s\n# ", pf_part_plan(part)->text);
    return pf_report_print(&report, json);
}

PfStatus pf_command_generate(char **arguments)
{
    g_auto(GStrv) outputs = NULL;
    g_autofree char *batch = NULL;
    g_autofree char *out_dir = NULL;
    g_autofree char *model_dir = NULL;
    g_autofree char *from = NULL;
    g_autofree char *selection = NULL;
    g_auto(PfExportWords) words = {0};
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        PF_OUTPUT_OPTION(&outputs),
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &from, "Change this part", "PLAN"},
        {"select", 0, 0, G_OPTION_ARG_STRING, &selection,
         "The face or edges of it that the prompt means", "NAME"},
        {"batch", 0, 0, G_OPTION_ARG_FILENAME, &batch, "Read rows of id and prompt", "IN.jsonl"},
        PF_OUT_DIR_OPTION(&out_dir),
        PF_EXPORT_OPTIONS(&words),
        PF_MODEL_OPTION(&model_dir),
        PF_JSON_OPTION(&json),
        {NULL},
    };
    g_autofree char *summary =
        pf_summary_with_formats("Plans and builds a part. With no -o, prints the plan.");
    g_auto(GStrv) prompts = pf_cli_parse(arguments, "generate \"PROMPT\"", summary, entries);
    PfOutputs files = {outputs};
    if (!prompts || !pf_export_options_read(&words, outputs, &files.options))
        return PF_STATUS_USAGE;
    if (batch ? !out_dir || outputs || *prompts : out_dir || g_strv_length(prompts) != 1)
        return pf_cli_usage(
            "generate takes one prompt in quotes, or --batch IN.jsonl --out-dir DIR");
    if ((from && batch) || (selection && !from))
        return pf_cli_usage("--from goes with one prompt, and --select with --from");
    if (batch)
        return generate_batch(batch, model_dir, out_dir, json);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = from ? pf_plan_load(from, &error) : NULL;
    pf_cli_name_file(&error, from);
    PfGenerateOptions options = {plan, selection, .progress = pf_cli_progress};
    return error ? pf_cli_fail(error) : generate_one(prompts[0], model_dir, options, &files, json);
}
