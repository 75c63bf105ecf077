/* Surveys solids and scores one against another, in the worker. */
#include "engine/metrics/answers.h"

#include "engine/metrics/align.h"
#include "engine/metrics/chamfer.h"
#include "engine/metrics/match.h"
#include "engine/metrics/overlap.h"
#include "engine/metrics/picture.h"
#include "engine/metrics/principal.h"
#include "engine/metrics/sketches.h"
#include "engine/worker/step-file.h"

/* Pointer-CAD v2's tolerance is this part of the shortest side of the truth's box. */
#define TOLERANCE_SHARE 1e-3

GVariant *pf_answer_survey(const PfRequest *request, GError **error)
{
    g_autoptr(PfSurvey) survey = pf_survey_of_build(request->build, error);
    return survey ? pf_survey_pack(survey) : NULL;
}

GVariant *pf_answer_survey_step(const PfRequest *request, GError **error)
{
    g_autoptr(PfShape) shape =
        pf_step_file_read(g_variant_get_bytestring(request->arguments), error);
    g_autoptr(PfSurvey) survey = shape ? pf_survey_of_shape(shape, error) : NULL;
    return survey ? pf_survey_pack(survey) : NULL;
}

/* Counts the elements of the @solids, of which one may be NULL, and draws them in @pictures unless
 * that is NULL. */
static void match_elements(PfSurvey *const solids[2], PfScores *scores, GBytes **pictures)
{
    PfMatcher *matchers[2] = {0};
    PfBox box = pf_box_empty();
    for (int side = 0; side < 2; side++) {
        matchers[side] = solids[side] ? pf_matcher_new(solids[side], scores->tolerance) : NULL;
        box = solids[side] ? pf_box_union(box, solids[side]->box) : box;
    }
    for (int side = 0; side < 2; side++) {
        if (!solids[side])
            continue;
        g_autofree gboolean *found =
            pf_matcher_count(matchers[side], matchers[!side], side, scores->counts);
        if (pictures)
            pictures[side] = pf_picture_draw(solids[side], box, solids[!side] ? found : NULL);
    }
    for (int side = 0; side < 2; side++)
        g_clear_pointer(&matchers[side], pf_matcher_free);
}

GVariant *pf_answer_compare(const PfRequest *request, GError **error)
{
    g_autoptr(GVariant) packed_part = NULL;
    g_autoptr(GVariant) packed_truth = NULL;
    gboolean align, draw, principal;
    g_variant_get(request->arguments, "(m@aaym@aaybbb)", &packed_part, &packed_truth, &align, &draw,
                  &principal);
    g_autoptr(PfSurvey) part = packed_part ? pf_survey_unpack(packed_part) : NULL;
    g_autoptr(PfSurvey) truth = packed_truth ? pf_survey_unpack(packed_truth) : NULL;
    PfScores scores = {.valid = part != NULL, .pose = pf_frame_at((PfVec){0})};
    if (truth) {
        const double *size = truth->measures.size;
        scores.tolerance = TOLERANCE_SHARE * fmin(size[0], fmin(size[1], size[2]));
    }
    if (part && truth) {
        if (align) {
            scores.pose = pf_align(part, truth, scores.tolerance);
            pf_survey_move(part, &scores.pose);
        }
        scores.chamfer = pf_chamfer_distance(part, truth);
        scores.iou = pf_overlap_iou(part, truth);
        scores.principal_iou = principal ? pf_principal_iou(part, truth) : 0;
        pf_sketches_count(part, truth, scores.counts);
    }
    match_elements((PfSurvey *[]){part, truth}, &scores, draw ? request->blocks : NULL);
    return pf_variant_new_struct(&scores, sizeof scores);
}
