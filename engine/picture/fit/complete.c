/* Tries a circle in each empty place of a pattern. */
#include "engine/picture/fit/complete.h"

#include "engine/picture/circles.h"

#define PLACE_ERROR 2.0 /* times a picture's blur */
#define MOST_HARM 4.0   /* pixels of edge, by which sampling alone may change a match */

static double edge_cost(PfFitter *fitter, PfGuess *guess)
{
    pf_fit_score(fitter, guess);
    double cost = isfinite(guess->cost) ? 0 : INFINITY;
    for (int view = 0; view < fitter->n_views; view++)
        cost += pf_match_cost(&fitter->matches[view]);
    return cost;
}

/* Whether both places have material, or none, in the prism and past each of its ends. A hole under
 * a boss would be out of sight too. */
static gboolean are_alike(const PfPrisms *prisms, int index, PfVec a, PfVec b, double margin)
{
    const PfPrism *prism = &prisms->prisms[index];
    const double levels[] = {prism->from - margin, (prism->from + prism->to) / 2,
                             prism->to + margin};
    PfBulk bulk;
    pf_bulk_init(&bulk, prisms);
    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++)
        if (pf_bulk_contains(&bulk, pf_prism_point(prism->axis, a.x, a.y, levels[i])) !=
            pf_bulk_contains(&bulk, pf_prism_point(prism->axis, b.x, b.y, levels[i])))
            return FALSE;
    return TRUE;
}

static int complete(PfFitter *fitter, PfGuess *guess, const PfCircles *circles, double tolerance)
{
    g_autoptr(GArray) gaps = pf_circles_list_gaps(&guess->prisms, circles, tolerance);
    PfStroke circle = guess->prisms.strokes[circles->strokes[0]];
    PfVec model = pf_vec(circle.x, circle.y, 0);
    const PfPrism *prism = &guess->prisms.prisms[circles->prism];
    int added = 0;
    for (guint i = 0; i < gaps->len; i++) {
        PfVec gap = g_array_index(gaps, PfVec, i);
        PfGuess fuller = *guess;
        int end = prism->first + prism->count;
        circle.x = gap.x;
        circle.y = gap.y;
        if (!pf_prisms_splice(&fuller.prisms, circles->prism, end, end, &circle, 1) ||
            !are_alike(&fuller.prisms, circles->prism, model, gap, tolerance))
            continue;
        double harm = edge_cost(fitter, &fuller) - edge_cost(fitter, guess);
        if (harm < MOST_HARM) {
            *guess = fuller;
            added += harm > -MOST_HARM;
        }
    }
    return added;
}

int pf_fit_complete(PfFitter *fitter, PfGuess *guess)
{
    double tolerance = PLACE_ERROR * fitter->matches[0].evidence->blur / guess->lenses[0].scale;
    g_autoptr(GArray) list = pf_circles_list(&guess->prisms, tolerance / 2);
    int added = 0;
    /* A new circle moves the strokes of later prisms. */
    for (guint i = list->len; i-- > 0;)
        added += complete(fitter, guess, &g_array_index(list, PfCircles, i), tolerance);
    return added;
}
