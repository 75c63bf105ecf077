/* Loads a case's truth, and scores its part. */
#include "app/cases.h"

#include <stdio.h>

#define DEFAULT_TOLERANCE 1e-3

static void case_clear(gpointer data)
{
    PfCase *item = data;
    g_clear_pointer(&item->truth, pf_specimen_free);
    if (item->report.messages)
        pf_report_clear(&item->report);
    pf_comparison_clear(&item->comparison);
}

GArray *pf_cases_new(const GArray *rows)
{
    GArray *cases = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(PfCase)), rows->len);
    g_array_set_clear_func(cases, case_clear);
    for (guint i = 0; i < rows->len; i++)
        pf_case_at(cases, i)->row = &g_array_index(rows, PfRow, i);
    return cases;
}

const char *pf_case_text(const PfCase *item, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItem(item->row->json, key));
}

double pf_case_number(const PfCase *item, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(item->row->json, key));
}

char *pf_case_path(const PfCase *item, const char *key, const char *suite_path)
{
    const char *name = pf_case_text(item, key);
    g_autofree char *folder = g_path_get_dirname(suite_path);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    return name ? g_canonicalize_filename(name, absolute) : NULL;
}

static PfSpecimen *build_text(const char *text, PfWorker *worker, GError **error)
{
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, error);
    g_autoptr(PfPart) part =
        plan ? pf_part_build(plan, &(PfPartOptions){.worker = worker}, error) : NULL;
    PfSpecimen *specimen = part ? pf_specimen_of_part(part, error) : NULL;
    g_prefix_error(error, "in its “plan”, ");
    return specimen;
}

gboolean pf_case_load_truth(PfCase *item, const char *suite_path, PfWorker *worker, GError **error)
{
    PfMeasures *meant = &item->meant;
    const cJSON *gyration = cJSON_GetObjectItem(item->row->json, "gyration");
    *meant = (PfMeasures){pf_case_number(item, "volume"), pf_case_number(item, "area")};
    for (int i = 0; i < 3; i++)
        meant->gyration[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(gyration, i));
    gboolean has_figures = meant->volume > 0 && meant->area > 0 && meant->gyration[2] > 0;
    g_autofree char *path = pf_case_path(item, "truth", suite_path);
    const char *plan = pf_case_text(item, "plan");
    if (!path && !plan)
        return has_figures ||
               pf_fail(error, PF_ERROR_FILE,
                       "a case needs “volume”, “area” and “gyration”, a “truth” file, or a “plan”");
    g_autoptr(GError) failure = NULL;
    GError **why = has_figures ? &failure : error;
    item->truth = path ? pf_specimen_load(path, worker, why) : build_text(plan, worker, why);
    if (failure)
        fprintf(stderr, "%s is judged only by its figures: %s\n", item->row->id, failure->message);
    if (item->truth && !has_figures)
        *meant = item->truth->measures;
    return item->truth || has_figures;
}

void pf_case_report(PfCase *item, const PfSpecimen *part, const GError *error, gint64 started)
{
    PfReport *report = &item->report;
    *report = (PfReport){PF_STATUS_FAILED, g_ptr_array_new_with_free_func(g_free),
                         .seconds = round((g_get_monotonic_time() - started) / 1e3) / 1e3};
    if (!part) {
        g_ptr_array_add(report->messages, g_strdup(error->message));
        return;
    }
    for (char **doubt = part->doubts; *doubt; doubt++)
        g_ptr_array_add(report->messages, g_strdup(*doubt));
    report->status = report->messages->len ? PF_STATUS_DOUBT : PF_STATUS_OK;
    report->measures = part->measures;
}

void pf_case_score(PfCase *item, const PfSpecimen *part, PfCompareOptions options, PfWorker *worker)
{
    double tolerance = pf_case_number(item, "tolerance");
    item->right = item->report.status != PF_STATUS_FAILED &&
                  pf_measures_agree(&item->report.measures, &item->meant,
                                    tolerance > 0 ? tolerance : DEFAULT_TOLERANCE);
    g_autoptr(PfSpecimen) truth = g_steal_pointer(&item->truth);
    g_autoptr(GError) error = NULL;
    if ((truth || options.draw) &&
        !pf_compare(part, truth, options, worker, &item->comparison, &error))
        g_ptr_array_add(item->report.messages, g_strdup(error->message));
    item->compared = truth && !error;
}
