/* Changes to a plan, written as text. */
#include "engine/plan/amend.h"

#include "engine/plan/blocks.h"
#include "engine/plan/command.h"
#include "engine/plan/marks.h"

static PfPlan *remove_steps(const PfPlan *plan, const GPtrArray *names, const char *added,
                            GError **error)
{
    for (guint i = 0; i < names->len; i++) {
        if (!pf_plan_step(plan, names->pdata[i])) {
            g_set_error(error, PF_ERROR, PF_ERROR_PLAN, "the plan has no step named “%s”",
                        (char *)names->pdata[i]);
            return NULL;
        }
    }
    g_autoptr(GString) text = g_string_new(plan->text);
    for (guint i = plan->steps->len; i-- > 0;) {
        const PfStep *step = plan->steps->pdata[i];
        if (!g_ptr_array_find_with_equal_func((GPtrArray *)names, step->name, g_str_equal, NULL))
            continue;
        const PfCommand *last = step->commands->pdata[step->commands->len - 1];
        gsize start = pf_line_start(text->str, step->line),
              end = pf_line_start(text->str, last->line + 1);
        end += strspn(text->str + end, "\r\n");
        g_string_erase(text, (gssize)start, (gssize)(end - start));
    }
    if (*added)
        g_string_append(text, g_str_has_suffix(text->str, "\n\n") ? ""
                              : g_str_has_suffix(text->str, "\n") ? "\n"
                                                                  : "\n\n");
    return pf_plan_parse(g_string_append(text, added)->str, -1, error);
}

const char *pf_reply_steps(const char *reply)
{
    const char *later = strstr(reply, "\nstep ");
    return g_str_has_prefix(reply, "step ") ? reply : later ? later + 1 : reply + strlen(reply);
}

static gboolean read_edit(char *line, GArray *settings, GPtrArray *removed, GError **error)
{
    char *equals = strstr(line, " = ");
    if (g_str_has_prefix(line, "remove ")) {
        g_ptr_array_add(removed, line + strlen("remove "));
        return TRUE;
    }
    if (!g_str_has_prefix(line, "set ") || !equals || equals < line + strlen("set "))
        return !*line || pf_fail(error, PF_ERROR_PLAN, "expected “set”, “remove” or “step”");
    *equals = '\0';
    PfSetting setting = {line + strlen("set "), equals + strlen(" = ")};
    for (guint i = 0; i < settings->len; i++)
        if (g_str_equal(g_array_index(settings, PfSetting, i).name, setting.name))
            return pf_fail(error, PF_ERROR_PLAN, "%s is set twice", setting.name);
    g_array_append_val(settings, setting);
    return TRUE;
}

static PfSource inherit_estimate(const PfParameter *parameter, gconstpointer before)
{
    const PfParameter *old = pf_plan_parameter(before, parameter->name);
    if (!old || old->source != PF_SOURCE_ESTIMATED || parameter->source != PF_SOURCE_STATED)
        return parameter->source;
    g_autofree char *escaped = g_regex_escape_string(old->text, -1);
    g_autofree char *pattern = g_strdup_printf("(?<![\\w.])%s(?![\\w.])", escaped);
    return g_regex_match_simple(pattern, parameter->text, 0, 0) ? PF_SOURCE_ESTIMATED
                                                                : PF_SOURCE_STATED;
}

static PfPlan *keep_estimates(PfPlan *plan, const PfPlan *before, GError **error)
{
    g_autoptr(GString) text = pf_plan_mark(plan, inherit_estimate, before);
    if (g_str_equal(text->str, plan->text))
        return pf_plan_ref(plan);
    PfPlan *marked = pf_plan_parse(text->str, -1, error);
    if (marked && plan->origin)
        marked->origin = pf_plan_ref(plan->origin);
    return marked;
}

PfPlan *pf_plan_amend(const PfPlan *plan, const char *reply, GError **error)
{
    const char *added = pf_reply_steps(reply);
    g_autofree char *edits = g_strndup(reply, added - reply);
    g_auto(GStrv) lines = g_strsplit(edits, "\n", -1);
    g_autoptr(GArray) settings = g_array_new(FALSE, FALSE, sizeof(PfSetting));
    g_autoptr(GPtrArray) removed = g_ptr_array_new();
    for (char **line = lines; *line; line++)
        if (!read_edit(*line, settings, removed, error))
            return NULL;
    g_autoptr(PfPlan) set =
        pf_plan_set_all(plan, (const PfSetting *)settings->data, settings->len, error);
    g_autoptr(PfPlan) amended = set && (removed->len || *added)
                                    ? remove_steps(set, removed, added, error)
                                    : g_steal_pointer(&set);
    return amended ? keep_estimates(amended, plan, error) : NULL;
}
