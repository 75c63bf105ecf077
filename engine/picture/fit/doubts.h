/* What a designer should be told about a fitted part. */
#pragma once

#include "engine/picture/fit/fit.h"

/* The least agreement of any picture with the guess that was last scored. */
double pf_fit_agreement(const PfFitter *fitter);

/* Returns sentences about @guess, which was the last to be scored. @added is from
 * pf_fit_complete(). */
GPtrArray *pf_fit_doubts(const PfFitter *fitter, const PfGuess *guess, int added);
