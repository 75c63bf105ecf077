/* Turns the model's best attempt into a document. */
#include "engine/generate/outcome.h"

#include "engine/generate/confirm.h"
#include "engine/plan/amend.h"
#include "engine/plan/marks.h"
#include "engine/plan/parser.h"

static GPtrArray *list_doubts(const PfAttempt *attempt, const PfAudit *audit, gboolean is_change)
{
    GPtrArray *doubts = g_ptr_array_new_with_free_func(g_free);
    if (attempt->failure)
        g_ptr_array_add(doubts,
                        g_strdup_printf("The part is unfinished: its next step failed (%s).",
                                        pf_error_cause(attempt->failure)));
    pf_audit_describe(audit, doubts);
    if (pf_attempt_confidence(attempt, 0) < PF_SURE)
        g_ptr_array_add(doubts,
                        g_strdup(is_change ? "The model was unsure what to change."
                                           : "The model was unsure that it can make this."));
    const GPtrArray *steps = pf_part_plan(attempt->script->part)->steps;
    for (guint i = 0; i < steps->len; i++)
        if (pf_attempt_confidence(attempt, i + 1) < PF_SURE)
            g_ptr_array_add(doubts, g_strdup_printf("The model was unsure of step %u, “%s”.", i + 1,
                                                    ((PfStep *)steps->pdata[i])->sentence));
    return doubts;
}

static void append_quoted(GString *text, const char *keyword, const char *value)
{
    g_autofree char *quoted = pf_plan_quote(value);
    g_string_append_printf(text, "%s %s\n", keyword, quoted);
}

/* After the header, and any prompts and doubts that follow it. */
static int find_notes_end(const char *text)
{
    g_autoptr(GRegex) notes =
        g_regex_new("^(?:\\x{FEFF})?\\h*planform\\b.*\\R(?:\\s*(?:prompt|doubt)\\h*\".*\\R)*",
                    G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_NEWLINE_ANYCRLF, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    g_regex_match(notes, text, 0, &match);
    g_match_info_fetch_pos(match, 0, NULL, &end);
    return end;
}

static PfPlan *lay_out(const PfAttempt *attempt, const PfPlan *from, GError **error)
{
    g_autoptr(GString) text = g_string_new(from ? attempt->script->grammar.reply
                                                : pf_part_plan(attempt->script->part)->text);
    g_string_replace(text, "\nstep ", "\n\nstep ", 0);
    return from ? pf_plan_amend(from, text->str, error) : pf_plan_parse(text->str, -1, error);
}

static PfSource assume_listed(const PfParameter *parameter, gconstpointer assumed)
{
    const GPtrArray *list = assumed;
    for (guint i = 0; i < list->len; i++)
        if (g_str_equal(((const PfParameter *)list->pdata[i])->name, parameter->name))
            return PF_SOURCE_ASSUMED;
    return parameter->source;
}

PfPart *pf_outcome_write(const PfAttempt *attempt, const char *prompt,
                         const PfGenerateOptions *options, GError **error)
{
    PfPartOptions building = {options->cancellable};
    g_autoptr(PfPlan) bare = lay_out(attempt, options->from, error);
    if (bare && options->from && g_str_equal(bare->text, options->from->text)) {
        g_set_error_literal(error, PF_ERROR, PF_ERROR_MODEL,
                            "the model found nothing to change; name the size or the feature");
        return NULL;
    }
    g_autoptr(PfPart) part = bare ? pf_part_build(bare, &building, error) : NULL;
    if (!part)
        return NULL;
    g_autoptr(PfAudit) audit = pf_audit_new(prompt, part, options->from);
    g_autoptr(GString) text = pf_plan_mark(bare, assume_listed, audit->assumed);
    g_autoptr(GPtrArray) doubts = list_doubts(attempt, audit, options->from != NULL);
    g_autoptr(GString) notes = g_string_new(NULL);
    append_quoted(notes, "prompt", prompt);
    for (guint i = 0; i < doubts->len; i++)
        append_quoted(notes, "doubt", doubts->pdata[i]);
    g_string_insert(text, find_notes_end(text->str), notes->str);
    g_autoptr(PfPlan) plan = pf_plan_parse(text->str, -1, error);
    if (plan && bare->origin)
        plan->origin = pf_plan_ref(bare->origin);
    return plan ? pf_part_build(plan, &building, error) : NULL;
}
