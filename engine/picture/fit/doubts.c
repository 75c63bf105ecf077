/* Looks for what the pictures contradict, hide, or show too small to measure. */
#include "engine/picture/fit/doubts.h"

#define GOOD_FIT 0.97
#define FEATURE_REACH 12.0  /* pixels */
#define FEATURE_LENGTH 16.0 /* of edge within that reach, which is no longer noise */
#define LEAST_MEASURED 5.0  /* times a picture's blur */

double pf_fit_agreement(const PfFitter *fitter)
{
    double least = 1;
    for (int view = 0; view < fitter->n_views; view++)
        least = MIN(least, pf_match_agreement(&fitter->matches[view]));
    return least;
}

/* A line where flush faces join may as well be a small chamfer's. */
static gboolean is_shown(const PfMatch *match, PfNearest nearest)
{
    if (!pf_match_is_met(match, nearest))
        return FALSE;
    const PfWirePiece *piece = &g_array_index(match->pieces, PfWirePiece, nearest.index);
    return !piece->faint || !piece->sides[1].n_slots;
}

/* A small hole that was missed hardly lowers the agreement. */
static gboolean lacks_a_feature(const PfMatch *match)
{
    g_autoptr(GArray) missed = g_array_new(FALSE, FALSE, sizeof(PfMark));
    for (guint i = 0; i < match->of_marks->len; i++)
        if (!is_shown(match, g_array_index(match->of_marks, PfNearest, i)))
            g_array_append_val(missed, g_array_index(match->evidence->marks, PfMark, i));
    for (guint i = 0; i < missed->len; i++) {
        const PfMark *mark = &g_array_index(missed, PfMark, i);
        double length = 0;
        for (guint k = 0; k < missed->len; k++) {
            const PfMark *other = &g_array_index(missed, PfMark, k);
            if (hypot((double)other->x - mark->x, (double)other->y - mark->y) < FEATURE_REACH)
                length += other->length * MIN(other->weight, 1);
        }
        if (length > FEATURE_LENGTH)
            return TRUE;
    }
    return FALSE;
}

/* Its depth, half its profile's width, or the wall between its outline and a hole. */
static double least_size(const PfPrisms *prisms, const PfPrism *prism)
{
    int end = prism->first + prism->count;
    PfBox all = pf_prisms_stroke_bounds(prisms, prism->first, end);
    PfVec span = pf_vec_sub(all.max, all.min);
    double least = MIN(prism->to - prism->from, MIN(span.x, span.y) / 2);
    for (int first = prism->first; first < end; first = pf_prisms_loop_end(prisms, first)) {
        PfBox own = pf_prisms_stroke_bounds(prisms, first, pf_prisms_loop_end(prisms, first));
        PfVec low = pf_vec_sub(own.min, all.min), high = pf_vec_sub(all.max, own.max);
        double wall = MIN(MIN(low.x, low.y), MIN(high.x, high.y));
        least = wall > 0 ? MIN(least, wall) : least;
    }
    return least;
}

static gboolean is_too_thin(const PfFitter *fitter, const PfGuess *guess)
{
    double thinnest = INFINITY, least = INFINITY;
    for (int i = 0; i < guess->prisms.n_prisms; i++)
        thinnest = MIN(thinnest, least_size(&guess->prisms, &guess->prisms.prisms[i]));
    for (int view = 0; view < fitter->n_views; view++)
        least = MIN(least, LEAST_MEASURED * fitter->matches[view].evidence->blur /
                               guess->lenses[view].scale);
    return thinnest < least;
}

/* In a photograph, an unknown lens and soft edges let quite different sizes fit as well. */
static gboolean has_a_cad_view(const PfFitter *fitter, const PfGuess *guess)
{
    for (int view = 0; view < fitter->n_views; view++)
        if (fitter->matches[view].evidence->outlined || pf_lens_is_isometric(&guess->lenses[view]))
            return TRUE;
    return FALSE;
}

GPtrArray *pf_fit_doubts(const PfFitter *fitter, const PfGuess *guess, int added)
{
    GPtrArray *doubts = g_ptr_array_new_with_free_func(g_free);
    double fit = pf_fit_agreement(fitter);
    if (fit < GOOD_FIT)
        g_ptr_array_add(
            doubts, g_strdup_printf("The part fits the pictures poorly: %d%% of their edges agree.",
                                    (int)(100 * fit)));
    for (int view = 0; view < fitter->n_views; view++) {
        if (fit >= GOOD_FIT && lacks_a_feature(&fitter->matches[view]))
            g_ptr_array_add(
                doubts, g_strdup_printf("Picture %d shows edges that the part lacks.", view + 1));
        if (fitter->matches[view].evidence->cutout.cut_off)
            g_ptr_array_add(doubts,
                            g_strdup_printf("The part runs off the edge of picture %d.", view + 1));
    }
    if (added)
        g_ptr_array_add(
            doubts,
            g_strdup_printf(
                "Out of sight, so added to complete a pattern: %d of the holes or pins.", added));
    int hidden = pf_fit_count_hidden(fitter, &guess->prisms) - 2 * added; /* less their places */
    if (hidden > 0)
        g_ptr_array_add(doubts,
                        g_strdup_printf("Hidden in the pictures, so guessed: %d of the part's "
                                        "sizes. A picture from another side may show them.",
                                        hidden));
    if (is_too_thin(fitter, guess))
        g_ptr_array_add(
            doubts,
            g_strdup("A thickness is only a few pixels in the pictures; measure it on the part."));
    if (!has_a_cad_view(fitter, guess))
        g_ptr_array_add(doubts, g_strdup("Sizes read from a photograph can be out by a tenth or "
                                         "more; measure them on the part."));
    return doubts;
}
