/* planform build: a plan to a part or a family of them, with no model. */
#include "app/export-options.h"
#include "app/family.h"
#include "engine/import/import.h"

#define MAX_JOBS 256

typedef struct {
    GStrv outputs, settings;
    char *table, *out_dir, *format;
    PfExportWords export;
    int n_jobs;
    gboolean json;
} Words;

static void words_clear(Words *words)
{
    g_strfreev(words->outputs);
    g_strfreev(words->settings);
    g_free(words->table);
    g_free(words->out_dir);
    g_free(words->format);
    pf_export_words_clear(&words->export);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)

static PfPlan *load(const char *path, char **settings, GError **error)
{
    PfPlan *plan = pf_import_plan(path, error);
    for (char **setting = settings; plan && setting && *setting; setting++) {
        g_auto(GStrv) sides = g_strsplit(*setting, "=", 2);
        g_autoptr(PfPlan) before = plan;
        plan = pf_plan_set(before, g_strstrip(sides[0]), sides[1], error);
    }
    return plan;
}

static PfStatus build_one(const char *path, const Words *words)
{
    gint64 started = g_get_monotonic_time();
    PfOutputs outputs = {words->outputs};
    if (words->out_dir || words->format || words->n_jobs)
        return pf_cli_usage("--out-dir, --format and --jobs go with --table");
    for (char **output = words->outputs; output && *output; output++)
        if (pf_import_would_replace(path, *output))
            return pf_cli_usage("“%s” is the design that is being read; choose another name",
                                *output);
    if (!pf_export_options_read(&words->export, outputs.paths, &outputs.options))
        return PF_STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = load(path, words->settings, &error);
    g_autoptr(PfPart) part =
        plan ? pf_part_build(plan, &(PfPartOptions){.measured = TRUE}, &error) : NULL;
    pf_cli_name_file(&error, path);
    g_auto(PfReport) report = pf_report_new(part, error, &outputs, started);
    return pf_report_print(&report, words->json);
}

static PfStatus build_family(const char *path, const Words *words)
{
    if (!words->out_dir || words->outputs)
        return pf_cli_usage("--table takes --out-dir DIR in place of -o");
    if (words->n_jobs < 0 || words->n_jobs > MAX_JOBS)
        return pf_cli_usage("--jobs takes 1 to %d", MAX_JOBS);
    const char *format = words->format ? words->format + (*words->format == '.') : "step";
    g_autofree char *extension = g_ascii_strdown(format, -1);
    g_autofree char *first = g_strconcat("1.", extension, NULL);
    PfFamily family = {words->table, words->out_dir, extension, {0}, words->n_jobs, words->json};
    g_autoptr(GError) error = NULL;
    if (!pf_format_for_extension(extension, &error))
        return pf_cli_usage("%s", error->message);
    if (!pf_export_options_read(&words->export, (char *[]){first, NULL}, &family.options))
        return PF_STATUS_USAGE;
    g_autoptr(PfPlan) plan = load(path, words->settings, &error);
    pf_cli_name_file(&error, path);
    return plan ? pf_family_build(&family, plan) : pf_report_failure(error, words->json);
}

PfStatus pf_command_build(char **arguments)
{
    g_auto(Words) words = {0};
    const GOptionEntry entries[] = {
        PF_OUTPUT_OPTION(&words.outputs),
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words.settings,
         "Change a parameter first; repeats", "NAME=VALUE"},
        {"table", 0, 0, G_OPTION_ARG_FILENAME, &words.table,
         "Build a part for each row; the header names parameters", "SIZES.csv"},
        {"out-dir", 0, 0, G_OPTION_ARG_FILENAME, &words.out_dir,
         "Write row N as N.FORMAT here, and report.jsonl", "DIR"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &words.format, "Of the rows' files (step)", "FORMAT"},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &words.n_jobs, "Rows at a time (one a core, up to 8)",
         "N"},
        PF_EXPORT_OPTIONS(&words.export),
        PF_JSON_OPTION(&words.json),
        {NULL},
    };
    g_autofree char *summary = pf_summary_with_formats(
        "Builds a plan, or a DeepCAD .json design. With no -o, only checks and measures it.");
    g_auto(GStrv) files = pf_cli_parse(arguments, "build FILE", summary, entries);
    if (!files)
        return PF_STATUS_USAGE;
    if (g_strv_length(files) != 1)
        return pf_cli_usage("build takes one plan");
    for (char **setting = words.settings; setting && *setting; setting++)
        if (!strchr(*setting, '='))
            return pf_cli_usage("--set takes NAME=VALUE, not “%s”", *setting);
    return (words.table ? build_family : build_one)(files[0], &words);
}
