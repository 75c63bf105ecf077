/* Later prompts that change a part, and the replies that make those changes. */
#include "engine/dataset/follow-up.h"

#include "engine/dataset/compose.h"
#include "engine/dataset/edit.h"
#include "engine/dataset/habits.h"
#include "engine/dataset/narrate.h"
#include "engine/plan/amend.h"
#include "engine/plan/command.h"

#define TURNS_TRIED 6
#define TRIES_PER_CLAUSE 8
#define ANOTHER_TURN_SHARE 0.2
#define DECLINED_SHARE 0.04
/* Something is often still selected while the prompt is about something else. */
#define IDLE_SELECTION_SHARE 0.05

typedef struct {
    PfAssembly *assembly;
    PfContext context;
    GPtrArray *clauses;
    GString *sets, *removals, *steps;
    char *selected;
    guint n_added;
} Turn;

static void turn_clear(Turn *turn)
{
    for (; turn->n_added; turn->n_added--)
        pf_assembly_undo(turn->assembly);
    turn->assembly->only = NULL;
    turn->assembly->pointing = FALSE;
    g_ptr_array_unref(turn->clauses);
    g_string_free(turn->sets, TRUE);
    g_string_free(turn->removals, TRUE);
    g_string_free(turn->steps, TRUE);
    g_free(turn->selected);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Turn, turn_clear)

static gpointer any_of(const GPtrArray *items, guint first, GRand *rand)
{
    return items->len > first ? items->pdata[g_rand_int_range(rand, (int)first, (int)items->len)]
                              : NULL;
}

static const char *any_frame(const Turn *turn, const char *kind)
{
    const PfDraft *draft = &turn->assembly->draft;
    const PfRecipe *recipe = pf_edit_choose(draft, (const char *[]){kind, NULL});
    return recipe ? pf_recipe_any_line(recipe, "say", draft->rand) : NULL;
}

/* Selects a face or edge of @step, if the turn is one that points. */
static gboolean point_at(Turn *turn, const PfStep *step)
{
    if (!turn->context.pointing)
        return TRUE;
    const PfDraft *draft = &turn->assembly->draft;
    const PfRecipe *thing = pf_refer_thing(draft->library, step);
    const char *name = thing && step->index && pf_step_operation(step)->has_faces
                           ? pf_recipe_any_line(thing, "selected", draft->rand)
                           : NULL;
    g_free(turn->selected);
    turn->selected = name ? g_strconcat(step->name, name, NULL) : NULL;
    return name != NULL;
}

/* Whether each of the "set" lines in @reply gives a new value. */
static gboolean changes_all(const PfPlan *plan, const char *reply)
{
    g_autoptr(PfPlan) changed = pf_plan_amend(plan, reply, NULL);
    for (const char *at = reply; changed && *at; at += strcspn(at, "\n") + 1) {
        g_autofree char *name = g_strndup(at + strlen("set "), strcspn(at + strlen("set "), " "));
        double before = pf_plan_parameter(plan, name)->value,
               after = pf_plan_parameter(changed, name)->value;
        if (after <= 0 || G_APPROX_VALUE(before, after, 1e-9))
            return FALSE;
    }
    return changed != NULL;
}

static gboolean set_value(Turn *turn)
{
    const PfDraft *draft = &turn->assembly->draft;
    const PfPlan *plan = turn->context.plan;
    for (int tries = 0; tries < TRIES_PER_CLAUSE; tries++) {
        const PfStep *step = any_of(plan->steps, 0, draft->rand);
        const PfParameter *parameter = any_of(step->parameters, 0, draft->rand);
        PfEdit edit;
        if (!parameter || !point_at(turn, step) ||
            !pf_edit_value(draft, &turn->context, step, parameter, &edit))
            continue;
        g_autofree char *words = edit.words;
        g_autofree char *reply = edit.reply;
        g_autofree char *all = g_strconcat(turn->sets->str, reply, NULL);
        if (!changes_all(plan, all))
            continue;
        g_string_append(turn->sets, reply);
        g_ptr_array_add(turn->clauses, g_steal_pointer(&words));
        return TRUE;
    }
    return FALSE;
}

static gboolean is_blend_on(const PfStep *blend, const PfStep *step)
{
    const PfCommand *command = blend->commands->pdata[0];
    if (!g_str_equal(command->operation->name, "fillet") &&
        !g_str_equal(command->operation->name, "chamfer"))
        return FALSE;
    for (guint i = 1; i < command->arguments->len; i++)
        if (g_array_index(command->arguments, PfArgument, i).reference.step != step->index)
            return FALSE;
    return TRUE;
}

/* Returns @step's name in words. The fillets and chamfers on it go too. */
static char *take_out(Turn *turn, const PfStep *step)
{
    const PfPlan *plan = turn->context.plan;
    char *thing = step && point_at(turn, step)
                      ? pf_refer_step(turn->assembly->draft.library, &turn->context, step)
                      : NULL;
    for (guint i = 0; thing && i < plan->steps->len; i++) {
        const PfStep *other = plan->steps->pdata[i];
        if (other == step || is_blend_on(other, step))
            g_string_append_printf(turn->removals, "remove %s\n", other->name);
    }
    return thing;
}

