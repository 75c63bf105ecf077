/* Follows up the places where the model hesitated. */
#include "engine/generate/confirm.h"

#include "engine/metrics/compare.h"

#define MAX_PROBES 8
/* A probe may be this many symbols longer than the rest of the attempt. */
#define SLACK 40
/* Less likely choices are not worth a probe. */
#define LEAST_PROBABILITY 0.02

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
static GArray *list_probes(const PfAttempt *attempt)
{
    GArray *probes = g_array_new(FALSE, FALSE, sizeof(Probe));
    for (guint i = 0; i < attempt->decisions->len; i++) {
        const PfDecision *decision = &g_array_index(attempt->decisions, PfDecision, i);
        for (int option = 0; option < decision->n_options && pf_decision_counts(decision);
             option++) {
            Probe probe = {i, option, expf(decision->options[option].log_probability)};
            if (option != decision->taken && probe.probability >= LEAST_PROBABILITY)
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

void pf_confirm(const PfTask *task, PfAttempt *attempt)
{
    g_autoptr(GArray) probes = list_probes(attempt);
    g_autoptr(PfSpecimen) known = NULL;
    for (guint i = 0; i < MIN(probes->len, MAX_PROBES); i++) {
        const Probe *probe = &g_array_index(probes, Probe, i);
        PfDecision *decision = &g_array_index(attempt->decisions, PfDecision, probe->position);
        if (pf_attempt_confidence(attempt, decision->step) >= PF_SURE)
            continue;
        g_autoptr(PfAttempt) other =
            pf_attempt_run(task, attempt, probe->position, probe->option,
                           attempt->decisions->len - probe->position + SLACK);
        if (other->audit && are_alike(task, attempt->script->part, &known, other->script->part)) {
            decision->allies += probe->probability;
            continue;
        }
        g_ptr_array_add(task->others, g_steal_pointer(&other));
        if (probe->probability > 1 - PF_SURE)
            return; /* The part is in doubt, whatever the rest would show. */
    }
}
