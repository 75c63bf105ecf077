/* Scores a guess, and improves it by rounds of pairing edges and solving. */
#include "engine/picture/fit/fit.h"

#include "engine/picture/fit/contact.h"
#include "engine/picture/fit/shading.h"
#include "engine/picture/fit/solve.h"

#define FINE_SPACING 7.0 /* pixels */
#define COARSE_SPACING 14.0
#define UNSEEN 0.5     /* times the blur: a smaller step between two faces is none */
#define AREA_COST 0.03 /* pixels of edge that a pixel of wrong silhouette is worth */
#define SHADE_COST 0.012
/* What each of these must explain, in pixels of a drawn edge. */
#define SIZE_COST 4.0
#define STROKE_COST 1.0
#define ODD_STROKE_COST 9.0 /* more, for a slanted line, or an arc that is no quarter or half */
#define PRISM_COST 22.0
#define HIDDEN_COST 6.0
#define HOLLOW_COST 0.04 /* for each pixel of a hidden inside corner */
#define LOOSE_COST 150.0
#define THIN_COST 16.0 /* Any picture could be cut from foil, or scratched on a face. */
#define THIN 3.5       /* pixels */
#define FREE_VIEW_COST 60.0

void pf_fitter_init(PfFitter *fitter, PfEvidence *const *views, int n_views)
{
    *fitter = (PfFitter){.n_views = n_views};
    for (int i = 0; i < n_views; i++)
        pf_match_init(&fitter->matches[i], views[i]);
}

void pf_fitter_clear(PfFitter *fitter)
{
    for (int i = 0; i < fitter->n_views; i++)
        pf_match_clear(&fitter->matches[i]);
}

gboolean pf_lens_is_isometric(const PfLens *lens)
{
    return fabs(lens->elevation) == PF_ISOMETRIC_ELEVATION && lens->perspective == 0 &&
           fabs(cos(2 * lens->azimuth)) < 1e-12;
}

static double match_all(PfFitter *fitter, const PfBulk *bulk, const PfGuess *guess, double spacing)
{
    double cost = 0;
    for (int i = 0; i < fitter->n_views; i++) {
        PfMatch *match = &fitter->matches[i];
        pf_match_run(match, bulk, &guess->lenses[i], spacing);
        cost += pf_match_cost(match);
        fitter->work += 20 + match->pieces->len *
                                 (0.3 + 2e-4 * match->of_marks->len +
                                  0.02 * guess->prisms.n_strokes + 0.15 * guess->prisms.n_prisms);
    }
    return cost;
}

static double complexity(const PfFitter *fitter, const PfBulk *bulk, const PfGuess *guess)
{
    PfSizes sizes;
    pf_sizes_find(&sizes, &guess->prisms);
    double cost = LOOSE_COST * (pf_bulk_count_groups(bulk) - 1);
    double each = SIZE_COST * sizes.n_sizes + STROKE_COST * guess->prisms.n_strokes +
                  PRISM_COST * guess->prisms.n_prisms;
    for (int i = 0; i < guess->prisms.n_strokes; i++) {
        const PfStrokeCurve *curve = &bulk->curves[i];
        gboolean odd = curve->sweep != 0
                           ? fabs(sin(2 * curve->sweep)) > 1e-12
                           : curve->from.x != curve->to.x && curve->from.y != curve->to.y;
        each += odd ? ODD_STROKE_COST : 0;
    }
    for (int i = 0; i < guess->prisms.n_prisms; i++) {
        PfVec span = pf_vec_sub(bulk->boxes[i].max, bulk->boxes[i].min);
        double thickness = MIN(MIN(span.x, span.y), span.z) * guess->lenses[0].scale;
        cost += THIN_COST * (2 + guess->prisms.prisms[i].count) * MAX(0, 1 - thickness / THIN);
    }
    for (int i = 0; i < fitter->n_views; i++) {
        const PfEvidence *evidence = fitter->matches[i].evidence;
        cost += each * (evidence->outlined ? 1 : 1.8) / sqrt(fitter->n_views);
        cost +=
            evidence->cutout.plain && !pf_lens_is_isometric(&guess->lenses[i]) ? FREE_VIEW_COST : 0;
    }
    return cost;
}

