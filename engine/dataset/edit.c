/* One clause of a follow-up that changes a value. */
#include "engine/dataset/edit.h"

#include "engine/plan/number.h"

/* Few, or a parameter with no good name would always get one of the rare wordings. */
#define WORDINGS_TRIED 4
#define OTHER_UNIT_SHARE 0.06

static gboolean is_on(const PfRecipe *recipe, gconstpointer kinds)
{
    for (const char *const *kind = kinds; *kind; kind++)
        if (pf_recipe_lists(recipe, "on", *kind))
            return TRUE;
    return FALSE;
}

const PfRecipe *pf_edit_choose(const PfDraft *draft, const char *const *kinds)
{
    return pf_library_choose(draft->library, draft->rand, PF_RECIPE_EDIT, is_on, kinds);
}

/* A bare number keeps the parameter's unit, so any other unit has to be shown. */
static PfStyle style_for(const PfDraft *draft, const PfParameter *parameter)
{
    PfStyle style = draft->style;
    const char *unit = "";
    g_autofree char *number = pf_refer_literal(parameter, &unit);
    if (parameter->type != PF_TYPE_LENGTH || style.digits)
        return style;
    if (!number)
        unit = strchr(parameter->text, '(') ? "mm" : style.unit;
    gboolean other = !g_str_equal(unit, "m") && !g_str_equal(unit, "ft") &&
                     pf_chance(draft->rand, OTHER_UNIT_SHARE);
    gboolean shown = other || (!number && (style.mixed || !g_str_equal(style.unit, "mm")));
    if (other)
        unit = g_str_equal(unit, "mm") ? "in" : "mm";
    if (!g_str_equal(unit, style.unit))
        style = pf_style_new(draft->rand, g_str_equal(unit, "in") ? "in" : "mm");
    style.mixed = shown;
    if (shown && !*style.suffix)
        style.suffix = " mm";
    return style;
}

/* {screws} sets every size of the step that comes from the same screw, to those of {M}. */
static gboolean offer_screw(PfScope *scope, const PfPlan *plan, const PfStep *step,
                            const PfParameter *parameter)
{
    const char *open = strstr(parameter->text, "(M");
    if (!open ||
        !g_regex_match_simple("^(clearance|tap)\\(M[\\d.]+(, \\w+)?\\)$", parameter->text, 0, 0))
        return FALSE;
    g_autofree char *screw = g_strndup(open + 1, strcspn(open + 1, ",)"));
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autofree char *call = g_strconcat("(", screw, NULL);
    for (guint i = 0; i < plan->steps->len; i++) {
        const PfStep *holder = plan->steps->pdata[i];
        for (guint j = 0; j < holder->parameters->len; j++) {
            const PfParameter *other = holder->parameters->pdata[j];
            if (strstr(other->text, call) && holder != step)
                return FALSE;
            if (strstr(other->text, call))
                g_string_append_printf(lines, "%sset %s = %s", lines->len ? "\n" : "", other->name,
                                       other->text);
        }
    }
    g_string_replace(lines, call, "({M}", 0);
    pf_scope_set_text(scope, "screws", lines->str, "");
    pf_scope_set_text(scope, "screw", "", screw);
    pf_scope_set_number(scope, "S", g_ascii_strtod(screw + 1, NULL));
    return TRUE;
}

/* {first}, {second} and {third} are the sizes of a box that was asked for as "a x b x c". */
static gboolean offer_box(PfScope *scope, const PfContext *context, const PfStep *step)
{
    static const char *const names[] = {"^length$", "^width$", "^(height|thickness)$"};
    static const char *const slots[][2] = {{"first", "A"}, {"second", "B"}, {"third", "C"}};
    const PfStyle *style = &pf_scope_draft(scope)->style;
    if (step->index || step->parameters->len < 3 || style->mixed ||
        strstr(context->plan->text, " join"))
        return FALSE;
    g_autoptr(GString) order = g_string_new(NULL);
    gboolean assumed = TRUE;
    for (int i = 0; i < 3; i++) {
        const PfParameter *size = step->parameters->pdata[i];
        const char *unit;
        g_autofree char *number = pf_refer_literal(size, &unit);
        if (!number || !g_str_equal(unit, style->unit) ||
            !g_regex_match_simple(names[i], size->name, 0, 0))
            return FALSE;
        pf_scope_set_text(scope, slots[i][0], size->name, number);
        pf_scope_set_number(scope, slots[i][1], size->value / pf_style_to_mm(style));
        g_string_append_printf(order, "%s%s", i ? "\\D{1,16}" : "", number);
        assumed &= size->source == PF_SOURCE_ASSUMED;
    }
    return assumed || g_regex_match_simple(order->str, context->request, 0, 0);
}

