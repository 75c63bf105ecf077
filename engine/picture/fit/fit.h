/* Render and compare: scores a guess at a part against its pictures, and moves it onto them. */
#pragma once

#include "engine/picture/fit/match.h"

enum {
    PF_MAX_PICTURES = 4
};

typedef struct {
    PfPrisms prisms;
    PfLens lenses[PF_MAX_PICTURES];
    double
        cost; /* pixels of edge that disagree, and more for each size; infinite if it is unsound */
} PfGuess;

/* Working memory, for one thread. */
typedef struct {
    PfMatch matches[PF_MAX_PICTURES];
    int n_views;
    double work; /* done so far, in units of roughly a microsecond that do not depend on a clock */
} PfFitter;

void pf_fitter_init(PfFitter *fitter, PfEvidence *const *views, int n_views);
void pf_fitter_clear(PfFitter *fitter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfFitter, pf_fitter_clear)

/* Whether @lens is a CAD program's isometric view. Fitting does not turn such a lens. */
gboolean pf_lens_is_isometric(const PfLens *lens);

/* Sets the cost, and leaves the matches with @guess. */
void pf_fit_score(PfFitter *fitter, PfGuess *guess);
/* How many sizes no edge that a picture shows depends on. */
int pf_fit_count_hidden(const PfFitter *fitter, const PfPrisms *prisms);
/* A cheaper cost, which compares only with others of its kind. */
double pf_fit_glance(PfFitter *fitter, const PfGuess *guess);
/* Scales and moves one lens, so that the part's bounds are the picture's. */
void pf_fit_frame(PfFitter *fitter, PfGuess *guess, int view);
/* Moves the lenses and the sizes, drawing in edges from up to about @reach pixels, and scores. */
void pf_fit_refine(PfFitter *fitter, PfGuess *guess, double reach, int rounds);
