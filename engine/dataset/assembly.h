/* A part being put together from recipes: its plan, and the places that features can go on. */
#pragma once

#include "engine/dataset/scope.h"

typedef struct {
    PfDraft draft;
    GString *plan;
    GPtrArray *pieces; /* PfPiece, in the plan's order */
    GPtrArray *places;
    const struct PfPlace *only; /* where the next feature must go, or NULL */
    gboolean pointing;          /* the next feature's face is selected, and so is not named */
} PfAssembly;

typedef struct {
    const PfRecipe *recipe;
    PfScope *scope;
    char *steps;
    struct PfPlace *place; /* where a feature went */
} PfPiece;

PfAssembly *pf_assembly_new(const PfLibrary *library, GRand *rand, PfStyle style);
void pf_assembly_free(PfAssembly *assembly);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfAssembly, pf_assembly_free)

/* "mm" or "in" if the recipe works only in that unit, and otherwise NULL. */
const char *pf_recipe_unit(const PfRecipe *recipe);
/* Whether @host offers a kind of place that @feature goes on. */
gboolean pf_recipe_hosts(const PfRecipe *host, const PfRecipe *feature);

/* Whether there is a place for @feature, and the assembly's unit suits it. */
gboolean pf_assembly_takes(const PfAssembly *assembly, const PfRecipe *feature);
/* Adds a part or base to an empty assembly, or a feature that it takes. @wording is as for
 * pf_scope_fill(). */
gboolean pf_assembly_add(PfAssembly *assembly, const PfRecipe *recipe, const char *wording,
                         GError **error);
/* Appends the recipe's steps to the plan and its places to the list, or does neither. It makes no
 * piece, so @scope must be an earlier one's. */
gboolean pf_assembly_add_steps(PfAssembly *assembly, const PfRecipe *recipe, PfScope *scope,
                               GError **error);
/* Takes the last piece out again. */
void pf_assembly_undo(PfAssembly *assembly);

static inline PfPiece *pf_assembly_piece(const PfAssembly *assembly, guint index)
{
    return assembly->pieces->pdata[index];
}
