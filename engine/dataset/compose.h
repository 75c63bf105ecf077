/* Chooses what goes into an assembly. */
#pragma once

#include "engine/build/part.h"
#include "engine/dataset/assembly.h"

/* Starts from a part or base, in a style that suits it. @unit and @wording may be NULL. */
PfAssembly *pf_compose_begin(const PfLibrary *library, GRand *rand, const PfRecipe *first,
                             const char *unit, const char *wording, GError **error);
/* Gives places to a part that offers none, if it is a plain block or cylinder with only cuts. */
void pf_compose_infer_places(PfAssembly *assembly);
/* Whether @feature could be the next on the PfAssembly @data. */
gboolean pf_compose_suits(const PfRecipe *feature, gconstpointer data);
/* Adds up to @count features, as far as there is room. */
void pf_compose_features(PfAssembly *assembly, guint count);
/* A base with @feature on it, by way of another feature if no base offers it a place. */
PfAssembly *pf_compose_up_to(const PfLibrary *library, GRand *rand, const PfRecipe *feature,
                             GError **error);

/* Builds a plan, and fails unless it is in one piece with every parameter used. */
PfPart *pf_verify_plan(PfPlan *plan, GError **error);
/* The same for steps with no header. */
PfPart *pf_verify_steps(const char *steps, GError **error);
