/* Chooses the kind of a row, words it, and keeps it if the kernel builds it. */
#include "engine/dataset/dataset.h"

#include "engine/dataset/compose.h"
#include "engine/dataset/describe.h"
#include "engine/dataset/design.h"
#include "engine/dataset/follow-up.h"
#include "engine/dataset/habits.h"
#include "engine/dataset/narrate.h"
#include "engine/import/steps.h"

/* Shares of all attempts, and then of the rest. */
#define DECLINED_SHARE 0.014
#define DESIGN_SHARE 0.04
#define VAGUE_SHARE 0.026
#define FREE_SHARE 0.68
/* Of the free parts that offer places. */
#define EXTENDED_SHARE 0.35
#define ASIDE_SHARE 0.05
/* A part with no places can only have values changed and steps removed. */
#define FOLLOWED_SHARE 0.08
#define FOLLOWED_SHARE_WITH_PLACES 0.19

static void follow_up_clear(gpointer data)
{
    PfFollowUp *follow_up = data;
    g_free(follow_up->prompt);
    g_free(follow_up->reply);
}

PfPair *pf_pair_new(char *prompt, const char *steps, const char *source, PfPart *part)
{
    PfPair *pair = g_new(PfPair, 1);
    *pair = (PfPair){prompt, g_strdup(steps), g_strdup(source), part,
                     g_array_new(FALSE, FALSE, sizeof(PfFollowUp))};
    g_array_set_clear_func(pair->follow_ups, follow_up_clear);
    return pair;
}

void pf_pair_free(PfPair *pair)
{
    g_free(pair->prompt);
    g_free(pair->steps);
    g_free(pair->source);
    g_clear_pointer(&pair->part, pf_part_unref);
    g_array_unref(pair->follow_ups);
    g_free(pair);
}

/* Takes @draft, which is NULL if wording failed. */
static PfPair *verify(PfAssembly *assembly, char *draft, gboolean with_aside, GError **error)
{
    g_autofree char *owned = draft;
    const PfStyle *style = &assembly->draft.style;
    const PfRecipe *first = pf_assembly_piece(assembly, 0)->recipe;
    if (!draft)
        return NULL;
    g_autofree char *request = with_aside
                                   ? pf_narrate_around(&assembly->draft, "with_aside", draft, error)
                                   : g_strdup(draft);
    if (!request)
        return NULL;
    if (first->kind == PF_RECIPE_DECLINE) {
        g_autofree char *reply = g_strdup_printf("decline %s\n", first->name);
        return pf_pair_new(pf_prompt_finish(request, style, assembly->draft.rand), reply, "decline",
                           NULL);
    }
    if (!assembly->draft.unit_shown && !g_str_equal(style->unit, "mm") && !pf_recipe_unit(first)) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "the wording does not show its unit");
        return NULL;
    }
    PfPart *part = pf_verify_steps(assembly->plan->str, error);
    if (!part)
        return NULL;
    g_autoptr(GString) source = g_string_new(first->name);
    for (guint i = 1; i < assembly->pieces->len; i++)
        g_string_append_printf(source, " %s", pf_assembly_piece(assembly, i)->recipe->name);
    return pf_pair_new(pf_prompt_finish(request, style, assembly->draft.rand), assembly->plan->str,
                       source->str, part);
}

PfPair *pf_pair_try(const PfLibrary *library, const PfRecipe *recipe, guint wording, GRand *rand,
                    GError **error)
{
    const char *said = pf_recipe_is_whole(recipe) ? pf_recipe_line(recipe, "say", wording) : NULL;
    g_autoptr(PfAssembly) assembly =
        recipe->kind == PF_RECIPE_FEATURE
            ? pf_compose_up_to(library, rand, recipe, error)
            : pf_compose_begin(library, rand, recipe, NULL, said, error);
    if (!assembly)
        return NULL;
    char *draft = pf_recipe_is_whole(recipe) ? pf_narrate_part(assembly, said, error)
                                             : pf_narrate(assembly, error);
    return verify(assembly, draft, FALSE, error);
}

static const PfRecipe *choose_first(const PfLibrary *library, GRand *rand)
{
    double luck = g_rand_double(rand);
    PfRecipeKind kind = luck < DECLINED_SHARE                 ? PF_RECIPE_DECLINE
                        : luck < DECLINED_SHARE + VAGUE_SHARE ? PF_RECIPE_VAGUE
                        : pf_chance(rand, FREE_SHARE)         ? PF_RECIPE_PART
                                                              : PF_RECIPE_BASE;
    return pf_library_choose(library, rand, kind, NULL, NULL);
}

static guint count_features(const PfRecipe *first, GRand *rand)
{
    if (first->kind != PF_RECIPE_BASE)
        return pf_chance(rand, EXTENDED_SHARE) ? PF_ANY(rand, guint, 1, 1, 1, 2, 2, 3) : 0;
    return pf_chance(rand, 0.12) ? (guint)g_rand_int_range(rand, 5, 10)
                                 : PF_ANY(rand, guint, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4);
}

PfPair *pf_pair_from_design(GRand *rand, GError **error)
{
    g_autoptr(PfDesign) design = pf_design_draw(rand);
    g_autoptr(PfPlan) plan = pf_design_plan(design, NULL, error);
    g_autoptr(PfPart) drawn = plan ? pf_verify_plan(plan, error) : NULL;

    g_autoptr(PfTelling) telling = drawn ? pf_describe(drawn, NULL, error) : NULL;
    PfPart *part = telling ? pf_verify_steps(telling->steps, error) : NULL;
    return part ? pf_pair_new(g_strdup(telling->words), telling->steps, "design", part) : NULL;
}

PfPair *pf_pair_draw(const PfLibrary *library, GRand *rand, GError **error)
{
    if (pf_chance(rand, DESIGN_SHARE))
        return pf_pair_from_design(rand, error);
    const PfRecipe *first = choose_first(library, rand);
    gboolean whole = first && pf_recipe_is_whole(first);
    const char *said = whole ? pf_recipe_any_line(first, "say", rand) : NULL;
    g_autoptr(PfAssembly) assembly = pf_compose_begin(library, rand, first, NULL, said, error);
    if (!first || !assembly)
        return NULL;
    /* A part with cuts of its own has not said where they leave room. */
    gboolean extensible = assembly->places->len || !strstr(assembly->plan->str, "\nstep ");
    pf_compose_infer_places(assembly);
    gboolean has_places = assembly->places->len > 1;
    if (extensible && assembly->places->len)
        pf_compose_features(assembly, count_features(first, rand));
    char *draft = whole ? pf_narrate_part(assembly, said, error) : pf_narrate(assembly, error);
    gboolean with_aside = first->kind != PF_RECIPE_DECLINE && !assembly->draft.style.digits &&
                          pf_chance(rand, ASIDE_SHARE);
    PfPair *pair = verify(assembly, draft, with_aside, error);
    if (pair && pair->part &&
        pf_chance(rand, has_places || first->kind == PF_RECIPE_VAGUE ? FOLLOWED_SHARE_WITH_PLACES
                                                                     : FOLLOWED_SHARE))
        pf_follow_up(pair, assembly);
    return pair;
}
