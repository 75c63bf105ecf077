/* Says which view gives which size, so that each is given once and each side has one use. */
#include "engine/drawing/views.h"

#include "engine/drawing/callouts.h"
#include "engine/drawing/dimensions.h"
#include "engine/drawing/lines.h"
#include "engine/drawing/ordinates.h"

#define CIRCLES PF_ORDINATES_CIRCLES
#define AXES PF_ORDINATES_AXES
#define FLATS PF_ORDINATES_FLATS

/* The right view's left has the overall height, so the front gives the heights of its holes. */
static const struct {
    PfVec eye, right;
    gboolean overall[2];
    PfOrdinateKinds ordinates[2];
} duties[PF_N_VIEWS] = {
    [PF_VIEW_FRONT] = {{0, -1, 0}, {1, 0, 0}, {TRUE, FALSE}, {CIRCLES, CIRCLES | AXES | FLATS}},
    [PF_VIEW_TOP] = {{0, 0, 1}, {1, 0, 0}, {FALSE, FALSE}, {CIRCLES | FLATS, CIRCLES | FLATS}},
    [PF_VIEW_RIGHT] = {{1, 0, 0}, {0, 1, 0}, {TRUE, TRUE}, {CIRCLES, 0}},
};

static gboolean is_round(const PfView *view, const GArray *rounds)
{
    for (guint i = 0; i < rounds->len; i++) {
        const PfRound *round = &g_array_index(rounds, PfRound, i);
        if (round->outside && pf_view_aligns(view, round->axis, 2) &&
            pf_view_is_circle(view, round->ends[0], round->radius))
            return TRUE;
    }
    return FALSE;
}

PfViews *pf_views_new(const PfSubject *subject)
{
    PfViews *views = g_new0(PfViews, 1);
    views->rounds = pf_rounds_find(subject);
    views->unshown = g_ptr_array_new_with_free_func(g_free);
    views->picture =
        pf_view_new(subject, pf_vec_unit(pf_vec(1, -1, 1)), pf_vec_unit(pf_vec(1, 1, 0)));
    g_ptr_array_unref(pf_callouts_new(NULL, views->rounds, views->unshown));
    for (int i = 0; i < PF_N_VIEWS; i++) {
        PfView *view = &views->views[i];
        *view = pf_view_new(subject, duties[i].eye, duties[i].right);
        view->round = is_round(view, views->rounds);
        views->callouts[i] = pf_callouts_new(view, views->rounds, views->unshown);
    }
    for (int i = 0; i < PF_N_VIEWS; i++)
        for (int axis = 0; axis < 2; axis++)
            views->ordinates[i][axis] =
                pf_ordinates_new(&views->views[i], axis, duties[i].ordinates[axis], views->rounds);
    return views;
}

void pf_views_free(PfViews *views)
{
    for (int i = 0; i < PF_N_VIEWS; i++) {
        g_ptr_array_unref(views->callouts[i]);
        g_array_unref(views->ordinates[i][0]);
        g_array_unref(views->ordinates[i][1]);
    }
    g_array_unref(views->rounds);
    g_ptr_array_unref(views->unshown);
    g_free(views);
}

static gboolean is_diameter(const PfViews *views, const PfView *view, int axis)
{
    for (int i = 0; i < PF_N_VIEWS; i++)
        if (views->views[i].round && !pf_view_aligns(view, duties[i].eye, axis))
            return TRUE;
    return FALSE;
}

static void annotate(const PfViews *views, int which, PfPlotter *plotter)
{
    const PfView *view = &views->views[which];
    for (int axis = 0; axis < 2; axis++) {
        if (duties[which].overall[axis])
            pf_dimension_draw(view, axis, is_diameter(views, view, axis), plotter);
        pf_ordinates_draw(views->ordinates[which][axis], view, axis, plotter);
    }
    pf_callouts_draw(views->callouts[which], view, plotter);
}

PfBox pf_views_measure(const PfViews *views, int which, PfPlotter *plotter)
{
    const PfView *view = &views->views[which];
    plotter->inked = (PfBox){view->corner, pf_view_place(view, view->size)};
    annotate(views, which, plotter);
    return plotter->inked;
}

gboolean pf_views_draw(const PfViews *views, PfPlotter *plotter, GCancellable *cancellable,
                       GError **error)
{
    for (int i = 0; i <= PF_N_VIEWS; i++) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        const PfView *view = i < PF_N_VIEWS ? &views->views[i] : &views->picture;
        PfFrame to_paper = pf_view_to_paper(view);
        pf_lines_draw(view->subject, &to_paper, i == PF_N_VIEWS, plotter);
        if (i < PF_N_VIEWS) {
            pf_centres_draw(views->rounds, view, plotter);
            annotate(views, i, plotter);
        }
    }
    return TRUE;
}
