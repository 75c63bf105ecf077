/* Follows up the places where the model hesitated. */
#include "engine/generate/confirm.h"

#include "engine/metrics/compare.h"

#define MAX_PROBES 8
/* A probe may be this many symbols longer than the rest of the attempt. */
#define SLACK 40
/* Less likely choices are not worth a probe. */
#define LEAST_PROBABILITY 0.02
/* Most names are a toss-up between synonyms, so only a close rival is. */
#define LEAST_NAME_PROBABILITY 0.15

typedef struct {
    guint position;
    int option;
    double probability;
} Probe;

static int compare_probes(gconstpointer a, gconstpointer b)
{
    double difference = ((const Probe *)b)->probability - ((const Probe *)a)->probability;
    return (difference > 0) - (difference < 0);
}

/* The likeliest first. */
static GArray *list_probes(const PfAttempt *attempt, gboolean (*wanted)(const PfDecision *),
                           double least)
{
    GArray *probes = g_array_new(FALSE, FALSE, sizeof(Probe));
    for (guint i = 0; i < attempt->decisions->len; i++) {
        const PfDecision *decision = &g_array_index(attempt->decisions, PfDecision, i);
        for (int option = 0; option < decision->n_options && wanted(decision); option++) {
            Probe probe = {i, option, expf(decision->options[option].log_probability)};
            if (option != decision->taken && probe.probability >= least)
                g_array_append_val(probes, probe);
        }
    }
    g_array_sort(probes, compare_probes);
    return probes;
}

/* A new part may be turned, but a change has to fit the part that it is made to. *@known is of the
 * first part, or NULL until it is needed. */
static gboolean are_alike(const PfTask *task, const PfPart *first, PfSpecimen **known,
                          const PfPart *second)
{
    *known = *known ? *known : pf_specimen_of_part(first, NULL);
    g_autoptr(PfSpecimen) other = *known ? pf_specimen_of_part(second, NULL) : NULL;
    return other && pf_specimens_same(other, *known, task->options->from != NULL);
}

static PfAttempt *follow(const PfTask *task, const PfAttempt *attempt, const Probe *probe)
{
    return pf_attempt_run(task, attempt, probe->position, probe->option,
                          attempt->decisions->len - probe->position + SLACK);
}

static void find_allies(const PfTask *task, PfAttempt *attempt, PfSpecimen **known)
{
    g_autoptr(GArray) probes = list_probes(attempt, pf_decision_counts, LEAST_PROBABILITY);
    for (guint i = 0; i < MIN(probes->len, MAX_PROBES); i++) {
        const Probe *probe = &g_array_index(probes, Probe, i);
        PfDecision *decision = &g_array_index(attempt->decisions, PfDecision, probe->position);
        if (pf_attempt_confidence(attempt, decision->step) >= PF_SURE)
            continue;
        g_autoptr(PfAttempt) other = follow(task, attempt, probe);
        if (other->audit && are_alike(task, attempt->script->part, known, other->script->part)) {
            decision->allies += probe->probability;
            continue;
        }
        g_ptr_array_add(task->others, g_steal_pointer(&other));
        if (probe->probability > 1 - PF_SURE)
            return; /* The part is in doubt, whatever the rest would show. */
    }
}

/* The first step is left out, since a probe from there writes the whole plan again. */
static gboolean names_a_step(const PfDecision *decision)
{
    return decision->step && decision->choice <= PF_CHOICE_STEP_NAME &&
           !pf_decision_counts(decision);
}

static gboolean is_faultless(const PfAttempt *attempt)
{
    const PfAudit *audit = attempt->audit;
    return audit && !audit->unused->len && !audit->assumed->len && !audit->idle->len;
}

static gboolean is_sure(const PfAttempt *attempt)
{
    for (guint step = 0; step <= attempt->script->grammar.settled->steps->len; step++)
        if (pf_attempt_confidence(attempt, step) < PF_SURE)
            return FALSE;
    return TRUE;
}

/* Commands follow a step's name and sentence with confidence, so the real choice may be made there.
 * Only a reading that passes the checks is a rival. */
static void find_rivals(const PfTask *task, PfAttempt *attempt, PfSpecimen **known)
{
    g_autoptr(GArray) probes = list_probes(attempt, names_a_step, LEAST_NAME_PROBABILITY);
    for (guint i = 0; i < MIN(probes->len, MAX_PROBES) && is_sure(attempt); i++) {
        const Probe *probe = &g_array_index(probes, Probe, i);
        g_autoptr(PfAttempt) other = follow(task, attempt, probe);
        if (!is_faultless(other) ||
            are_alike(task, attempt->script->part, known, other->script->part))
            continue;
        g_array_index(attempt->decisions, PfDecision, probe->position).rivals += probe->probability;
        g_ptr_array_add(task->others, g_steal_pointer(&other));
    }
}

void pf_confirm(const PfTask *task, PfAttempt *attempt)
{
    g_autoptr(PfSpecimen) known = NULL;
    find_allies(task, attempt, &known);
    find_rivals(task, attempt, &known);
}
