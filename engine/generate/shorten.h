/* A prompt with its long decimals swapped for short numbers of about the same proportions.
 *
 * Each digit is a token, so "0.248985" keeps a size far from the words that name it. Where the
 * model is unsure, it often does better on the short form. The true numbers go back into the plan
 * before anything is built. */
#pragma once

#include "engine/plan/plan.h"

typedef struct {
    char *prompt;
    GHashTable *originals; /* a short number's text, to the one that it stands for */
} PfShortened;

/* Returns NULL if @prompt has no long decimals, or has lengths in a unit other than mm. */
PfShortened *pf_shortened_new(const char *prompt);
void pf_shortened_free(PfShortened *shortened);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfShortened, pf_shortened_free)

/* Returns @plan, written for the short prompt, with the true numbers. */
PfPlan *pf_shortened_restore(const PfShortened *shortened, const PfPlan *plan, GError **error);