static gboolean add_clause(Turn *turn, char *clause)
{
    if (clause)
        g_ptr_array_add(turn->clauses, clause);
    return clause != NULL;
}

static gboolean remove_step(Turn *turn)
{
    PfDraft *draft = &turn->assembly->draft;
    const PfStep *step = any_of(turn->context.plan->steps, 1, draft->rand);
    const PfRecipe *kind = step ? pf_refer_thing(draft->library, step) : NULL;
    g_autofree char *thing = take_out(turn, step);
    const char *own = kind && pf_chance(draft->rand, 0.3) && thing && strstr(thing, "|the |the |]")
                          ? pf_recipe_any_line(kind, "tell", draft->rand)
                          : NULL;
    const char *frame = own ? own : any_frame(turn, "removal");
    if (!thing || !frame)
        return FALSE;
    g_autoptr(PfScope) scope = pf_scope_new(draft);
    pf_scope_set_text(scope, "thing", "", thing);
    return add_clause(turn, pf_expand_wording(scope, frame, NULL));
}

static gboolean can_be_added(const PfRecipe *feature, gconstpointer data)
{
    const PfAssembly *assembly = data;
    gboolean on_face = strstr(feature->plan->str, "sketch {on}") &&
                       !pf_recipe_lists(feature, "on", "barrel") &&
                       !pf_recipe_lists(feature, "on", "posts");
    return feature->plan->len &&
           (!assembly->pointing || on_face || pf_recipe_count(feature, "selected")) &&
           pf_compose_suits(feature, assembly);
}

static gboolean add_in_frame(Turn *turn, const char *frame)
{
    PfAssembly *assembly = turn->assembly;
    const PfDraft *draft = &assembly->draft;
    /* New names need to differ only from those that are left. */
    g_autoptr(PfPlan) left = pf_plan_amend(turn->context.plan, turn->removals->str, NULL);
    if (!left || !frame)
        return FALSE;
    g_string_assign(assembly->plan, left->text);
    g_string_append(assembly->plan, turn->steps->str);
    assembly->pointing = turn->context.pointing && !assembly->only;
    const PfRecipe *feature =
        pf_library_choose(draft->library, draft->rand, PF_RECIPE_FEATURE, can_be_added, assembly);
    /* Often the only features left are moves, which few people ask for. */
    if (!feature || (pf_recipe_lists(feature, "on", "any") && pf_chance(draft->rand, 0.85)) ||
        !pf_assembly_add(assembly, feature, NULL, NULL))
        return FALSE;
    turn->n_added++;
    const PfPiece *piece = pf_assembly_piece(assembly, assembly->pieces->len - 1);
    const char *selected = pf_recipe_any_line(feature, "selected", draft->rand);
    if (assembly->pointing)
        turn->selected = pf_expand_plan(piece->scope, selected ? selected : "{on}", NULL);
    g_string_append(turn->steps, piece->steps);
    return add_clause(turn, pf_narrate_piece(assembly, assembly->pieces->len - 1, frame, NULL));
}

static gboolean replace_feature(Turn *turn)
{
    const PfPiece *piece = any_of(turn->assembly->pieces, 1, turn->assembly->draft.rand);
    if (!piece || !*piece->steps || strstr(piece->steps, "\nstep ") ||
        !strstr(turn->context.plan->text, piece->steps))
        return FALSE;
    g_autofree char *name =
        g_strndup(piece->steps + strlen("step "), strcspn(piece->steps + strlen("step "), " "));
    g_autofree char *thing = take_out(turn, pf_plan_step(turn->context.plan, name));
    const char *frame = any_frame(turn, "replacement");
    if (!thing || !frame)
        return FALSE;
    g_autoptr(GString) filled = g_string_new(frame);
    g_string_replace(filled, "{thing}", thing, 0);
    turn->assembly->only = piece->place;
    /* The same kind of step again would be better made by setting its values. */
    return add_in_frame(turn, filled->str) &&
           strncmp(turn->steps->str, piece->steps, strcspn(piece->steps, "\"")) != 0;
}

/* Each letter of a script is a clause: set, add, remove or exchange. A leading "!" points. */
static const char *any_script(const Turn *turn)
{
    GRand *rand = turn->assembly->draft.rand;
    if (turn->assembly->places->len > 1 && pf_chance(rand, 0.8))
        return PF_ANY(rand, const char *, "a", "a", "a", "a", "a", "a", "!a", "!a", "!a", "!a",
                      "!a", "!a", "x", "x", "x", "sa", "as", "aa", "ssa");
    return PF_ANY(rand, const char *, "s", "s", "s", "s", "s", "s", "s", "s", "ss", "ss", "ss",
                  "ss", "sss", "r", "r", "r", "r", "r", "r", "sr", "rs", "!s", "!s", "!r");
}

