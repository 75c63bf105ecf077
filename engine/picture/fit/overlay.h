/* Shows a fit over its pictures. */
#pragma once

#include "engine/picture/fit/fit.h"

/* Returns the pictures side by side, with the edges of the guess last scored: green where the
 * picture has them, and red where it does not. Edges of the picture that the guess lacks are
 * dotted in orange. */
PfPhoto *pf_overlay_draw(const PfFitter *fitter);
