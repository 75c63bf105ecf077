/* Replaces a parameter's name, and checks that the plan still means the same. */
#include "engine/plan/rename.h"

#include "engine/plan/blocks.h"
#include "engine/plan/command.h"
#include "engine/plan/formula.h"

/* The "close" of "clearance(M5, close)" and the "in" of "2 in" are no parameters. */
static void find_in_formula(GArray *places, const PfPlan *plan, const PfParameter *user,
                            const char *name)
{
    g_autofree char *pattern = g_strdup_printf(
        "(?:clearance\\([^)]*\\)|[\\d.]\\h*[a-z]+\\b)(*SKIP)(*FAIL)|[A-Za-z_]\\w*\\b(?<!\\b%s)"
        "(*SKIP)(*FAIL)|\\b%s\\b",
        name, name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, user->text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start;
        g_match_info_fetch_pos(match, 0, &start, NULL);
        g_array_append_vals(places, &(gsize){user->text_start + start}, 1);
    }
}

/* The first @name from byte number @column (from 1) of a line. */
static void add_place(GArray *places, const PfPlan *plan, int line, int column, const char *name)
{
    const char *from = plan->text + pf_line_start(plan->text, line) + column - 1;
    g_array_append_vals(places, &(gsize){strstr(from, name) - plan->text}, 1);
}

/* Returns where the name is written, in ascending bytes. */
static GArray *list_places(const PfPlan *plan, const PfParameter *wanted)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(gsize));
    add_place(places, plan, wanted->line, 1, wanted->name);
    for (guint i = 0; i < plan->steps->len; i++) {
        const PfStep *step = plan->steps->pdata[i];
        for (guint j = 0; j < step->parameters->len; j++) {
            const PfParameter *user = step->parameters->pdata[j];
            if (g_ptr_array_find(user->inputs, wanted, NULL))
                find_in_formula(places, plan, user, wanted->name);
        }
        for (guint j = 0; j < step->commands->len; j++) {
            const PfCommand *command = step->commands->pdata[j];
            PfArguments left = pf_command_arguments(command);
            for (const PfArgument *argument = left.next; argument < left.end; argument++)
                if (argument->parameter == wanted)
                    add_place(places, plan, command->line, argument->column, wanted->name);
        }
    }
    return places;
}

static gboolean mean_the_same(const PfStep *a, const PfStep *b)
{
    gboolean same = a->commands->len == b->commands->len;
    for (guint i = 0; same && i < a->commands->len; i++) {
        PfArguments first = pf_command_arguments(a->commands->pdata[i]),
                    second = pf_command_arguments(b->commands->pdata[i]);
        for (; first.next < first.end; first.next++, second.next++)
            same &=
                first.next->slot == second.next->slot && first.next->value == second.next->value;
    }
    return same;
}

static gboolean check_name(const PfPlan *plan, const char *name, GError **error)
{
    if (!*name || name[pf_name_length(name)])
        return pf_fail(error, PF_ERROR_PLAN,
                       "a name has only letters, digits and underscores, and no digit first");
    return !(pf_plan_parameter(plan, name) || pf_formula_reserves(name)) ||
           pf_fail(error, PF_ERROR_PLAN, "the name “%s” is taken", name);
}

PfPlan *pf_plan_rename(const PfPlan *plan, const char *name, const char *new_name, GError **error)
{
    const PfParameter *parameter = pf_plan_parameter(plan, name);
    g_return_val_if_fail(parameter, NULL);
    if (!check_name(plan, new_name, error))
        return NULL;
    g_autoptr(GArray) places = list_places(plan, parameter);
    g_autoptr(GString) text = g_string_new(plan->text);
    for (guint i = places->len; i-- > 0;) {
        gssize at = (gssize)g_array_index(places, gsize, i);
        g_string_insert(g_string_erase(text, at, (gssize)strlen(name)), at, new_name);
    }
    g_autoptr(PfPlan) renamed = pf_plan_parse(text->str, -1, NULL);
    gboolean same = renamed != NULL;
    for (guint i = 0; same && i < plan->steps->len; i++)
        same = mean_the_same(plan->steps->pdata[i], renamed->steps->pdata[i]);
    if (same)
        return g_steal_pointer(&renamed);
    g_set_error(error, PF_ERROR, PF_ERROR_PLAN, "“%s” is a keyword where this parameter is used",
                new_name);
    return NULL;
}

char *pf_plan_free_name(const PfPlan *plan, const char *stem)
{
    for (int number = 1;; number++) {
        g_autofree char *name = number > 1 ? g_strdup_printf("%s%d", stem, number) : g_strdup(stem);
        g_autofree char *pattern =
            g_strdup_printf("(?m)^(?:#~)?\\h*(?:(?i:step)\\h+%s\\b|%s\\h*=)", name, name);
        if (!g_regex_match_simple(pattern, plan->text, G_REGEX_NEWLINE_ANYCRLF, 0))
            return g_steal_pointer(&name);
    }
}
