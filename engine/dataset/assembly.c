/* A part being put together from recipes. */
#include "engine/dataset/assembly.h"

#include "engine/dataset/rename.h"

typedef struct PfPlace {
    GStrv fields; /* the offer's KIND, TARGET, and NAME=FORMULA for each size */
    char *target;
    char *words;
    PfScope *scope; /* of the recipe that offered it */
    gboolean taken;
} Place;

static void place_free(gpointer data)
{
    Place *place = data;
    g_strfreev(place->fields);
    g_free(place->target);
    g_free(place->words);
    g_free(place);
}

static void piece_free(gpointer data)
{
    PfPiece *piece = data;
    pf_scope_free(piece->scope);
    g_free(piece->steps);
    g_free(piece);
}

PfAssembly *pf_assembly_new(const PfLibrary *library, GRand *rand, PfStyle style)
{
    PfAssembly *assembly = g_new(PfAssembly, 1);
    *assembly = (PfAssembly){{library, rand, style},
                             g_string_new(NULL),
                             g_ptr_array_new_with_free_func(piece_free),
                             g_ptr_array_new_with_free_func(place_free)};
    return assembly;
}

void pf_assembly_free(PfAssembly *assembly)
{
    g_string_free(assembly->plan, TRUE);
    g_ptr_array_unref(assembly->pieces);
    g_ptr_array_unref(assembly->places);
    g_free(assembly);
}

const char *pf_recipe_unit(const PfRecipe *recipe)
{
    const char *unit = pf_recipe_line(recipe, "units", 0);
    gboolean metric = pf_recipe_count(recipe, "thread") || pf_recipe_count(recipe, "pitched");
    return unit ? unit : metric ? "mm" : pf_recipe_count(recipe, "unified") ? "in" : NULL;
}

/* @offer begins with its kind. */
static gboolean goes_on(const PfRecipe *feature, const char *offer)
{
    g_autofree char *kind = g_strndup(offer, strcspn(offer, " "));
    return pf_recipe_lists(feature, "on", kind);
}

gboolean pf_recipe_hosts(const PfRecipe *host, const PfRecipe *feature)
{
    const char *offer;
    for (guint i = 0; (offer = pf_recipe_line(host, "offer", i)); i++)
        if (goes_on(feature, offer))
            return TRUE;
    return FALSE;
}

/* The top is where most features go, so it counts for more than the other faces together. */
static Place *find_place(const PfAssembly *assembly, const PfRecipe *feature)
{
    Place *found = NULL;
    double total = 0;
    for (guint i = 0; i < assembly->places->len; i++) {
        Place *place = assembly->places->pdata[i];
        double weight = g_str_equal(place->fields[0], "flat")  ? 0.12
                        : g_str_equal(place->fields[0], "end") ? 0.5
                                                               : 1;
        if ((assembly->only ? place != assembly->only : place->taken) ||
            !goes_on(feature, place->fields[0]))
            continue;
        if (assembly->pointing)
            weight = 1;
        total += weight;
        if (pf_chance(assembly->draft.rand, weight / total))
            found = place;
    }
    return found;
}

gboolean pf_assembly_takes(const PfAssembly *assembly, const PfRecipe *feature)
{
    const char *unit = pf_recipe_unit(feature);
    return (!unit || pf_style_is_true(&assembly->draft.style, unit)) &&
           find_place(assembly, feature);
}

static gboolean enter_place(PfAssembly *assembly, const Place *place, PfScope *scope,
                            GError **error)
{
    for (char **field = place->fields + 2; *field; field++) {
        g_auto(GStrv) sides = g_strsplit(*field, "=", 2);
        double value;
        if (!pf_scope_evaluate(place->scope, *sides && sides[1] ? sides[1] : "", &value, error))
            return FALSE;
        pf_scope_set_length(scope, sides[0], value);
    }
    const PfPiece *base = assembly->pieces->pdata[0];
    const char *noun = pf_recipe_line(base->recipe, "noun", 0);
    g_autofree char *host_words = pf_expand_wording(base->scope, noun ? noun : "part", error);
    if (!host_words)
        return FALSE;
    g_autofree char *host = g_strndup(place->target, strcspn(place->target, "."));
    gboolean implied =
        g_strv_contains((const char *[]){"top", "round", "ring", NULL}, place->fields[0]) &&
        pf_chance(assembly->draft.rand, 0.8);
    pf_scope_set_text(scope, "host", host, host_words);
    if (assembly->pointing) {
        pf_scope_set_text(scope, "on", place->target, "@e_this_face");
        pf_scope_set_text(scope, "where", "", "@e_here");
        pf_scope_set_text(scope, "onto", "", "@e_here");
        return TRUE;
    }
    pf_scope_set_text(scope, "on", place->target, place->words);
    pf_scope_set_text(scope, "where", "", implied ? "" : " [on|in] {on}");
    pf_scope_set_text(scope, "onto", "", implied ? "" : " on {on}");
    return TRUE;
}

