/* Recipe files: the parts, wordings and voices that training pairs are made from.
 * docs/training-data.md gives the format. */
#pragma once

#include "engine/error.h"

typedef enum {
    PF_RECIPE_PART,
    PF_RECIPE_BASE,
    PF_RECIPE_FEATURE,
    PF_RECIPE_VOICE,
    PF_RECIPE_VAGUE, /* a part that is asked for without all of its sizes */
    PF_RECIPE_DECLINE,
    PF_RECIPE_EDIT,
    PF_RECIPE_ROLE,
    PF_RECIPE_THING,
} PfRecipeKind;

typedef struct {
    char *keyword;
    char *text; /* what follows the keyword */
} PfRecipeLine;

typedef struct {
    PfRecipeKind kind;
    char *name;
    char *file; /* canonical */
    double weight;
    GString *plan;
    GArray *lines; /* PfRecipeLine: all but the plan, in order */
} PfRecipe;

typedef struct {
    GPtrArray *recipes;
    GHashTable *phrases; /* name to text */
} PfLibrary;

/* Reads every .txt file under @folder. */
PfLibrary *pf_library_load(const char *folder, GError **error);
void pf_library_free(PfLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLibrary, pf_library_free)

typedef gboolean PfRecipeFilter(const PfRecipe *recipe, gconstpointer data);

/* Returns a recipe of that kind, by weight, or NULL. @filter may be NULL. */
const PfRecipe *pf_library_choose(const PfLibrary *library, GRand *rand, PfRecipeKind kind,
                                  PfRecipeFilter *filter, gconstpointer data);

/* Whether each of its wordings is a whole request. */
gboolean pf_recipe_is_whole(const PfRecipe *recipe);
/* Whether @word is among the words of its first line with @keyword. */
gboolean pf_recipe_lists(const PfRecipe *recipe, const char *keyword, const char *word);
guint pf_recipe_count(const PfRecipe *recipe, const char *keyword);
/* The text of line number @n (from 0) among those with @keyword, or NULL. */
const char *pf_recipe_line(const PfRecipe *recipe, const char *keyword, guint n);
/* The same for one at random. */
const char *pf_recipe_any_line(const PfRecipe *recipe, const char *keyword, GRand *rand);
