/* When the likeliest plan fails a check, tries again from the places where the model hesitated. */
#include "engine/generate/search.h"

#define MAX_ATTEMPTS 5
/* The first attempt may write this many symbols, one more for every three bytes of the prompt, and
 * some for each digit. A model that needs more has lost its way. */
#define FIRST_SYMBOLS 400
#define SYMBOLS_PER_DIGIT 5
/* Later attempts may write this many symbols in all. */
#define RETRY_SYMBOLS 300

/* What each fault costs, in the units of log-probability. An attempt is preferred to a likelier
 * one only when the faults that it avoids outweigh the difference. */
#define UNUSED_COST 4.0
#define ASSUMED_COST 4.0
#define IDLE_COST 2.0
#define PIECES_COST 5.0
#define REFUSAL_COST 3.0
#define FAILURE_COST 30.0

typedef struct {
    const PfAttempt *parent;
    guint position;
    int option;
    double regret, rank;
} Branch;

/* A size that the model itself calls assumed is no slip. */
static gboolean is_invented(const PfParameter *parameter)
{
    return parameter->source != PF_SOURCE_ASSUMED;
}

static double count_faults(const PfAttempt *attempt)
{
    const PfAudit *audit = attempt->audit;
    /* A refusal is no way out of a part that has faults. */
    if (pf_grammar_refusal(&attempt->script->grammar))
        return attempt->n_given ? 3 * FAILURE_COST : REFUSAL_COST;
    if (!audit)
        return attempt->script->part ? FAILURE_COST : 2 * FAILURE_COST;
    guint invented = 0;
    for (guint i = 0; i < audit->assumed->len; i++)
        invented += is_invented(audit->assumed->pdata[i]);
    return MIN(FAILURE_COST - 1,
               UNUSED_COST * audit->unused->len + ASSUMED_COST * invented +
                   IDLE_COST * audit->idle->len +
                   PIECES_COST * (*pf_part_doubts(attempt->script->part) != NULL));
}

static double cost_of(const PfAttempt *attempt)
{
    return count_faults(attempt) + pf_attempt_regret(attempt, attempt->decisions->len);
}

static guint step_of(const PfPlan *plan, const PfParameter *parameter)
{
    guint n = plan->steps->len;
    while (((PfStep *)plan->steps->pdata[n - 1])->line > parameter->line)
        n--;
    return n;
}

/* The number (from 1) of the first step that is known to be at fault, or 0. */
static guint find_suspect(const PfAttempt *attempt)
{
    const PfAudit *audit = attempt->audit;
    if (!audit)
        return attempt->decisions->len
                   ? g_array_index(attempt->decisions, PfDecision, attempt->decisions->len - 1).step
                   : 0;
    const PfPlan *plan = pf_part_plan(attempt->script->part);
    guint suspect = audit->idle->len ? step_of(plan, audit->idle->pdata[0]) : G_MAXUINT;
    for (guint i = 0; i < audit->assumed->len; i++)
        if (is_invented(audit->assumed->pdata[i]))
            suspect = MIN(suspect, step_of(plan, audit->assumed->pdata[i]));
    return suspect == G_MAXUINT ? 0 : suspect;
}

/* How unpromising it is to branch at @decision. Names are often a toss-up between synonyms, which
 * lead to the same part, and a later step cannot mend an earlier one. */
static double handicap(const PfDecision *decision, guint suspect)
{
    return (decision->choice != PF_CHOICE_GEOMETRY ? 1.5 : 0) +
           (!suspect || decision->step == suspect ? 0
            : decision->step < suspect            ? 1.5
                                                  : 3);
}

/* A parent with fewer faults has fewer left to mend. */
static void add_branches(GArray *branches, const PfAttempt *attempt)
{
    double regret = pf_attempt_regret(attempt, attempt->n_given),
           burden = MIN(count_faults(attempt), 12) / 3 + (attempt->n_given > 0);
    guint suspect = find_suspect(attempt);
    for (guint i = attempt->n_given; i < attempt->decisions->len; i++) {
        const PfDecision *decision = &g_array_index(attempt->decisions, PfDecision, i);
        for (int option = 1; option < decision->n_options && decision->choice > PF_CHOICE_STEP_NAME;
             option++) {
            Branch branch = {attempt, i, option,
                             regret + decision->options[0].log_probability -
                                 decision->options[option].log_probability};
            branch.rank = branch.regret + handicap(decision, suspect) + burden;
            g_array_append_val(branches, branch);
        }
    }
}

/* Takes the most promising branch that could still beat @cost. */
static gboolean take_branch(GArray *branches, double cost, Branch *taken)
{
    const Branch *all = (const Branch *)branches->data, *best = NULL;
    for (guint i = 0; i < branches->len; i++)
        if (all[i].regret < cost && (!best || all[i].rank < best->rank))
            best = &all[i];
    if (!best)
        return FALSE;
    *taken = *best;
    g_array_remove_index(branches, best - all);
    return TRUE;
}