static Place *read_offer(PfScope *scope, const char *offer, GError **error)
{
    g_auto(GStrv) halves = g_strsplit(offer, " : ", 2);
    g_auto(GStrv) fields = g_strsplit(*halves ? halves[0] : "", " ", -1);
    if (g_strv_length(halves) < 2 || g_strv_length(fields) < 2) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "expected “offer KIND TARGET SIZES : WORDS”");
        return NULL;
    }
    char *words = pf_expand_wording(scope, halves[1], error);
    if (!words)
        return NULL;
    Place *place = g_new(Place, 1);
    *place = (Place){g_steal_pointer(&fields), NULL, words, scope};
    return place;
}

gboolean pf_assembly_add_steps(PfAssembly *assembly, const PfRecipe *recipe, PfScope *scope,
                               GError **error)
{
    guint n_offers = pf_recipe_count(recipe, "offer");
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(place_free);
    g_auto(GStrv) targets = g_new0(char *, n_offers + 1);
    for (guint i = 0; i < n_offers; i++) {
        Place *place = read_offer(scope, pf_recipe_line(recipe, "offer", i), error);
        if (!place)
            return FALSE;
        g_ptr_array_add(places, place);
        targets[i] = g_strdup(place->fields[1]);
    }
    g_autofree char *template = g_strdup(recipe->plan->str);
    if (assembly->plan->len)
        pf_rename_clashes(assembly->plan->str, &template, targets);
    for (guint i = 0; i < n_offers; i++) {
        Place *place = places->pdata[i];
        place->target = pf_expand_plan(scope, targets[i], error);
        if (!place->target)
            return FALSE;
    }
    g_autofree char *steps = pf_expand_plan(scope, template, error);
    if (!steps)
        return FALSE;
    g_string_append(assembly->plan, steps);
    g_ptr_array_extend_and_steal(assembly->places, g_steal_pointer(&places));
    return TRUE;
}

gboolean pf_assembly_add(PfAssembly *assembly, const PfRecipe *recipe, const char *wording,
                         GError **error)
{
    g_autoptr(PfScope) scope = pf_scope_new(&assembly->draft);
    Place *place = recipe->kind == PF_RECIPE_FEATURE ? find_place(assembly, recipe) : NULL;
    if (recipe->kind == PF_RECIPE_FEATURE && !place)
        return pf_fail(error, PF_ERROR_FILE, "there is no place for %s", recipe->name);
    gsize start = assembly->plan->len;
    if ((place && !enter_place(assembly, place, scope, error)) ||
        !pf_scope_fill(scope, recipe, wording, error) ||
        !pf_assembly_add_steps(assembly, recipe, scope, error))
        return FALSE;
    if (place)
        place->taken |= !pf_recipe_count(recipe, "keeps");
    PfPiece *piece = g_new(PfPiece, 1);
    *piece =
        (PfPiece){recipe, g_steal_pointer(&scope), g_strdup(assembly->plan->str + start), place};
    g_ptr_array_add(assembly->pieces, piece);
    return TRUE;
}

void pf_assembly_undo(PfAssembly *assembly)
{
    const PfPiece *piece = pf_assembly_piece(assembly, assembly->pieces->len - 1);
    g_ptr_array_set_size(assembly->places,
                         (int)(assembly->places->len - pf_recipe_count(piece->recipe, "offer")));
    if (piece->place && !assembly->only)
        piece->place->taken = FALSE;
    g_string_truncate(assembly->plan, assembly->plan->len - strlen(piece->steps));
    g_ptr_array_set_size(assembly->pieces, (int)assembly->pieces->len - 1);
}
