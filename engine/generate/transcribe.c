/* Writes a known reply as the model would. */
#include "engine/generate/transcribe.h"

#include "engine/generate/menu.h"
#include "engine/plan/amend.h"
#include "engine/plan/command.h"
#include "engine/plan/parser.h"

typedef struct {
    PfScript **script;
    gboolean strict;
    GCancellable *cancellable;
    GError **error;
    GString *text; /* not yet turned into tokens, since how it splits depends on what follows */
} Scribe;

static gboolean append(Scribe *scribe, PfSymbol symbol)
{
    PfScript *script =
        symbol < 0 ? NULL : pf_script_append(*scribe->script, symbol, scribe->strict);
    if (!script)
        return pf_fail(scribe->error, PF_ERROR_MODEL, "the model cannot write what follows “%s”",
                       (*scribe->script)->grammar.line);
    pf_script_unref(*scribe->script);
    *scribe->script = script;
    PfPlan *plan = pf_script_unbuilt(script);
    g_autoptr(PfPart) part =
        plan ? pf_part_build(plan, &(PfPartOptions){scribe->cancellable}, scribe->error) : NULL;
    return !plan || (part && pf_script_set_part(script, part, scribe->cancellable, scribe->error));
}

static gboolean flush(Scribe *scribe)
{
    g_autoptr(GArray) tokens =
        pf_tokenizer_encode((*scribe->script)->alphabet->tokenizer, scribe->text->str);
    g_string_truncate(scribe->text, 0);
    for (guint i = 0; i < tokens->len; i++)
        if (!append(scribe, g_array_index(tokens, gint32, i)))
            return FALSE;
    return TRUE;
}

static gboolean append_label(Scribe *scribe, const char *mark, const char *word)
{
    g_autofree char *name = g_strconcat(mark, word, NULL);
    int label = pf_alphabet_label((*scribe->script)->alphabet, name);
    return append(scribe, label < 0 ? -1 : pf_symbol(label, 0));
}

static gboolean append_pointer(Scribe *scribe, int label, const char *word)
{
    int index = pf_script_find(*scribe->script, label, word);
    if (index < 0 && label == PF_LABEL_ENTITY)
        return pf_fail(scribe->error, PF_ERROR_MODEL, "the model has no name for %s", word);
    return append(scribe, index < 0 ? -1 : pf_symbol(label, index));
}

static gboolean append_argument(Scribe *scribe, const PfArgument *argument)
{
    if (argument->slot >= PF_SLOT_STEP) {
        g_autofree char *step = g_strndup(argument->word, strcspn(argument->word, "."));
        return append_pointer(scribe, PF_LABEL_STEP + (int)(argument->slot - PF_SLOT_STEP), step) &&
               (argument->slot == PF_SLOT_STEP ||
                append_pointer(scribe, PF_LABEL_ENTITY, argument->word));
    }
    if (!argument->parameter)
        return append_label(scribe, "", argument->word);
    return (*argument->word != '-' || append_label(scribe, "", "-")) &&
           append_pointer(scribe, PF_LABEL_COUNT + (int)argument->parameter->type,
                          argument->parameter->name);
}

static gboolean append_command(Scribe *scribe, const PfCommand *command)
{
    if ((command->minus && !append_label(scribe, PF_COMMAND_MARK, "minus")) ||
        !append_label(scribe, command->minus ? "" : PF_COMMAND_MARK, command->operation->name))
        return FALSE;
    for (PfArguments left = pf_command_arguments(command); left.next < left.end;)
        if (!append_argument(scribe, pf_arguments_take(&left)))
            return FALSE;
    return TRUE;
}

static void print_command(GString *text, const PfCommand *command)
{
    g_string_append_printf(text, "  %s%s", command->minus ? "minus " : "",
                           command->operation->name);
    for (PfArguments left = pf_command_arguments(command); left.next < left.end;)
        g_string_append_printf(text, " %s", pf_arguments_take(&left)->word);
    g_string_append_c(text, '\n');
}

static gboolean append_step(Scribe *scribe, const PfStep *step)
{
    g_autofree char *sentence = pf_plan_quote(step->sentence);
    g_string_append_printf(scribe->text, "step %s %s\n", step->name, sentence);
    for (guint i = 0; i < step->parameters->len; i++) {
        const PfParameter *parameter = step->parameters->pdata[i];
        g_string_append_printf(scribe->text, "  %s = %s%s\n", parameter->name, parameter->text,
                               parameter->source == PF_SOURCE_ASSUMED ? " assumed" : "");
    }
    if (!(*scribe->script)->alphabet->labels) {
        for (guint i = 0; i < step->commands->len; i++)
            print_command(scribe->text, step->commands->pdata[i]);
        return TRUE;
    }
    g_string_append_c(scribe->text, ' ');
    if (!flush(scribe) || !append(scribe, pf_symbol(PF_LABEL_COMMANDS, 0)))
        return FALSE;
    for (guint i = 0; i < step->commands->len; i++)
        if (!append_command(scribe, step->commands->pdata[i]))
            return FALSE;
    return append(scribe, pf_symbol(PF_LABEL_END, 0));
}

/* Ends the reply with the last @n_steps of @plan. */
static gboolean append_steps(Scribe *scribe, const PfPlan *plan, guint n_steps)
{
    for (; n_steps; n_steps--)
        if (!append_step(scribe, plan->steps->pdata[plan->steps->len - n_steps]))
            return FALSE;
    return flush(scribe) && append(scribe, (*scribe->script)->alphabet->end);
}

gboolean pf_transcribe_plan(PfScript **script, const PfPlan *plan, GCancellable *cancellable,
                            GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    return append_steps(&(Scribe){script, FALSE, cancellable, error, text}, plan, plan->steps->len);
}

gboolean pf_transcribe_reply(PfScript **script, const char *reply, GError **error)
{
    const char *steps = pf_reply_steps(reply);
    guint n_steps = 0;
    for (const char *at = steps; *at; at = pf_reply_steps(at + 1))
        n_steps++;
    g_autoptr(GString) text = g_string_new_len(reply, steps - reply);
    if (text->len && !g_str_has_suffix(text->str, "\n"))
        g_string_append_c(text, '\n');
    const PfPlan *base = (*script)->grammar.base;
    g_autofree char *whole = g_strconcat(PF_PLAN_HEADER, reply, NULL);
    g_autoptr(PfPlan) plan = !n_steps           ? NULL
                             : base->steps->len ? pf_plan_amend(base, reply, error)
                                                : pf_plan_parse(whole, -1, error);
    return (plan || !n_steps) &&
           append_steps(&(Scribe){script, TRUE, NULL, error, text}, plan, n_steps);
}
