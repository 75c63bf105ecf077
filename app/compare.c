/* planform compare: how well one part agrees with its truth. */
#include "app/page.h"
#include "app/tables.h"
#include "app/tally.h"

#include <stdio.h>

static gboolean score(PfCase *item, char **files, PfCompareOptions options, GError **error)
{
    gint64 started = g_get_monotonic_time();
    g_autoptr(PfSpecimen) part = pf_specimen_load(files[0], NULL, error);
    if (!part || !(item->truth = pf_specimen_load(files[1], NULL, error)))
        return FALSE;
    item->meant = item->truth->measures;
    pf_case_report(item, part, NULL, started);
    pf_case_score(item, part, options, NULL);
    const GPtrArray *messages = item->report.messages;
    return item->compared ||
           pf_fail(error, PF_ERROR_GEOMETRY, "%s", (char *)messages->pdata[messages->len - 1]);
}

static void print_scores(const PfCase *item, gboolean json)
{
    g_autoptr(cJSON) result = pf_report_to_json(&item->report, NULL);
    pf_tally_add_case(result, item);
    if (json) {
        pf_cli_print_json(result);
        return;
    }
    puts(item->right ? "right: the volume, area and radii of gyration are the truth's"
                     : "wrong: the volume, area or radii of gyration differ from the truth's");
    g_autoptr(cJSON) tables = pf_tables_of_case(cJSON_GetObjectItem(result, "metrics"));
    pf_tables_print(tables);
    for (guint i = 0; i < item->report.messages->len; i++)
        fprintf(stderr, "doubt: %s\n", (char *)item->report.messages->pdata[i]);
}

PfStatus pf_command_compare(char **arguments)
{
    g_autofree char *page = NULL;
    gboolean align = FALSE, json = FALSE;
    const GOptionEntry entries[] = {
        PF_ALIGN_OPTION(&align), PF_REPORT_OPTION(&page), PF_JSON_OPTION(&json), {NULL}};
    g_auto(GStrv) files = pf_cli_parse(
        arguments, "compare PART TRUTH",
        "Scores a part against its truth. Each is a plan, a STEP file or a DeepCAD .json design.",
        entries);
    if (!files)
        return PF_STATUS_USAGE;
    if (g_strv_length(files) != 2)
        return pf_cli_usage("compare takes a part and its truth");
    g_autoptr(GError) error = NULL;
    if (page && !pf_page_check_path(page, &error))
        return pf_cli_usage("%s", error->message);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(PfRow));
    g_array_append_vals(rows, &(PfRow){.id = files[0]}, 1);
    g_autoptr(GArray) cases = pf_cases_new(rows);
    g_autofree char *title = g_strdup_printf("%s against %s", files[0], files[1]);
    if (!score(pf_case_at(cases, 0), files, (PfCompareOptions){align, page != NULL, align},
               &error) ||
        (page && !pf_page_write(page, title, cases, align, &error)))
        return pf_report_failure(error, json);
    print_scores(pf_case_at(cases, 0), json);
    return PF_STATUS_OK;
}
