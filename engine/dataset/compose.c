/* Chooses what goes into an assembly. */
#include "engine/dataset/compose.h"

#include "engine/dataset/edit.h"

#define TRIES_PER_FEATURE 4
/* A longer assembly is built as it grows, or one bad feature would lose most of them. */
#define MOST_UNCHECKED 4

PfPart *pf_verify_plan(PfPlan *plan, GError **error)
{
    GHashTableIter iter;
    const PfParameter *parameter;
    g_hash_table_iter_init(&iter, plan->parameters_by_name);
    while (g_hash_table_iter_next(&iter, NULL, (gpointer *)&parameter)) {
        if (!parameter->used) {
            g_set_error(error, PF_ERROR, PF_ERROR_PLAN, "no command uses %s", parameter->name);
            return NULL;
        }
    }
    g_autoptr(PfPart) part = pf_part_build(plan, NULL, error);
    if (part && *pf_part_doubts(part)) {
        g_set_error_literal(error, PF_ERROR, PF_ERROR_GEOMETRY, *pf_part_doubts(part));
        return NULL;
    }
    return g_steal_pointer(&part);
}

PfPart *pf_verify_steps(const char *steps, GError **error)
{
    g_autofree char *text = g_strconcat(PF_PLAN_HEADER, steps, NULL);
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, error);
    return plan ? pf_verify_plan(plan, error) : NULL;
}

/* Long decimals go with the wordings of someone who describes a model that they are looking at. */
static double measured_share(const PfRecipe *recipe)
{
    g_autofree char *file = g_path_get_basename(recipe->file);
    return g_regex_match_simple("^(described|narrated|placed|shape)-", file, 0, 0) ? 0.5 : 0.08;
}

PfAssembly *pf_compose_begin(const PfLibrary *library, GRand *rand, const PfRecipe *first,
                             const char *unit, const char *wording, GError **error)
{
    if (!first) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "there is no part or base to begin with");
        return NULL;
    }
    if (pf_recipe_unit(first))
        unit = pf_recipe_unit(first);
    gboolean real = first->kind == PF_RECIPE_VAGUE || first->kind == PF_RECIPE_DECLINE;
    if (real && !unit && wording && !strchr(wording, '{'))
        unit = "mm";
    PfStyle style = unit                                     ? pf_style_new(rand, unit)
                    : real                                   ? pf_style_real(rand)
                    : pf_chance(rand, measured_share(first)) ? pf_style_measured(rand)
                                                             : pf_style_new(rand, NULL);
    g_autoptr(PfAssembly) assembly = pf_assembly_new(library, rand, style);
    return pf_assembly_add(assembly, first, wording, error) ? g_steal_pointer(&assembly) : NULL;
}

void pf_compose_infer_places(PfAssembly *assembly)
{
    static const char *const sizes[] = {"BASE_X", "BASE_Y", "BASE_Z"};
    const char *steps = assembly->plan->str;
    g_autoptr(GRegex) plain = g_regex_new("^step (\\w+) .*\\n(?:  \\w+ = .*\\n)*  sketch XY\\n"
                                          "  (?:rectangle (\\w+)|circle) (\\w+)\\n  extrude (\\w+) "
                                          "new\\n(?:step .*\\n(?:  .*\\n)*?  extrude .* cut\\n)*$",
                                          0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (assembly->places->len || strstr(steps, " join") || !g_regex_match(plain, steps, 0, &match))
        return;
    g_autofree char *text = g_strconcat(PF_PLAN_HEADER, steps, NULL);
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, NULL);
    g_auto(GStrv) names = g_match_info_fetch_all(match);
    const PfRecipe *places =
        pf_edit_choose(&assembly->draft, (const char *[]){*names[2] ? "block" : "cylinder", NULL});
    if (!plan || !places)
        return;
    PfScope *scope = pf_assembly_piece(assembly, 0)->scope;
    pf_scope_set_text(scope, "base", names[1], "");
    for (int i = !*names[2]; i < 3; i++)
        pf_scope_set_number(scope, sizes[i],
                            pf_plan_parameter(plan, names[2 + i])->value /
                                pf_style_to_mm(&assembly->draft.style));
    pf_assembly_add_steps(assembly, places, scope, NULL);
}

static gboolean goes_anywhere(const PfRecipe *feature)
{
    return g_strcmp0(pf_recipe_line(feature, "on", 0), "any") == 0;
}

/* No feature is used twice, few follow one that comes last, and none follows one on the whole. */
gboolean pf_compose_suits(const PfRecipe *feature, gconstpointer data)
{
    const PfAssembly *assembly = data;
    if (pf_recipe_count(feature, "selected") && !assembly->pointing)
        return FALSE;
    for (guint i = 0; i < assembly->pieces->len; i++) {
        const PfRecipe *earlier = pf_assembly_piece(assembly, i)->recipe;
        gboolean late = pf_recipe_count(earlier, "last") && !pf_recipe_count(feature, "last");
        if (earlier == feature || goes_anywhere(earlier) ||
            (late && pf_chance(assembly->draft.rand, 0.6)))
            return FALSE;
    }
    return pf_assembly_takes(assembly, feature);
}

void pf_compose_features(PfAssembly *assembly, guint count)
{
    const PfDraft *draft = &assembly->draft;
    for (guint tries = 0; assembly->pieces->len <= count && tries < count * TRIES_PER_FEATURE;
         tries++) {
        const PfRecipe *feature = pf_library_choose(draft->library, draft->rand, PF_RECIPE_FEATURE,
                                                    pf_compose_suits, assembly);
        if (!feature)
            break;
        /* Many bases offer nothing else, and would nearly always be moved or scaled. */
        gboolean early = assembly->pieces->len + 1 < count;
        if (goes_anywhere(feature) && (early || pf_chance(draft->rand, 0.9)))
            continue;
        if (pf_assembly_add(assembly, feature, NULL, NULL) && count > MOST_UNCHECKED) {
            g_autoptr(PfPart) part = pf_verify_steps(assembly->plan->str, NULL);
            if (!part)
                pf_assembly_undo(assembly);
        }
    }
}

static gboolean hosts(const PfRecipe *base, gconstpointer feature)
{
    return pf_recipe_hosts(base, feature);
}

PfAssembly *pf_compose_up_to(const PfLibrary *library, GRand *rand, const PfRecipe *feature,
                             GError **error)
{
    const PfRecipe *base = pf_library_choose(library, rand, PF_RECIPE_BASE, hosts, feature);
    const PfRecipe *between =
        base ? NULL : pf_library_choose(library, rand, PF_RECIPE_FEATURE, hosts, feature);
    if (between)
        base = pf_library_choose(library, rand, PF_RECIPE_BASE, hosts, between);
    const char *unit =
        between && pf_recipe_unit(between) ? pf_recipe_unit(between) : pf_recipe_unit(feature);
    g_autoptr(PfAssembly) assembly = pf_compose_begin(library, rand, base, unit, NULL, error);
    if (!assembly || (between && !pf_assembly_add(assembly, between, NULL, error)) ||
        !pf_assembly_add(assembly, feature, NULL, error))
        return NULL;
    return g_steal_pointer(&assembly);
}