/* {other} is an earlier size of the first step, and {O} its value. */
static gboolean offer_other(PfScope *scope, const PfContext *context, const PfParameter *parameter)
{
    PfDraft *draft = pf_scope_draft(scope);
    const PfStep *base = context->plan->steps->pdata[0];
    if (!base->parameters->len)
        return FALSE;
    const PfParameter *other =
        base->parameters->pdata[g_rand_int_range(draft->rand, 0, (int)base->parameters->len)];
    if (other->line >= parameter->line || other->type != PF_TYPE_LENGTH)
        return FALSE;
    g_autoptr(PfScope) its = pf_scope_new(draft);
    PfContext plain = {context->plan, context->request};
    pf_refer_parameter(its, &plain, base, other);
    g_autofree char *words = pf_expand_wording(its, "{what}", NULL);
    if (!words)
        return FALSE;
    pf_scope_set_text(scope, "other", other->name, words);
    pf_scope_set_number(scope, "O", other->value / pf_style_to_mm(&draft->style));
    return TRUE;
}

static GPtrArray *list_kinds(PfScope *scope, const PfContext *context, const PfStep *step,
                             const PfParameter *parameter, const PfRecipe *role)
{
    const PfDraft *draft = pf_scope_draft(scope);
    GPtrArray *kinds = g_ptr_array_new();
    gboolean whole =
        parameter->value == (int)parameter->value && !strstr(parameter->name, "factor");
    if (parameter->type != PF_TYPE_LENGTH) {
        g_ptr_array_add(kinds, parameter->type == PF_TYPE_ANGLE ? "angle"
                               : whole                          ? "count"
                                                                : "factor");
    } else {
        const PfRecipe *thing = pf_refer_thing(draft->library, step);
        g_ptr_array_add(kinds, "length");
        if (role)
            g_ptr_array_add(kinds, role->name);
        if (offer_screw(scope, context->plan, step, parameter))
            g_ptr_array_add(kinds, "screw");
        else if (thing && pf_recipe_lists(thing, "on", "hole") &&
                 !strstr(context->plan->text, "counter") && pf_style_is_true(&draft->style, "mm"))
            g_ptr_array_add(kinds, "hole");
        if (offer_box(scope, context, step))
            g_ptr_array_add(kinds, "box");
        if (offer_other(scope, context, parameter))
            g_ptr_array_add(kinds, "related");
    }
    g_ptr_array_add(kinds, NULL);
    return kinds;
}

gboolean pf_edit_value(const PfDraft *draft, const PfContext *context, const PfStep *step,
                       const PfParameter *parameter, PfEdit *edit)
{
    PfDraft own = {draft->library, draft->rand, style_for(draft, parameter)};
    g_autoptr(PfScope) scope = pf_scope_new(&own);
    const PfRecipe *role = pf_refer_parameter(scope, context, step, parameter);
    g_autoptr(GPtrArray) kinds = list_kinds(scope, context, step, parameter, role);
    const PfRecipe *recipe = pf_edit_choose(draft, (const char *const *)kinds->pdata);
    double scale = parameter->type == PF_TYPE_LENGTH ? pf_style_to_mm(&own.style) : 1;
    pf_scope_set_number(scope, "V", parameter->value / scale);
    if (!recipe || parameter->value <= 0 || !pf_scope_fill(scope, recipe, NULL, NULL))
        return FALSE;
    g_autofree char *lines = pf_expand_plan(scope, recipe->plan->str, NULL);
    for (int i = 0; lines && i < WORDINGS_TRIED; i++) {
        const char *wording = pf_recipe_any_line(recipe, "say", draft->rand);
        g_autofree char *words = wording ? pf_expand_wording(scope, wording, NULL) : NULL;
        if (!pf_scope_check_mentions(scope, NULL) || !words)
            continue;
        GString *reply = g_string_new(lines);
        g_string_replace(reply, "  ", "", 0);
        *edit = (PfEdit){g_steal_pointer(&words), g_string_free(reply, FALSE)};
        return TRUE;
    }
    return FALSE;
}
