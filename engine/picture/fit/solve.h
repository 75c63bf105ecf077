/* One damped Gauss-Newton step on a guess's sizes and lenses. */
#pragma once

#include "engine/picture/fit/fit.h"

/* The fitter's matches must be with @guess, whose sizes are @sizes; both are moved. Pairs that are
 * much more than @reach pixels apart count little. Returns FALSE if there is no step to take. */
gboolean pf_solve(PfFitter *fitter, PfGuess *guess, PfSizes *sizes, double reach);