static guint first_allowance(const char *prompt)
{
    guint allowance = FIRST_SYMBOLS + strlen(prompt) / 3;
    for (; *prompt; prompt++)
        allowance += g_ascii_isdigit(*prompt) ? SYMBOLS_PER_DIGIT : 0;
    return allowance;
}

static PfAttempt *search(const PfTask *task, GError **error)
{
    g_autoptr(GPtrArray) attempts = g_ptr_array_new_with_free_func((GDestroyNotify)pf_attempt_free);
    g_autoptr(GArray) branches = g_array_new(FALSE, FALSE, sizeof(Branch));
    Branch branch = {0};
    guint best = 0, retried = 0;
    do {
        if (branch.parent && task->options->progress)
            task->options->progress("Trying another reading of the request", -1,
                                    task->options->user_data);
        guint allowance = branch.parent ? RETRY_SYMBOLS - retried : first_allowance(task->prompt);
        PfAttempt *attempt =
            pf_attempt_run(task, branch.parent, branch.position, branch.option, allowance);
        g_ptr_array_add(attempts, attempt);
        if (g_cancellable_set_error_if_cancelled(task->options->cancellable, error))
            return NULL;
        if (cost_of(attempt) < cost_of(attempts->pdata[best]))
            best = attempts->len - 1;
        retried += branch.parent ? attempt->decisions->len - attempt->n_given : 0;
        add_branches(branches, attempt);
        pf_drafter_remember(task->model->drafter, attempt->script);
    } while (count_faults(attempts->pdata[best]) > 0 && attempts->len < MAX_ATTEMPTS &&
             retried < RETRY_SYMBOLS &&
             take_branch(branches, cost_of(attempts->pdata[best]), &branch));

    if (count_faults(attempts->pdata[best]) == 0)
        pf_confirm(task, attempts->pdata[best]);
    PfAttempt *winner = g_ptr_array_steal_index(attempts, best);
    g_ptr_array_extend_and_steal(task->others, g_steal_pointer(&attempts));
    return winner;
}

static PfAttempt *read_prompt(PfTask task, GError **error)
{
    const char *prompt = task.shortened ? task.shortened->prompt : task.prompt;
    g_autoptr(PfScript) request = task.request =
        pf_model_ask(task.model, prompt, task.options, error);
    if (request)
        pf_drafter_begin(task.model->drafter, prompt);
    return request ? search(&task, error) : NULL;
}

/* As cost_of(), but comparable between two forms of a prompt. */
static double unlikeliness(const PfAttempt *attempt)
{
    double cost = count_faults(attempt);
    for (guint step = 0; step <= attempt->script->grammar.settled->steps->len; step++)
        cost -= log(pf_attempt_confidence(attempt, step));
    return cost;
}

static gboolean check_outcome(const PfAttempt *attempt, gboolean is_change, GError **error)
{
    const char *refusal = pf_grammar_refusal(&attempt->script->grammar);
    if (refusal)
        return pf_fail(error, PF_ERROR_MODEL, "%s", refusal);
    if (!attempt->failure)
        return TRUE;
    if (is_change)
        return pf_fail(error, PF_ERROR_MODEL,
                       "the part is unchanged: that change does not build (%s)",
                       pf_error_cause(attempt->failure));
    return attempt->script->part ||
           pf_fail(
               error, PF_ERROR_MODEL,
               "the model found no plan that builds (%s); try giving the shape and its sizes in "
               "other words",
               pf_error_cause(attempt->failure));
}

static int compare_costs(gconstpointer a, gconstpointer b)
{
    double difference = cost_of(*(PfAttempt *const *)a) - cost_of(*(PfAttempt *const *)b);
    return (difference > 0) - (difference < 0);
}

GPtrArray *pf_search(const PfModel *model, PfWriter *writer, const char *prompt,
                     const PfGenerateOptions *options, GError **error)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)pf_attempt_free);
    PfTask task = {model, writer, .prompt = prompt, options, .others = all};
    g_autoptr(PfAttempt) first = read_prompt(task, error);
    if (!first)
        return NULL;
    g_autoptr(PfShortened) shortened =
        !options->from && unlikeliness(first) > -log(PF_SURE) ? pf_shortened_new(prompt) : NULL;
    task.shortened = shortened;
    g_autoptr(PfAttempt) second = shortened ? read_prompt(task, NULL) : NULL;
    if (g_cancellable_set_error_if_cancelled(options->cancellable, error))
        return NULL;
    PfAttempt **best = second && unlikeliness(second) < unlikeliness(first) ? &second : &first;
    if (!check_outcome(*best, options->from != NULL, error))
        return NULL;
    PfAttempt *winner = g_steal_pointer(best);
    if (first || second)
        g_ptr_array_add(all, first ? g_steal_pointer(&first) : g_steal_pointer(&second));
    g_ptr_array_sort(all, compare_costs);
    g_ptr_array_insert(all, 0, winner);
    return g_steal_pointer(&all);
}
