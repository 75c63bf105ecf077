/* planform eval: scores a suite of parts, generated or given, against their truths. */
#include "app/page.h"
#include "app/tables.h"
#include "app/tally.h"
#include "engine/io/file.h"

#include <stdio.h>

/* Each worker is a process. */
#define MOST_WORKERS 8

typedef struct Suite Suite;
typedef gboolean CaseFunc(const Suite *suite, PfCase *item, PfWorker *worker, GError **error);

struct Suite {
    const char *path;
    char *parts_dir, *out_dir, *model_dir, *page;
    PfCompareOptions options;
    gboolean json;
    GArray *cases;
    GPtrArray *workers;
};

static void suite_clear(Suite *suite)
{
    g_free(suite->parts_dir);
    g_free(suite->out_dir);
    g_free(suite->model_dir);
    g_free(suite->page);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suite, suite_clear)

typedef struct {
    const Suite *suite;
    CaseFunc *function;
    GError **errors;          /* for each case */
    guint n_threads, n_begun; /* atomic, as is the next */
    gboolean stopped;
} Pass;

static gpointer take_cases(gpointer data)
{
    Pass *pass = data;
    const Suite *suite = pass->suite;
    PfWorker *worker = suite->workers->pdata[g_atomic_int_add(&pass->n_threads, 1)];
    for (guint i; !g_atomic_int_get(&pass->stopped) &&
                  (i = g_atomic_int_add(&pass->n_begun, 1)) < suite->cases->len;)
        if (!pass->function(suite, pf_case_at(suite->cases, i), worker, &pass->errors[i]))
            g_atomic_int_set(&pass->stopped, TRUE);
    return NULL;
}

/* Runs @function on a thread for each worker. The error is that of the first case that failed. */
static gboolean for_each_case(const Suite *suite, CaseFunc *function, GError **error)
{
    g_autofree GError **errors = g_new0(GError *, suite->cases->len);
    Pass pass = {suite, function, errors};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    while (threads->len < suite->workers->len)
        g_ptr_array_add(threads, g_thread_new("cases", take_cases, &pass));
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    for (guint i = 0; i < suite->cases->len; i++) {
        if (errors[i] && !*error)
            g_propagate_prefixed_error(error, g_steal_pointer(&errors[i]),
                                       "%s, line %d: ", suite->path,
                                       pf_case_at(suite->cases, i)->row->line);
        g_clear_error(&errors[i]);
    }
    return !pass.stopped;
}

static gboolean load_truth(const Suite *suite, PfCase *item, PfWorker *worker, GError **error)
{
    return pf_case_load_truth(item, suite->path, worker, error);
}

static void tell(const PfCase *item)
{
    fprintf(stderr, "%s: %s, %s\n", item->row->id, item->right ? "right" : "wrong",
            pf_status_name(item->report.status));
}

static void score_generated(const PfRow *row, const PfPart *part, const PfReport *report,
                            cJSON *json, gpointer user_data)
{
    const Suite *suite = user_data;
    PfCase *item = pf_case_at(suite->cases, row - pf_case_at(suite->cases, 0)->row);
    item->report = *report;
    g_ptr_array_ref(report->messages);
    g_autoptr(GError) error = NULL;
    gboolean wanted = report->status != PF_STATUS_FAILED && (item->truth || suite->options.draw);
    g_autoptr(PfSpecimen) specimen = wanted ? pf_specimen_of_part(part, &error) : NULL;
    if (error)
        g_ptr_array_add(report->messages, g_strdup(error->message));
    pf_case_score(item, specimen, suite->options, NULL);
    pf_tally_add_case(json, item);
    pf_cli_progress_end();
    tell(item);
}

static char *find_part(const char *folder, const char *id, GError **error)
{
    for (const char *const *extension = pf_specimen_extensions; *extension; extension++) {
        g_autofree char *path = g_strconcat(folder, "/", id, *extension, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    g_set_error(error, PF_ERROR, PF_ERROR_FILE, "“%s” has no %s.plan, .step, .stp or .json", folder,
                id);
    return NULL;
}

static gboolean score_given(const Suite *suite, PfCase *item, PfWorker *worker, GError **unused)
{
    gint64 started = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    g_autofree char *path = suite->parts_dir ? find_part(suite->parts_dir, item->row->id, &error)
                                             : pf_case_path(item, "part", suite->path);
    g_autoptr(PfSpecimen) part = path ? pf_specimen_load(path, worker, &error) : NULL;
    pf_case_report(item, part, error, started);
    pf_case_score(item, part, suite->options, worker);
    tell(item);
    return TRUE;
}

static gboolean write_rows(const Suite *suite, GError **error)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < suite->cases->len; i++) {
        const PfCase *item = pf_case_at(suite->cases, i);
        g_autoptr(cJSON) json = pf_report_to_json(&item->report, item->row->id);
        pf_tally_add_case(json, item);
        pf_cli_append_json(lines, json);
    }
    g_autofree char *path = g_build_filename(suite->out_dir, "report.jsonl", NULL);
    return pf_file_write(path, lines->str, lines->len, error);
}

