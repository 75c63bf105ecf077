/* Chooses recipes, words the part that they make, and keeps it if the kernel builds it. */
#include "engine/dataset/dataset.h"

#include "engine/dataset/assembly.h"

#define FREE_SHARE 0.55
#define TRIES_PER_FEATURE 4

typedef gboolean Filter(const PfRecipe *recipe, gconstpointer data);

void pf_pair_free(PfPair *pair)
{
    g_free(pair->prompt);
    g_free(pair->steps);
    g_free(pair->source);
    g_clear_pointer(&pair->part, pf_part_unref);
    g_free(pair);
}

static const PfRecipe *choose(const PfLibrary *library, GRand *rand, PfRecipeKind kind,
                              Filter *filter, gconstpointer data)
{
    const PfRecipe *chosen = NULL;
    double total = 0;
    for (guint i = 0; i < library->recipes->len; i++) {
        const PfRecipe *recipe = library->recipes->pdata[i];
        if (recipe->kind != kind || (filter && !filter(recipe, data)))
            continue;
        total += recipe->weight;
        if (pf_chance(rand, recipe->weight / total))
            chosen = recipe;
    }
    return chosen;
}

static char *word(const PfPiece *piece, const char *wording, GError **error)
{
    if (!wording) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "%s has no wording", piece->recipe->name);
        return NULL;
    }
    g_autofree char *text = pf_expand_wording(piece->scope, wording, error);
    return text && pf_scope_check_mentions(piece->scope, error) ? g_steal_pointer(&text) : NULL;
}

/* Appends one piece to @prompt, in a frame that holds {say} or {tell}. */
static gboolean narrate_piece(PfAssembly *assembly, guint index, const char *frame, GString *prompt,
                              GError **error)
{
    const PfPiece *piece = assembly->pieces->pdata[index];
    gboolean tells = strstr(frame, "{tell}") != NULL;
    const char *wording =
        tells ? pf_recipe_any_line(piece->recipe, "tell", assembly->draft.rand) : NULL;
    const char *verb = tells && !wording ? (index ? "@add " : "@create ") : "";
    g_autofree char *phrase = word(
        piece, wording ? wording : pf_recipe_any_line(piece->recipe, "say", assembly->draft.rand),
        error);
    if (!phrase)
        return FALSE;
    g_autofree char *told = g_strconcat(verb, phrase, NULL);
    g_autofree char *number = g_strdup_printf("%u", index + 1);
    const char *noun = pf_recipe_line(((PfPiece *)assembly->pieces->pdata[0])->recipe, "noun", 0);
    g_autofree char *named = pf_expand_wording(((PfPiece *)assembly->pieces->pdata[0])->scope,
                                               noun ? noun : "part", NULL);
    const char *bare = phrase + (g_str_has_prefix(phrase, "a ")    ? 2
                                 : g_str_has_prefix(phrase, "an ") ? 3
                                                                   : 0);

    g_autoptr(PfScope) scope = pf_scope_new(&assembly->draft);
    pf_scope_set_text(scope, "say", "", phrase);
    pf_scope_set_text(scope, "bare", "", bare);
    pf_scope_set_text(scope, "tell", "", told);
    pf_scope_set_text(scope, "number", "", number);
    pf_scope_set_text(scope, "noun", "", named ? named : "part");
    g_autofree char *text = pf_expand_wording(scope, frame, error);
    if (text)
        g_string_append(prompt, text);
    return text != NULL;
}

static char *narrate(PfAssembly *assembly, GError **error)
{
    GRand *rand = assembly->draft.rand;
    const PfRecipe *voice = choose(assembly->draft.library, rand, PF_RECIPE_VOICE, NULL, NULL);
    g_autoptr(GString) prompt = g_string_new(NULL);
    guint n = assembly->pieces->len;
    for (guint i = 0; i < n; i++) {
        const char *role = i == 0 ? "open" : i == 1 ? "next" : i + 1 == n ? "final" : "more";
        const char *frame = voice ? pf_recipe_any_line(voice, role, rand) : "{say}. ";
        if (!frame)
            frame = pf_recipe_any_line(voice, i ? "next" : "open", rand);
        if (!narrate_piece(assembly, i, frame ? frame : "", prompt, error))
            return NULL;
    }
    const char *close = voice ? pf_recipe_any_line(voice, "close", rand) : NULL;
    g_autoptr(PfScope) scope = pf_scope_new(&assembly->draft);
    g_autofree char *ending = pf_expand_wording(scope, close ? close : "", error);
    return ending ? g_strconcat(prompt->str, ending, NULL) : NULL;
}

static gboolean check_part(const PfPart *part, GError **error)
{
    if (*pf_part_doubts(part))
        return pf_fail(error, PF_ERROR_GEOMETRY, "%s", *pf_part_doubts(part));
    GHashTableIter iter;
    const PfParameter *parameter;
    g_hash_table_iter_init(&iter, pf_part_plan(part)->parameters_by_name);
    while (g_hash_table_iter_next(&iter, NULL, (gpointer *)&parameter))
        if (!parameter->used)
            return pf_fail(error, PF_ERROR_PLAN, "no command uses %s", parameter->name);
    return TRUE;
}

