/* When the likeliest plan fails a check, tries again from the places where the model hesitated. */
#include "engine/generate/search.h"

#define MAX_ATTEMPTS 10
/* The first attempt may write this many tokens, and one more for every three bytes of the prompt.
 * A model that needs more has lost its way. */
#define FIRST_TOKENS 400
/* Later attempts may write this many tokens in all. */
#define RETRY_TOKENS 500

/* What each fault costs, in the units of log-probability. An attempt is preferred to a likelier
 * one only when the faults that it avoids outweigh the difference. */
#define UNUSED_COST 4.0
#define ASSUMED_COST 4.0
#define IDLE_COST 2.0
#define PIECES_COST 5.0
#define FAILURE_COST 30.0

typedef struct {
    const PfAttempt *parent;
    guint position;
    int option;
    double regret;
} Branch;

static double count_faults(const PfAttempt *attempt)
{
    const PfAudit *audit = attempt->audit;
    if (!audit)
        return attempt->part ? FAILURE_COST : 2 * FAILURE_COST;
    return MIN(FAILURE_COST - 1, UNUSED_COST * audit->unused->len +
                                     ASSUMED_COST * audit->assumed->len +
                                     IDLE_COST * audit->idle->len +
                                     PIECES_COST * (*pf_part_doubts(attempt->part) != NULL));
}

static double cost_of(const PfAttempt *attempt)
{
    return count_faults(attempt) + pf_attempt_regret(attempt, attempt->decisions->len);
}

/* Names are often a toss-up between synonyms, which lead to the same part. */
static double handicap(const PfDecision *decision)
{
    return decision->choice == PF_CHOICE_NAME ? 1.5 : 0;
}

static void add_branches(GArray *branches, const PfAttempt *attempt)
{
    double regret = pf_attempt_regret(attempt, attempt->n_given);
    for (guint i = attempt->n_given; i < attempt->decisions->len; i++) {
        const PfDecision *decision = &g_array_index(attempt->decisions, PfDecision, i);
        for (int option = 1; option < decision->n_options && decision->choice != PF_CHOICE_SENTENCE;
             option++) {
            Branch branch = {attempt, i, option,
                             regret + decision->options[0].log_probability -
                                 decision->options[option].log_probability};
            g_array_append_val(branches, branch);
        }
    }
}

/* Takes the most promising branch that could still beat @cost. One from a parent with fewer
 * faults has fewer left to mend. */
static gboolean take_branch(GArray *branches, double cost, Branch *taken)
{
    int best = -1;
    double best_rank = INFINITY;
    for (guint i = 0; i < branches->len; i++) {
        const Branch *branch = &g_array_index(branches, Branch, i);
        double rank =
            branch->regret +
            handicap(&g_array_index(branch->parent->decisions, PfDecision, branch->position)) +
            MIN(count_faults(branch->parent), 12) / 3 + (branch->parent->n_given > 0);
        if (branch->regret < cost && rank < best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    if (best < 0)
        return FALSE;
    *taken = g_array_index(branches, Branch, best);
    g_array_remove_index(branches, best);
    return TRUE;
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
        guint allowance =
            branch.parent ? RETRY_TOKENS - retried : FIRST_TOKENS + strlen(task->prompt) / 3;
        PfAttempt *attempt =
            pf_attempt_run(task, branch.parent, branch.position, branch.option, allowance);
        g_ptr_array_add(attempts, attempt);
        if (g_cancellable_set_error_if_cancelled(task->options->cancellable, error))
            return NULL;
        if (cost_of(attempt) < cost_of(attempts->pdata[best]))
            best = attempts->len - 1;
        retried += branch.parent ? attempt->decisions->len - attempt->n_given : 0;
        add_branches(branches, attempt);
    } while (count_faults(attempts->pdata[best]) > 0 && attempts->len < MAX_ATTEMPTS &&
             retried < RETRY_TOKENS &&
             take_branch(branches, cost_of(attempts->pdata[best]), &branch));

    return g_ptr_array_steal_index(attempts, best);
}

static PfAttempt *read_prompt(PfTask task, GError **error)
{
    g_autoptr(PfWriter) writer =
        pf_writer_new(task.model, task.shortened ? task.shortened->prompt : task.prompt, error);
    task.writer = writer;
    return writer ? search(&task, error) : NULL;
}

/* As cost_of(), but comparable between two forms of a prompt. */
static double unlikeliness(const PfAttempt *attempt)
{
    double cost = count_faults(attempt);
    for (guint i = 0; attempt->part && i < pf_part_plan(attempt->part)->steps->len; i++)
        cost -= log(pf_attempt_confidence(attempt, i));
    return cost;
}

PfAttempt *pf_search(const PfModel *model, const char *prompt, const PfGenerateOptions *options,
                     GError **error)
{
    g_autoptr(PfAttempt) first = read_prompt((PfTask){model, NULL, prompt, options}, error);
    if (!first)
        return NULL;
    g_autoptr(PfShortened) shortened =
        unlikeliness(first) > -log(PF_SURE) ? pf_shortened_new(prompt) : NULL;
    g_autoptr(PfAttempt) second =
        shortened ? read_prompt((PfTask){model, NULL, prompt, options, shortened}, NULL) : NULL;
    if (g_cancellable_set_error_if_cancelled(options->cancellable, error))
        return NULL;
    PfAttempt **best = second && unlikeliness(second) < unlikeliness(first) ? &second : &first;
    if ((*best)->part)
        return g_steal_pointer(best);
    g_set_error(error, PF_ERROR, PF_ERROR_MODEL,
                "the model found no plan that builds (%s); try giving the shape and its sizes in "
                "other words",
                pf_error_cause((*best)->failure));
    return NULL;
}