int pf_fit_count_hidden(const PfFitter *fitter, const PfPrisms *prisms)
{
    PfSizes sizes;
    pf_sizes_find(&sizes, prisms);
    gboolean shown[PF_N_SLOTS] = {0};
    for (const PfMatch *match = fitter->matches; match < fitter->matches + fitter->n_views; match++)
        for (guint i = 0; i < 2 * match->pieces->len; i++) {
            const PfWirePiece *piece = &g_array_index(match->pieces, PfWirePiece, i / 2);
            const PfPatch *side = &piece->sides[i % 2];
            for (int k = 0; !piece->faint && k < side->n_slots; k++)
                if (sizes.of_slot[side->slots[k]] >= 0 && fabsf(side->rates[k]) > 0.01F)
                    shown[sizes.of_slot[side->slots[k]]] = TRUE;
        }
    int hidden = 0;
    for (int i = 0; i < sizes.n_sizes; i++)
        hidden += !shown[i];
    return hidden;
}

void pf_fit_score(PfFitter *fitter, PfGuess *guess)
{
    PfBulk bulk;
    pf_bulk_init(&bulk, &guess->prisms);
    guess->cost = match_all(fitter, &bulk, guess, FINE_SPACING) + complexity(fitter, &bulk, guess);
    for (int i = 0; i < fitter->n_views; i++) {
        const PfEvidence *evidence = fitter->matches[i].evidence;
        PfShading shading = pf_shading_compare(&bulk, &guess->lenses[i], evidence);
        guess->cost += AREA_COST * shading.uncovered + SHADE_COST * shading.misshaded;
        fitter->work += shading.n_rays * (0.1 + 0.005 * guess->prisms.n_strokes);
    }
    double hidden_corners = INFINITY;
    for (int i = 0; i < fitter->n_views; i++)
        hidden_corners = MIN(hidden_corners, fitter->matches[i].hidden_corners);
    guess->cost += HOLLOW_COST * hidden_corners;
    guess->cost += HIDDEN_COST * pf_fit_count_hidden(fitter, &guess->prisms);
    if (!pf_bulk_is_sound(&bulk) || pf_bulk_has_idle_prism(&bulk) || isnan(guess->cost))
        guess->cost = INFINITY;
}

double pf_fit_glance(PfFitter *fitter, const PfGuess *guess)
{
    PfBulk bulk;
    pf_bulk_init(&bulk, &guess->prisms);
    return pf_bulk_is_sound(&bulk) && !pf_bulk_has_idle_prism(&bulk)
               ? match_all(fitter, &bulk, guess, COARSE_SPACING) + complexity(fitter, &bulk, guess)
               : INFINITY;
}

void pf_fit_frame(PfFitter *fitter, PfGuess *guess, int view)
{
    PfMatch *match = &fitter->matches[view];
    PfLens *lens = &guess->lenses[view];
    PfBulk bulk;
    pf_bulk_init(&bulk, &guess->prisms);
    lens->scale = match->evidence->lines->side;
    lens->x = lens->y = 0;
    pf_wire_find(&bulk, lens, FINE_SPACING, match->pieces);
    PfBox own = pf_box_empty(), meant = match->evidence->bounds;
    for (guint i = 0; i < match->pieces->len; i++) {
        const PfWirePiece *piece = &g_array_index(match->pieces, PfWirePiece, i);
        own = pf_box_add(own, pf_vec(piece->x, piece->y, 0));
    }
    if (match->pieces->len < 3)
        return;
    double factor = pf_box_diagonal(meant) / pf_box_diagonal(own);
    PfVec origin =
        pf_vec_along(pf_vec_middle(meant.min, meant.max), pf_vec_middle(own.min, own.max), -factor);
    lens->scale *= factor;
    lens->x = origin.x;
    lens->y = origin.y;
}

void pf_fit_refine(PfFitter *fitter, PfGuess *guess, double reach, int rounds)
{
    PfGuess trial = *guess;
    PfSizes sizes;
    pf_sizes_find(&sizes, &guess->prisms);
    double least = INFINITY, last_reach = 1.5 * fitter->matches[0].evidence->blur;
    for (int round = 0; round <= rounds; round++) {
        PfBulk bulk;
        pf_bulk_init(&bulk, &trial.prisms);
        gboolean coarse = round < rounds / 2 - 1;
        double cost = match_all(fitter, &bulk, &trial, coarse ? COARSE_SPACING : FINE_SPACING);
        if (cost < least && pf_bulk_is_sound(&bulk)) {
            least = coarse ? INFINITY : cost;
            *guess = trial;
        }
        double now = reach * pow(last_reach / reach, MIN(1, round / (rounds - 1.5)));
        if (round == rounds || !pf_solve(fitter, &trial, &sizes, now))
            break;
    }
    pf_prisms_tie(&guess->prisms,
                  UNSEEN * fitter->matches[0].evidence->blur / guess->lenses[0].scale, 0);
    pf_fit_score(fitter, guess);
}
