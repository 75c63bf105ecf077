/* Training pairs: a prompt, and a plan that the kernel has built. */
#pragma once

#include "engine/build/part.h"
#include "engine/dataset/recipe.h"

typedef struct {
    char *prompt;
    char *reply; /* for pf_plan_amend(), or "decline KIND" */
} PfFollowUp;

typedef struct {
    char *prompt;
    char *steps;        /* the plan without its header, or "decline KIND" */
    char *source;       /* the recipes' names */
    PfPart *part;       /* NULL if the request is declined */
    GArray *follow_ups; /* PfFollowUp, each on the result of those before it */
} PfPair;

/* Takes @prompt and @part. */
PfPair *pf_pair_new(char *prompt, const char *steps, const char *source, PfPart *part);
void pf_pair_free(PfPair *pair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPair, pf_pair_free)

/* Makes one attempt at a pair of any kind. Some attempts fail, and say why. */
PfPair *pf_pair_draw(const PfLibrary *library, GRand *rand, GError **error);

/* The same from a random sketch-and-extrude design, as `planform describe` words it. */
PfPair *pf_pair_from_design(GRand *rand, GError **error);

/* The same with a given recipe, in wording number @wording if each of those is a whole request. */
PfPair *pf_pair_try(const PfLibrary *library, const PfRecipe *recipe, guint wording, GRand *rand,
                    GError **error);
