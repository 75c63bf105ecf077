/* Asks a worker for surveys, and for their comparison. */
#include "engine/metrics/compare.h"

#include "engine/import/import.h"

#define SAME_MEASURE 1e-6

const char *const pf_specimen_extensions[] = {".plan", ".step", ".stp", ".json", NULL};

static PfSpecimen *specimen_new(GVariant *survey, const char *const *doubts)
{
    PfSpecimen *specimen = g_new(PfSpecimen, 1);
    *specimen = (PfSpecimen){.doubts = g_strdupv((char **)doubts), .survey = g_variant_ref(survey)};
    g_autoptr(GVariant) measures = g_variant_get_child_value(survey, 0);
    pf_variant_get_struct(measures, &specimen->measures, sizeof specimen->measures);
    return specimen;
}

void pf_specimen_free(PfSpecimen *specimen)
{
    g_strfreev(specimen->doubts);
    g_variant_unref(specimen->survey);
    g_free(specimen);
}

PfSpecimen *pf_specimen_of_part(const PfPart *part, GError **error)
{
    g_auto(PfMessage) answer = {0};
    return pf_part_call(part, (PfCall){"survey", "measuring the part"}, &answer, error)
               ? specimen_new(answer.value, pf_part_doubts(part))
               : NULL;
}

static PfSpecimen *load(const char *path, PfWorker *worker, GError **error)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot : "", -1);
    if (!g_strv_contains(pf_specimen_extensions, extension)) {
        g_set_error_literal(error, PF_ERROR, PF_ERROR_FILE,
                            "only .plan, .step, .stp and DeepCAD .json files can be compared");
        return NULL;
    }
    if (g_str_has_prefix(extension, ".st")) {
        g_auto(PfMessage) answer = {0};
        PfCall call = {"survey-step", "reading the STEP file", g_variant_new_bytestring(path)};
        return pf_worker_call(worker, &call, &answer, error)
                   ? specimen_new(answer.value, (const char *[]){NULL})
                   : NULL;
    }
    g_autoptr(PfPart) part = pf_import_part(path, &(PfPartOptions){.worker = worker}, error);
    return part ? pf_specimen_of_part(part, error) : NULL;
}

PfSpecimen *pf_specimen_load(const char *path, PfWorker *worker, GError **error)
{
    PfSpecimen *specimen = load(path, worker, error);
    if (!specimen && error && (*error)->domain == PF_ERROR)
        g_prefix_error(error, "%s: ", path);
    return specimen;
}

void pf_comparison_clear(PfComparison *comparison)
{
    for (int side = 0; side < 2; side++)
        g_clear_pointer(&comparison->pictures[side], g_bytes_unref);
}

gboolean pf_compare(const PfSpecimen *part, const PfSpecimen *truth, PfCompareOptions options,
                    PfWorker *worker, PfComparison *comparison, GError **error)
{
    g_auto(PfMessage) answer = {0};
    PfCall call = {"compare", "comparing the part with its truth",
                   g_variant_new("(m@aaym@aaybbb)", part ? part->survey : NULL,
                                 truth ? truth->survey : NULL, options.align, options.draw,
                                 options.principal)};
    if (!pf_worker_call(worker, &call, &answer, error))
        return FALSE;
    pf_variant_get_struct(answer.value, &comparison->scores, sizeof comparison->scores);
    for (int side = 0; side < 2; side++)
        if (g_bytes_get_size(answer.blocks[side]))
            comparison->pictures[side] = g_steal_pointer(&answer.blocks[side]);
    return TRUE;
}

gboolean pf_measures_agree(const PfMeasures *part, const PfMeasures *truth, double tolerance)
{
    gboolean agree = fabs(part->volume / truth->volume - 1) <= tolerance &&
                     fabs(part->area / truth->area - 1) <= tolerance;
    for (int i = 0; i < 3; i++)
        agree &= fabs(part->gyration[i] / truth->gyration[i] - 1) <= tolerance;
    return agree;
}

gboolean pf_specimens_same(const PfSpecimen *a, const PfSpecimen *b, gboolean in_place)
{
    PfComparison comparison = {0};
    gboolean same = pf_measures_agree(&a->measures, &b->measures, SAME_MEASURE) &&
                    pf_compare(a, b, (PfCompareOptions){!in_place}, NULL, &comparison, NULL);
    for (PfScoreKind kind = PF_SCORE_VERTEX; kind <= PF_SCORE_FACE; kind++) {
        const PfScoreCount *count = &comparison.scores.counts[kind];
        same &= count->matched[0] == count->total[0] && count->matched[1] == count->total[1];
    }
    return same;
}
