/* Compares steps and parameters by their names. */
#include "ui/document/changes.h"

#include "engine/plan/command.h"

static gboolean have_same_commands(const PfStep *a, const PfStep *b)
{
    gboolean same = a->commands->len == b->commands->len;
    for (guint i = 0; same && i < a->commands->len; i++) {
        const PfCommand *first = a->commands->pdata[i], *second = b->commands->pdata[i];
        same = first->operation == second->operation && first->minus == second->minus &&
               first->arguments->len == second->arguments->len;
        for (guint j = 0; same && j < first->arguments->len; j++)
            same = g_str_equal(g_array_index(first->arguments, PfArgument, j).word,
                               g_array_index(second->arguments, PfArgument, j).word);
    }
    return same;
}

static void add_values(GPtrArray *changes, const PfPlan *before, const PfStep *step)
{
    for (guint i = 0; i < step->parameters->len; i++) {
        const PfParameter *now = step->parameters->pdata[i],
                          *was = pf_plan_parameter(before, now->name);
        if (was && !g_str_equal(was->text, now->text))
            g_ptr_array_add(changes,
                            g_strdup_printf("%s %s → %s", now->name, was->text, now->text));
    }
}

char *pf_changes_describe(const PfPlan *before, const PfPlan *after)
{
    g_autoptr(GPtrArray) changes = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint i = 0; i < after->steps->len; i++) {
        const PfStep *step = after->steps->pdata[i], *was = pf_plan_step(before, step->name);
        add_values(changes, before, step);
        if (!was || !have_same_commands(was, step))
            g_ptr_array_add(changes,
                            g_strdup_printf("%s “%s”", was ? "rewrote" : "added", step->sentence));
    }
    for (guint i = 0; i < before->steps->len; i++) {
        const PfStep *step = before->steps->pdata[i];
        if (!pf_plan_step(after, step->name))
            g_ptr_array_add(changes, g_strdup_printf("removed “%s”", step->sentence));
    }
    return g_strjoinv("; ", (char **)changes->pdata);
}
