/* Training pairs: a prompt, and a plan that the kernel has built. */
#pragma once

#include "engine/build/part.h"
#include "engine/dataset/recipe.h"

typedef struct {
    char *prompt;
    char *steps;  /* the plan without its header, as the model writes it */
    char *source; /* the recipes' names */
    PfPart *part;
} PfPair;

void pf_pair_free(PfPair *pair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPair, pf_pair_free)

/* Makes one attempt at a pair, free or composed. Some attempts fail, and say why. */
PfPair *pf_pair_draw(const PfLibrary *library, GRand *rand, GError **error);

/* The same with a given part, base or feature, in wording number @wording if it is a part. */
PfPair *pf_pair_try(const PfLibrary *library, const PfRecipe *recipe, guint wording, GRand *rand,
                    GError **error);
