/* planform build: a plan to a part, with no model. */
#include "app/report.h"

static PfPart *build(const char *path, char **settings, GError **error)
{
    g_autoptr(PfPlan) plan = pf_plan_load(path, error);
    for (char **setting = settings; plan && setting && *setting; setting++) {
        g_auto(GStrv) sides = g_strsplit(*setting, "=", 2);
        g_autoptr(PfPlan) before = plan;
        plan = pf_plan_set(before, g_strstrip(sides[0]), sides[1], error);
    }
    PfPart *part = plan ? pf_part_build(plan, NULL, error) : NULL;
    if (!part && (*error)->domain == PF_ERROR)
        g_prefix_error(error, "%s: ", path);
    return part;
}

PfStatus pf_command_build(char **arguments)
{
    gint64 started = g_get_monotonic_time();
    g_auto(GStrv) outputs = NULL;
    g_auto(GStrv) settings = NULL;
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        PF_OUTPUT_OPTION(&outputs),
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings, "Change a parameter first; repeats",
         "NAME=VALUE"},
        PF_JSON_OPTION(&json),
        {NULL},
    };
    g_auto(GStrv) files =
        pf_cli_parse(arguments, "build FILE.plan",
                     "Rebuilds a plan. With no -o, only checks and measures it.", entries);
    if (!files || !pf_outputs_check(outputs))
        return PF_STATUS_USAGE;
    if (g_strv_length(files) != 1)
        return pf_cli_usage("build takes one plan");
    for (char **setting = settings; setting && *setting; setting++)
        if (!strchr(*setting, '='))
            return pf_cli_usage("--set takes NAME=VALUE, not “%s”", *setting);

    g_autoptr(GError) error = NULL;
    g_autoptr(PfPart) part = build(files[0], settings, &error);
    g_auto(PfReport) report = pf_report_new(part, error, outputs, started);
    return pf_report_print(&report, json);
}
