/* Finds how many digits a description needs. */
#include "engine/dataset/describe.h"

#include "engine/metrics/compare.h"

/* The last place, as a part of the smallest extent. A corner adds up two or three errors of half of
 * it, and has to stay within 0.001. */
#define LAST_PLACE 1e-3
#define MOST_DECIMALS 7

static gboolean rebuilds(const PfTelling *telling, const PfSpecimen *truth)
{
    g_autofree char *text = g_strconcat(PF_PLAN_HEADER, telling->steps, NULL);
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, NULL);
    g_autoptr(PfPart) part = plan ? pf_part_build(plan, NULL, NULL) : NULL;
    g_autoptr(PfSpecimen) specimen = part ? pf_specimen_of_part(part, NULL) : NULL;
    PfComparison comparison = {0};
    gboolean same =
        specimen && pf_compare(specimen, truth, (PfCompareOptions){0}, NULL, &comparison, NULL);
    for (int kind = PF_SCORE_VERTEX; kind <= PF_SCORE_FACE; kind++) {
        const PfScoreCount *count = &comparison.scores.counts[kind];
        same = same && memcmp(count->matched, count->total, sizeof count->total) == 0;
    }
    pf_comparison_clear(&comparison);
    return same;
}

PfTelling *pf_describe(const PfPart *part, gboolean *faithful, GError **error)
{
    PfMeasures measures;
    if (!pf_part_measure(part, &measures, NULL, error))
        return NULL;
    double least = fmin(measures.size[0], fmin(measures.size[1], measures.size[2]));
    int fewest = CLAMP((int)ceil(-log10(LAST_PLACE * least)), 0, MOST_DECIMALS);
    g_autoptr(PfTelling) shortest = pf_retell(pf_part_plan(part), fewest, error);
    if (!shortest || !faithful)
        return g_steal_pointer(&shortest);
    g_autoptr(PfSpecimen) truth = pf_specimen_of_part(part, error);
    if (!truth)
        return NULL;
    *faithful = TRUE;
    for (int decimals = fewest; decimals <= MOST_DECIMALS; decimals++) {
        g_autoptr(PfTelling) telling = pf_retell(pf_part_plan(part), decimals, NULL);
        if (rebuilds(telling, truth))
            return g_steal_pointer(&telling);
    }
    *faithful = FALSE;
    return g_steal_pointer(&shortest);
}
