/* planform eval: generates a suite of prompts, and counts the parts that match their truth. */
#include "app/batch.h"
#include "engine/io/export.h"

#include <stdio.h>

#define DEFAULT_TOLERANCE 1e-3

typedef struct {
    char *name;
    int cases, right, ok, ok_wrong, failed;
    double seconds;
} Tally;

typedef struct {
    const GArray *rows;
    GArray *truths;  /* PfMeasures, one a row */
    GArray *tallies; /* Tally: all, and then each suite and level */
} Evaluation;

static double number_of(const cJSON *row, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(row, key));
}

/* The truth is the row's figures, or else the STEP file that it names. */
static gboolean read_truth(const PfRow *row, const char *cases_path, PfMeasures *truth,
                           GError **error)
{
    const cJSON *gyration = cJSON_GetObjectItem(row->json, "gyration");
    *truth = (PfMeasures){number_of(row->json, "volume"), number_of(row->json, "area")};
    for (int i = 0; i < 3; i++)
        truth->gyration[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(gyration, i));
    if (truth->volume > 0 && truth->area > 0 && truth->gyration[2] > 0)
        return TRUE;
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(row->json, "truth"));
    if (!name)
        return pf_fail(error, PF_ERROR_FILE,
                       "a case needs “volume”, “area” and “gyration”, or a “truth” file");
    g_autofree char *folder = g_path_get_dirname(cases_path);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *path = g_canonicalize_filename(name, absolute);
    return pf_step_file_measure(path, truth, error);
}

static gboolean is_right(const PfMeasures *part, const PfMeasures *truth, double tolerance)
{
    gboolean right = fabs(part->volume / truth->volume - 1) <= tolerance &&
                     fabs(part->area / truth->area - 1) <= tolerance;
    for (int i = 0; i < 3; i++)
        right &= fabs(part->gyration[i] / truth->gyration[i] - 1) <= tolerance;
    return right;
}

static void count(GArray *tallies, const char *name, const PfReport *report, gboolean right)
{
    guint i = 0;
    while (i < tallies->len && !g_str_equal(g_array_index(tallies, Tally, i).name, name))
        i++;
    if (i == tallies->len)
        g_array_append_vals(tallies, &(Tally){g_strdup(name)}, 1);
    Tally *tally = &g_array_index(tallies, Tally, i);
    tally->cases++;
    tally->right += right;
    tally->ok += report->status == PF_STATUS_OK;
    tally->ok_wrong += report->status == PF_STATUS_OK && !right;
    tally->failed += report->status == PF_STATUS_FAILED;
    tally->seconds += report->seconds;
}

static void score_row(const PfRow *row, const PfReport *report, cJSON *json, gpointer user_data)
{
    Evaluation *evaluation = user_data;
    double tolerance = number_of(row->json, "tolerance"), level = number_of(row->json, "level");
    const PfMeasures *truth =
        &g_array_index(evaluation->truths, PfMeasures, row - (const PfRow *)evaluation->rows->data);
    gboolean right =
        report->status != PF_STATUS_FAILED &&
        is_right(&report->measures, truth, tolerance > 0 ? tolerance : DEFAULT_TOLERANCE);
    cJSON_AddBoolToObject(json, "right", right);
    pf_cli_progress_end();
    fprintf(stderr, "%s: %s, %s\n", row->id, right ? "right" : "wrong",
            pf_status_name(report->status));

    const char *suite = cJSON_GetStringValue(cJSON_GetObjectItem(row->json, "suite"));
    count(evaluation->tallies, "all", report, right);
    if (suite)
        count(evaluation->tallies, suite, report, right);
    if (suite && level > 0) {
        g_autofree char *name = g_strdup_printf("%s level %g", suite, level);
        count(evaluation->tallies, name, report, right);
    }
}

static int compare_tallies(gconstpointer a, gconstpointer b)
{
    return strcmp(((const Tally *)a)->name, ((const Tally *)b)->name);
}

static void print_tallies(GArray *tallies, gboolean json)
{
    g_autoptr(cJSON) suites = cJSON_CreateObject();
    g_array_sort(tallies, compare_tallies);
    if (!json)
        printf("%-22s %6s %6s %6s %6s %9s %7s %7s\n", "suite", "cases", "right", "%", "ok",
               "ok, wrong", "failed", "mean s");
    for (guint i = 0; i < tallies->len; i++) {
        const Tally *t = &g_array_index(tallies, Tally, i);
        if (!json)
            printf("%-22s %6d %6d %6.1f %6d %9d %7d %7.2f\n", t->name, t->cases, t->right,
                   100.0 * t->right / t->cases, t->ok, t->ok_wrong, t->failed,
                   t->seconds / t->cases);
        cJSON *suite = cJSON_AddObjectToObject(suites, t->name);
        cJSON_AddNumberToObject(suite, "cases", t->cases);
        cJSON_AddNumberToObject(suite, "right", t->right);
        cJSON_AddNumberToObject(suite, "ok", t->ok);
        cJSON_AddNumberToObject(suite, "ok_wrong", t->ok_wrong);
        cJSON_AddNumberToObject(suite, "failed", t->failed);
        cJSON_AddNumberToObject(suite, "mean_seconds", t->seconds / t->cases);
    }
    if (json)
        pf_cli_print_json(suites);
}

static void tally_clear(gpointer data)
{
    g_free(((Tally *)data)->name);
}

static gboolean evaluate(const char *path, const char *model_dir, const char *out_dir,
                         gboolean json, GError **error)
{
    g_autoptr(GArray) rows = pf_batch_read(path, error);
    if (!rows)
        return FALSE;
    g_autoptr(GArray) truths =
        g_array_set_size(g_array_new(FALSE, TRUE, sizeof(PfMeasures)), rows->len);
    for (guint i = 0; i < rows->len; i++) {
        const PfRow *row = &g_array_index(rows, PfRow, i);
        if (!read_truth(row, path, &g_array_index(truths, PfMeasures, i), error)) {
            g_prefix_error(error, "%s, line %d: ", path, row->line);
            return FALSE;
        }
    }
    g_autoptr(GArray) tallies = g_array_new(FALSE, TRUE, sizeof(Tally));
    g_array_set_clear_func(tallies, tally_clear);
    if (!pf_batch_run(rows, model_dir, out_dir, score_row, &(Evaluation){rows, truths, tallies},
                      error))
        return FALSE;
    print_tallies(tallies, json);
    return TRUE;
}

PfStatus pf_command_eval(char **arguments)
{
    g_autofree char *out_dir = NULL;
    g_autofree char *model_dir = NULL;
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        PF_OUT_DIR_OPTION(&out_dir), PF_MODEL_OPTION(&model_dir), PF_JSON_OPTION(&json), {NULL}};
    g_auto(GStrv) files = pf_cli_parse(arguments, "eval CASES.jsonl",
                                       "Counts the prompts that come out right.", entries);
    if (!files)
        return PF_STATUS_USAGE;
    if (g_strv_length(files) != 1)
        return pf_cli_usage("eval takes one file of cases");
    g_autoptr(GError) error = NULL;
    return evaluate(files[0], model_dir, out_dir, json, &error) ? PF_STATUS_OK : pf_cli_fail(error);
}
