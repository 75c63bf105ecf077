/* One attempt at a reply. */
#include "engine/generate/attempt.h"

#include "engine/plan/amend.h"

static PfDecision *decision_at(const PfAttempt *attempt, guint i)
{
    return &g_array_index(attempt->decisions, PfDecision, i);
}

static void decision_clear(gpointer data)
{
    PfDecision *decision = data;
    for (int i = 0; i < decision->n_options; i++)
        pf_script_unref(decision->options[i].script);
}

static gboolean build(const PfTask *task, PfAttempt *attempt, PfPlan *plan)
{
    const PfGenerateOptions *options = task->options;
    g_autoptr(PfPlan) true_plan =
        task->shortened ? pf_shortened_restore(task->shortened, plan, &attempt->failure)
                        : pf_plan_ref(plan);
    g_autoptr(PfPart) part =
        true_plan
            ? pf_part_build(true_plan, &(PfPartOptions){options->cancellable}, &attempt->failure)
            : NULL;
    if (!part ||
        !pf_script_set_part(attempt->script, part, options->cancellable, &attempt->failure))
        return FALSE;
    if (options->step_built && !attempt->n_given && !task->shortened)
        options->step_built(part, options->user_data);
    return TRUE;
}

static gboolean decide(const PfTask *task, PfAttempt *attempt, guint allowance)
{
    if (g_cancellable_set_error_if_cancelled(task->options->cancellable, &attempt->failure))
        return FALSE;
    const PfGrammar *grammar = &attempt->script->grammar;
    PfDecision decision = {.choice = pf_script_choice(attempt->script),
                           .step = *pf_reply_steps(grammar->reply) ? grammar->plan->steps->len : 0};
    if (attempt->decisions->len < MIN(attempt->n_given + allowance, PF_MAX_REPLY_SYMBOLS))
        decision.n_options = pf_writer_options(task->writer, attempt->script, decision.options);
    if (!decision.n_options)
        return pf_fail(&attempt->failure, PF_ERROR_MODEL, "the model could not finish its plan");
    g_array_append_val(attempt->decisions, decision);
    return TRUE;
}

static void report_step(const PfTask *task, const PfScript *script)
{
    const PfStep *step = pf_grammar_open_step(&script->grammar);
    if (!task->options->progress || !step || pf_grammar_open_step(&script->parent->grammar))
        return;
    g_autofree char *message = g_strdup_printf("Step %d: %s", step->index + 1, step->sentence);
    task->options->progress(message, -1, task->options->user_data);
}

/* Takes the last decision. */
static gboolean advance(const PfTask *task, PfAttempt *attempt)
{
    const PfDecision *decision = decision_at(attempt, attempt->decisions->len - 1);
    pf_script_unref(attempt->script);
    attempt->script = pf_script_ref(decision->options[decision->taken].script);
    if (!attempt->n_given)
        report_step(task, attempt->script);
    PfPlan *plan = pf_script_unbuilt(attempt->script);
    return (!plan || build(task, attempt, plan)) && attempt->script->next != PF_NEXT_NOTHING;
}

PfAttempt *pf_attempt_run(const PfTask *task, const PfAttempt *parent, guint position, int option,
                          guint allowance)
{
    PfAttempt *attempt = g_new0(PfAttempt, 1);
    attempt->script = pf_script_ref(task->request);
    attempt->decisions = g_array_new(FALSE, FALSE, sizeof(PfDecision));
    g_array_set_clear_func(attempt->decisions, decision_clear);
    if (parent) {
        attempt->n_given = position + 1;
        g_array_append_vals(attempt->decisions, parent->decisions->data, attempt->n_given);
        decision_at(attempt, position)->taken = option;
        for (guint i = 0; i <= position; i++)
            for (int j = 0; j < decision_at(attempt, i)->n_options; j++)
                pf_script_ref(decision_at(attempt, i)->options[j].script);
    }
    gboolean going = !parent || advance(task, attempt);
    while (going)
        going = decide(task, attempt, allowance) && advance(task, attempt);
    if (!attempt->failure && !pf_grammar_refusal(&attempt->script->grammar))
        attempt->audit = pf_audit_new(task->prompt, attempt->script->part, task->options->from);
    return attempt;
}

void pf_attempt_free(PfAttempt *attempt)
{
    g_array_unref(attempt->decisions);
    g_clear_pointer(&attempt->audit, pf_audit_free);
    pf_script_unref(attempt->script);
    g_clear_error(&attempt->failure);
    g_free(attempt);
}

double pf_attempt_regret(const PfAttempt *attempt, guint n)
{
    double regret = 0;
    for (guint i = 0; i < n; i++) {
        const PfDecision *decision = decision_at(attempt, i);
        regret += decision->options[0].log_probability -
                  decision->options[decision->taken].log_probability;
    }
    return regret;
}

gboolean pf_decision_counts(const PfDecision *decision)
{
    return decision->choice == PF_CHOICE_GEOMETRY || decision->taken ||
           pf_symbol_label(decision->options[0].script->symbol) != PF_LABEL_TEXT;
}

double pf_attempt_confidence(const PfAttempt *attempt, guint step)
{
    double product = 1;
    for (guint i = 0; i < attempt->decisions->len; i++) {
        const PfDecision *decision = decision_at(attempt, i);
        if (decision->step == step && pf_decision_counts(decision))
            product *= expf(decision->options[decision->taken].log_probability) + decision->allies;
        /* A step has not begun while it is being named. */
        if (decision->step + 1 == step)
            product *= 1 - decision->rivals;
    }
    return product;
}
