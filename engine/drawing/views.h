/* The three views and the isometric, with all that is written round them. */
#pragma once

#include "engine/drawing/plotter.h"
#include "engine/drawing/view.h"

enum {
    PF_VIEW_FRONT,
    PF_VIEW_TOP,
    PF_VIEW_RIGHT,
    PF_N_VIEWS
};

/* Whoever lays out the sheet sets the scales and the corners. */
typedef struct {
    PfView views[PF_N_VIEWS], picture;
    GArray *rounds;
    GPtrArray *callouts[PF_N_VIEWS];
    GArray *ordinates[PF_N_VIEWS][2];
    GPtrArray *unshown; /* char *: the callouts that no view has */
} PfViews;

/* @subject must outlive the result. */
PfViews *pf_views_new(const PfSubject *subject);
void pf_views_free(PfViews *views);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfViews, pf_views_free)

/* The room that one view and its figures take. @plotter must have no Cairo context. */
PfBox pf_views_measure(const PfViews *views, int which, PfPlotter *plotter);
gboolean pf_views_draw(const PfViews *views, PfPlotter *plotter, GCancellable *cancellable,
                       GError **error);