static gboolean follow_script(Turn *turn, const char *script)
{
    turn->context.pointing = *script == '!';
    for (const char *letter = script + turn->context.pointing; *letter; letter++) {
        gboolean done = *letter == 's'   ? set_value(turn)
                        : *letter == 'a' ? add_in_frame(turn, any_frame(turn, "addition"))
                        : *letter == 'r' ? remove_step(turn)
                                         : replace_feature(turn);
        if (!done)
            return FALSE;
    }
    const PfStep *base = turn->context.plan->steps->pdata[0];
    GRand *rand = turn->assembly->draft.rand;
    if (!turn->selected && !turn->steps->len && pf_chance(rand, IDLE_SELECTION_SHARE))
        turn->selected = g_strconcat(
            base->name, PF_ANY(rand, const char *, ".top", ".bottom", ".top_edges"), NULL);
    return TRUE;
}

static char *join_clauses(const Turn *turn)
{
    static const char *const kinds[] = {"one", "two", "three"}, *const slots[] = {"a", "b", "c"};
    PfDraft *draft = &turn->assembly->draft;
    g_autoptr(PfScope) scope = pf_scope_new(draft);
    guint n = turn->clauses->len;
    if (n < 1 || n > G_N_ELEMENTS(kinds))
        return NULL;
    for (guint i = 0; i < n; i++)
        pf_scope_set_text(scope, slots[i], "", turn->clauses->pdata[i]);
    const char *frame = any_frame(turn, kinds[n - 1]);
    g_autofree char *joined = frame ? pf_expand_wording(scope, frame, NULL) : NULL;
    if (!joined)
        return NULL;
    g_autofree char *text = pf_prompt_finish(joined, &draft->style, draft->rand);
    return g_strconcat(text, turn->selected ? "\nSelected: " : NULL, turn->selected, NULL);
}

/* A value that is set in a step that is then removed would be a request at odds with itself. */
static gboolean sets_survive(const Turn *turn, const PfPlan *amended)
{
    for (const char *at = turn->sets->str; *at; at += strcspn(at, "\n") + 1) {
        g_autofree char *name = g_strndup(at + strlen("set "), strcspn(at + strlen("set "), " "));
        if (!pf_plan_parameter(amended, name))
            return FALSE;
    }
    return TRUE;
}

/* Returns the amended plan, or NULL if this attempt came to nothing. */
static PfPlan *take_turn(PfPair *pair, PfAssembly *assembly, const PfPlan *plan,
                         const char *request)
{
    g_auto(Turn)
        turn = {assembly,           {plan, request},    g_ptr_array_new_with_free_func(g_free),
                g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)};
    if (!follow_script(&turn, any_script(&turn)))
        return NULL;
    g_autofree char *reply = g_strconcat(turn.sets->str, turn.removals->str, turn.steps->str, NULL);
    g_autoptr(PfPlan) amended = pf_plan_amend(plan, reply, NULL);
    g_autoptr(PfPart) part =
        amended && sets_survive(&turn, amended) ? pf_verify_plan(amended, NULL) : NULL;
    PfFollowUp follow_up = {part ? join_clauses(&turn) : NULL};
    if (!follow_up.prompt)
        return NULL;
    follow_up.reply = g_steal_pointer(&reply);
    g_array_append_val(pair->follow_ups, follow_up);
    turn.n_added = 0;
    return g_steal_pointer(&amended);
}

static gboolean tells(const PfRecipe *recipe, gconstpointer data)
{
    return pf_recipe_count(recipe, "tell") > 0;
}

static void decline(PfPair *pair, const PfDraft *draft)
{
    PfDraft own = {draft->library, draft->rand, pf_style_new(draft->rand, "mm")};
    const PfRecipe *recipe =
        pf_library_choose(own.library, own.rand, PF_RECIPE_DECLINE, tells, NULL);
    g_autoptr(PfScope) scope = pf_scope_new(&own);
    g_autofree char *words =
        recipe && pf_scope_fill(scope, recipe, NULL, NULL)
            ? pf_expand_wording(scope, pf_recipe_any_line(recipe, "tell", own.rand), NULL)
            : NULL;
    if (!words)
        return;
    PfFollowUp follow_up = {pf_prompt_finish(words, &own.style, own.rand),
                            g_strdup_printf("decline %s\n", recipe->name)};
    g_array_append_val(pair->follow_ups, follow_up);
}

void pf_follow_up(PfPair *pair, PfAssembly *assembly)
{
    GRand *rand = assembly->draft.rand;
    g_autoptr(PfPlan) plan = pf_plan_ref(pf_part_plan(pair->part));
    if (pf_chance(rand, DECLINED_SHARE)) {
        decline(pair, &assembly->draft);
        if (!pf_chance(rand, ANOTHER_TURN_SHARE))
            return;
    }
    g_autoptr(GString) request = g_string_new(pair->prompt);
    for (int tries = 0; tries < TURNS_TRIED; tries++) {
        PfPlan *amended = take_turn(pair, assembly, plan, request->str);
        if (!amended)
            continue;
        pf_plan_unref(plan);
        plan = amended;
        if (!pf_chance(rand, ANOTHER_TURN_SHARE))
            return;
        g_string_append_printf(
            request, "\n%s",
            g_array_index(pair->follow_ups, PfFollowUp, pair->follow_ups->len - 1).prompt);
    }
}
