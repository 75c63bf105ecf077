/* Short ways for tests to write a plan and measure its part. */
#include "tests/engine/support.h"

#include "engine/io/file.h"

static void expand_step(GString *plan, const char *step, int *n_parameters)
{
    g_autoptr(GString) commands = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(step, ";", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(g_strstrip(*line), " ", -1);
        for (char **word = words; *word; word++) {
            char *suffix;
            if (g_ascii_strtod(*word, &suffix) == 0) {
                g_string_append_printf(commands, " %s", *word);
                continue;
            }
            g_string_append_printf(plan, "p%d = %.*s %s\n", ++*n_parameters, (int)(suffix - *word),
                                   *word,
                                   *suffix == 'd'   ? "deg"
                                   : *suffix == 'n' ? ""
                                                    : "mm");
            g_string_append_printf(commands, " p%d", *n_parameters);
        }
        g_string_append_c(commands, '\n');
    }
    g_string_append(plan, commands->str);
}

char *expand_plan(const char *shorthand)
{
    GString *plan = g_string_new(PF_PLAN_HEADER);
    g_auto(GStrv) steps = g_strsplit(shorthand, "|", -1);
    int n_parameters = 0;
    for (int i = 0; steps[i]; i++) {
        g_string_append_printf(plan, "step %c\n", 'a' + i);
        expand_step(plan, steps[i], &n_parameters);
    }
    return g_string_free(plan, FALSE);
}

PfBuild *try_build(const char *shorthand, GError **error)
{
    g_autofree char *text = expand_plan(shorthand);
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, error);
    return plan ? pf_build_new(plan, NULL, error) : NULL;
}

PfBuild *build(const char *shorthand)
{
    g_autoptr(GError) error = NULL;
    PfBuild *part = try_build(shorthand, &error);
    g_assert_no_error(error);
    return part;
}

PfBuild *build_example(const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *examples = pf_resource_path("examples");
    g_autofree char *path = g_build_filename(examples, name, NULL);
    g_autoptr(PfPlan) plan = pf_plan_load(path, &error);
    g_assert_no_error(error);
    PfBuild *part = pf_build_new(plan, NULL, &error);
    g_assert_no_error(error);
    return part;
}

PfMeasures measure(const PfBuild *build)
{
    PfMeasures measures;
    g_assert_true(pf_build_measure(build, &measures, NULL));
    return measures;
}

PfPart *as_part(PfBuild *build)
{
    g_autoptr(GError) error = NULL;
    PfPart *part = pf_part_build(pf_build_plan(build), NULL, &error);
    g_assert_no_error(error);
    pf_build_free(build);
    return part;
}
