/* Completes patterns of holes and pins where the part itself hides some of them. */
#pragma once

#include "engine/picture/fit/fit.h"

/* Adds each circle that a ring or a grid lacks, unless a picture shows that it is not there.
 * Returns how many of them no picture shows. */
int pf_fit_complete(PfFitter *fitter, PfGuess *guess);
