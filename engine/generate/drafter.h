/* Guesses the next symbols, so that one pass of the network can confirm several. A guess is kept
 * only where the network chooses the same symbol, so it never changes the result. */
#pragma once

#include "engine/generate/script.h"

typedef struct PfDrafter PfDrafter;

/* @sample holds the symbols of typical replies. */
PfDrafter *pf_drafter_new(const PfSymbol *sample, guint length);
void pf_drafter_free(PfDrafter *drafter);

/* Forgets the last request and its replies. */
void pf_drafter_begin(PfDrafter *drafter, const char *prompt);
/* A later attempt usually comes back to what an earlier one wrote. */
void pf_drafter_remember(PfDrafter *drafter, const PfScript *reply);

/* Returns @script with up to @most guesses after it, none of which needs a build. */
PfScript *pf_drafter_extend(const PfDrafter *drafter, PfScript *script, int most);
