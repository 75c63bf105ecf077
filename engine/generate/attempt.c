/* One attempt at a plan. */
#include "engine/generate/attempt.h"

static const PfDecision *decision_at(const PfAttempt *attempt, guint i)
{
    return &g_array_index(attempt->decisions, PfDecision, i);
}

static gboolean build(const PfTask *task, PfAttempt *attempt, const PfAttempt *parent, PfPlan *plan)
{
    PfPartOptions options = {task->options->cancellable};
    g_autoptr(PfPlan) true_plan =
        task->shortened ? pf_shortened_restore(task->shortened, plan, &attempt->failure)
                        : pf_plan_ref(plan);
    PfPart *part = true_plan ? pf_part_build(true_plan, &options, &attempt->failure) : NULL;
    if (!part)
        return FALSE;
    g_clear_pointer(&attempt->part, pf_part_unref);
    attempt->part = part;
    if (task->options->step_built && !parent && !task->shortened)
        task->options->step_built(part, task->options->user_data);
    return TRUE;
}

static gboolean decide(const PfTask *task, PfAttempt *attempt, const GArray *tokens,
                       const PfGrammar *grammar, guint allowance)
{
    if (g_cancellable_set_error_if_cancelled(task->options->cancellable, &attempt->failure))
        return FALSE;
    PfDecision decision = {.choice = pf_grammar_choice(grammar), .step = grammar->plan->steps->len};
    if (tokens->len < MIN(attempt->n_given + allowance, PF_MAX_PLAN_TOKENS))
        decision.n_options = pf_writer_options(task->writer, tokens, grammar, decision.options);
    if (!decision.n_options)
        return pf_fail(&attempt->failure, PF_ERROR_MODEL, "the model could not finish its plan");
    g_array_append_val(attempt->decisions, decision);
    return TRUE;
}

static void report_step(const PfTask *task, const PfPlan *plan)
{
    const PfStep *step = plan->steps->pdata[plan->steps->len - 1];
    g_autofree char *message = g_strdup_printf("Step %u: %s", plan->steps->len, step->sentence);
    if (task->options->progress)
        task->options->progress(message, -1, task->options->user_data);
}

PfAttempt *pf_attempt_run(const PfTask *task, const PfAttempt *parent, guint position, int option,
                          guint allowance)
{
    PfAttempt *attempt = g_new0(PfAttempt, 1);
    attempt->decisions = g_array_new(FALSE, FALSE, sizeof(PfDecision));
    if (parent) {
        attempt->n_given = position + 1;
        g_array_append_vals(attempt->decisions, parent->decisions->data, attempt->n_given);
        g_array_index(attempt->decisions, PfDecision, position).taken = option;
    }
    g_auto(PfGrammar) grammar;
    pf_grammar_init(&grammar);
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(gint32));
    while (tokens->len < attempt->n_given || decide(task, attempt, tokens, &grammar, allowance)) {
        const PfDecision *decision = decision_at(attempt, tokens->len);
        gint32 token = decision->options[decision->taken].token;
        if (token == PF_END_TOKEN) {
            attempt->audit = pf_audit_new(task->prompt, attempt->part);
            break;
        }
        g_array_append_val(tokens, token);
        pf_grammar_append(&grammar, pf_tokenizer_bytes(task->model->tokenizer, token));
        if (!parent && grammar.plan->steps->len > decision->step)
            report_step(task, grammar.plan);
        if (pf_grammar_at_end(&grammar) && !build(task, attempt, parent, grammar.plan))
            break;
    }
    return attempt;
}

void pf_attempt_free(PfAttempt *attempt)
{
    g_array_unref(attempt->decisions);
    g_clear_pointer(&attempt->audit, pf_audit_free);
    g_clear_pointer(&attempt->part, pf_part_unref);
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

double pf_attempt_confidence(const PfAttempt *attempt, guint step)
{
    double sum = 0;
    for (guint i = 0; i < attempt->decisions->len; i++) {
        const PfDecision *decision = decision_at(attempt, i);
        /* Hesitating between two names for a thing is no doubt about it, but being made to take
         * the second is. */
        if (MAX(decision->step, 1) == step + 1 &&
            (decision->choice == PF_CHOICE_GEOMETRY || decision->taken))
            sum += decision->options[decision->taken].log_probability;
    }
    return exp(sum);
}