static gboolean check_sources(const Suite *suite, gboolean given, GError **error)
{
    if (suite->parts_dir)
        return g_file_test(suite->parts_dir, G_FILE_TEST_IS_DIR) ||
               pf_fail(error, PF_ERROR_FILE, "“%s” is not a folder of parts", suite->parts_dir);
    for (guint i = 0; i < suite->cases->len; i++) {
        const PfCase *item = pf_case_at(suite->cases, i);
        if (!pf_case_text(item, given ? "part" : "prompt"))
            return pf_fail(
                error, PF_ERROR_FILE, "%s, line %d: %s", suite->path, item->row->line,
                given ? "a row needs a “part”, since the first has one"
                      : "a row needs a “prompt”, unless the parts are given by “part” or --parts");
    }
    return TRUE;
}

static void print_figures(const Suite *suite)
{
    g_autoptr(cJSON) suites = pf_tally_suites(suite->cases);
    g_autoptr(cJSON) tables = pf_tables_of_suites(suites);
    if (suite->json)
        pf_cli_print_json(suites);
    else
        pf_tables_print(tables);
}

static gboolean evaluate(Suite *suite, GError **error)
{
    g_autoptr(GArray) rows = pf_batch_read(suite->path, FALSE, error);
    if (!rows)
        return FALSE;
    g_autoptr(GArray) cases = suite->cases = pf_cases_new(rows);
    g_autoptr(GPtrArray) workers = suite->workers =
        g_ptr_array_new_with_free_func((GDestroyNotify)pf_worker_free);
    while (workers->len < MIN(rows->len, MIN(g_get_num_processors(), MOST_WORKERS)))
        g_ptr_array_add(workers, pf_worker_new());
    gboolean given = suite->parts_dir || pf_case_text(pf_case_at(cases, 0), "part");
    if (!check_sources(suite, given, error) || !for_each_case(suite, load_truth, error) ||
        (suite->out_dir && !pf_batch_make_folder(suite->out_dir, error)) ||
        (suite->page && !pf_page_check_path(suite->page, error)))
        return FALSE;
    if (given
            ? !for_each_case(suite, score_given, error) ||
                  (suite->out_dir && !write_rows(suite, error))
            : !pf_batch_run(rows, suite->model_dir, suite->out_dir, score_generated, suite, error))
        return FALSE;
    print_figures(suite);
    g_autofree char *title = g_filename_display_basename(suite->path);
    return !suite->page || pf_page_write(suite->page, title, cases, suite->options.align, error);
}

PfStatus pf_command_eval(char **arguments)
{
    g_auto(Suite) suite = {0};
    const GOptionEntry entries[] = {
        {"parts", 0, 0, G_OPTION_ARG_FILENAME, &suite.parts_dir,
         "Score ID.plan, ID.step or ID.json from here, with no model", "DIR"},
        PF_ALIGN_OPTION(&suite.options.align),
        PF_REPORT_OPTION(&suite.page),
        {"out-dir", 0, 0, G_OPTION_ARG_FILENAME, &suite.out_dir,
         "Write report.html, report.jsonl and generated parts here", "DIR"},
        PF_MODEL_OPTION(&suite.model_dir),
        PF_JSON_OPTION(&suite.json),
        {NULL},
    };
    g_auto(GStrv) files =
        pf_cli_parse(arguments, "eval CASES.jsonl",
                     "Generates a part for each case, and scores it against its truth.", entries);
    if (!files)
        return PF_STATUS_USAGE;
    if (g_strv_length(files) != 1)
        return pf_cli_usage("eval takes one file of cases");
    if (suite.out_dir && !suite.page)
        suite.page = g_build_filename(suite.out_dir, "report.html", NULL);
    suite.path = files[0];
    suite.options.draw = suite.page != NULL;
    g_autoptr(GError) error = NULL;
    return evaluate(&suite, &error) ? PF_STATUS_OK : pf_cli_fail(error);
}
