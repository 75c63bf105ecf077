/* One use of a recipe: its slots' values, and the texts that they fill. */
#pragma once

#include "engine/dataset/recipe.h"
#include "engine/dataset/style.h"

typedef struct {
    const PfLibrary *library;
    GRand *rand;
    PfStyle style;
    gboolean unit_shown; /* some wording has said what the unit is */
} PfDraft;

/* Follows an assumed value in a plan, until the word is put at the end of its line. */
#define PF_ASSUMED_MARK '\a'

typedef struct PfScope PfScope;

PfScope *pf_scope_new(PfDraft *draft);
void pf_scope_free(PfScope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfScope, pf_scope_free)

/* Sets a slot that stands for one text in the plan and another in wordings. */
void pf_scope_set_text(PfScope *scope, const char *name, const char *in_plan,
                       const char *in_wording);
/* Sets a length, in nominal mm. */
void pf_scope_set_length(PfScope *scope, const char *name, double value);
/* Sets a plain number that only formulas read. */
void pf_scope_set_number(PfScope *scope, const char *name, double value);
/* Draws every slot that @recipe declares. Those with a default take it if @wording, which may be
 * NULL, does not give them. Fails when a range turns out empty. */
gboolean pf_scope_fill(PfScope *scope, const PfRecipe *recipe, const char *wording, GError **error);
gboolean pf_scope_evaluate(const PfScope *scope, const char *text, double *value, GError **error);

/* Looks up "{name}", or "{name#}" when @bare, and notes that it was used. */
char *pf_scope_in_plan(PfScope *scope, const char *name);
char *pf_scope_in_wording(PfScope *scope, const char *name, gboolean bare);
/* Fails if the plan has a size that no wording has given since the last call. */
gboolean pf_scope_check_mentions(PfScope *scope, GError **error);
PfDraft *pf_scope_draft(const PfScope *scope);

/* These fill in a recipe's text. */
char *pf_expand_plan(PfScope *scope, const char *text, GError **error);
char *pf_expand_wording(PfScope *scope, const char *text, GError **error);