/* Takes @draft, which is NULL if wording failed. */
static PfPair *verify(const PfAssembly *assembly, char *draft, GError **error)
{
    g_autofree char *owned = draft;
    const PfStyle *style = &assembly->draft.style;
    const PfRecipe *first = ((PfPiece *)assembly->pieces->pdata[0])->recipe;
    if (!draft)
        return NULL;
    if (!assembly->draft.unit_shown && !g_str_equal(style->unit, "mm") && !pf_recipe_unit(first)) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "the wording does not show its unit");
        return NULL;
    }
    g_autofree char *text = g_strconcat(PF_PLAN_HEADER, assembly->plan->str, NULL);
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, error);
    g_autoptr(PfPart) part = plan ? pf_part_build(plan, NULL, error) : NULL;
    if (!part || !check_part(part, error))
        return NULL;

    GString *source = g_string_new(first->name);
    for (guint i = 1; i < assembly->pieces->len; i++)
        g_string_append_printf(source, " %s",
                               ((PfPiece *)assembly->pieces->pdata[i])->recipe->name);
    PfPair *pair = g_new(PfPair, 1);
    *pair = (PfPair){pf_prompt_finish(draft, assembly->draft.rand), g_strdup(assembly->plan->str),
                     g_string_free(source, FALSE), g_steal_pointer(&part)};
    return pair;
}

static PfAssembly *begin(const PfLibrary *library, GRand *rand, const PfRecipe *first,
                         const char *unit, GError **error)
{
    if (!first) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "there is no part or base to begin with");
        return NULL;
    }
    PfStyle style = pf_style_new(rand, pf_recipe_unit(first) ? pf_recipe_unit(first) : unit);
    g_autoptr(PfAssembly) assembly = pf_assembly_new(library, rand, style);
    return pf_assembly_add(assembly, first, error) ? g_steal_pointer(&assembly) : NULL;
}

static gboolean goes_anywhere(const PfRecipe *feature)
{
    return g_strcmp0(pf_recipe_line(feature, "on", 0), "any") == 0;
}

/* No feature is used twice, few follow one that comes last, and none follows one on the whole. */
static gboolean suits(const PfRecipe *feature, gconstpointer data)
{
    const PfAssembly *assembly = data;
    for (guint i = 0; i < assembly->pieces->len; i++) {
        const PfRecipe *earlier = ((PfPiece *)assembly->pieces->pdata[i])->recipe;
        gboolean late = pf_recipe_count(earlier, "last") && !pf_recipe_count(feature, "last");
        if (earlier == feature || goes_anywhere(earlier) ||
            (late && pf_chance(assembly->draft.rand, 0.6)))
            return FALSE;
    }
    return pf_assembly_takes(assembly, feature);
}

static PfPair *compose(const PfLibrary *library, GRand *rand, GError **error)
{
    g_autoptr(PfAssembly) assembly =
        begin(library, rand, choose(library, rand, PF_RECIPE_BASE, NULL, NULL), NULL, error);
    if (!assembly)
        return NULL;
    guint n_features =
        PF_ANY(rand, guint, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 4);
    for (guint tries = 0;
         assembly->pieces->len <= n_features && tries < n_features * TRIES_PER_FEATURE; tries++) {
        const PfRecipe *feature = choose(library, rand, PF_RECIPE_FEATURE, suits, assembly);
        /* Many bases offer nothing else, and would nearly always be moved or scaled. */
        if (!feature || (goes_anywhere(feature) && pf_chance(rand, 0.7)))
            break;
        pf_assembly_add(assembly, feature, NULL);
    }
    return verify(assembly, narrate(assembly, error), error);
}

static gboolean hosts(const PfRecipe *base, gconstpointer feature)
{
    return pf_recipe_hosts(base, feature);
}

/* A base with @feature on it, by way of another feature if no base offers it a place. */
static PfAssembly *lead_up_to(const PfLibrary *library, GRand *rand, const PfRecipe *feature,
                              GError **error)
{
    const PfRecipe *between = NULL, *base = choose(library, rand, PF_RECIPE_BASE, hosts, feature);
    if (!base)
        between = choose(library, rand, PF_RECIPE_FEATURE, hosts, feature);
    if (between)
        base = choose(library, rand, PF_RECIPE_BASE, hosts, between);
    const char *unit =
        between && pf_recipe_unit(between) ? pf_recipe_unit(between) : pf_recipe_unit(feature);
    g_autoptr(PfAssembly) assembly = begin(library, rand, base, unit, error);
    if (!assembly || (between && !pf_assembly_add(assembly, between, error)) ||
        !pf_assembly_add(assembly, feature, error))
        return NULL;
    return g_steal_pointer(&assembly);
}

PfPair *pf_pair_try(const PfLibrary *library, const PfRecipe *recipe, guint wording, GRand *rand,
                    GError **error)
{
    g_autoptr(PfAssembly) assembly = recipe->kind == PF_RECIPE_FEATURE
                                         ? lead_up_to(library, rand, recipe, error)
                                         : begin(library, rand, recipe, NULL, error);
    if (!assembly)
        return NULL;
    char *draft =
        recipe->kind == PF_RECIPE_PART
            ? word(assembly->pieces->pdata[0], pf_recipe_line(recipe, "say", wording), error)
            : narrate(assembly, error);
    return verify(assembly, draft, error);
}

PfPair *pf_pair_draw(const PfLibrary *library, GRand *rand, GError **error)
{
    const PfRecipe *part =
        pf_chance(rand, FREE_SHARE) ? choose(library, rand, PF_RECIPE_PART, NULL, NULL) : NULL;
    if (!part)
        return compose(library, rand, error);
    return pf_pair_try(library, part,
                       g_rand_int_range(rand, 0, MAX(pf_recipe_count(part, "say"), 1)), rand,
                       error);
}
