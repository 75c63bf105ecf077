/* Draws a recipe's slots, and writes their values. */
#include "engine/dataset/scope.h"

#include "engine/plan/formula.h"
#include "engine/plan/standards.h"

#include <math.h>

typedef struct {
    PfParameter number; /* unitless, for formulas */
    char *in_plan;
    char *in_wording, *bare;
    gboolean is_length, is_count;
    gboolean must_mention, planned, mentioned;
} Slot;

struct PfScope {
    PfDraft *draft;
    GHashTable *slots; /* name to Slot, which formulas read as a PfParameter */
    GHashTable *picks; /* name, up to any dot, to the position chosen */
};

static void slot_free(gpointer data)
{
    Slot *slot = data;
    g_free(slot->in_plan);
    g_free(slot->in_wording);
    g_free(slot->bare);
    g_free(slot);
}

PfScope *pf_scope_new(PfDraft *draft)
{
    PfScope *scope = g_new(PfScope, 1);
    *scope = (PfScope){draft, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, slot_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return scope;
}

void pf_scope_free(PfScope *scope)
{
    g_hash_table_unref(scope->slots);
    g_hash_table_unref(scope->picks);
    g_free(scope);
}

PfDraft *pf_scope_draft(const PfScope *scope)
{
    return scope->draft;
}

static Slot *add_slot(PfScope *scope, const char *name, double value, const char *bare,
                      const char *plan_unit, const char *suffix)
{
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){{.value = value},
                   g_strconcat(bare, *plan_unit ? " " : "", plan_unit, NULL),
                   g_strconcat(bare, suffix, NULL),
                   g_strdup(bare),
                   .must_mention = TRUE};
    g_hash_table_insert(scope->slots, g_strdup(name), slot);
    return slot;
}

void pf_scope_set_text(PfScope *scope, const char *name, const char *in_plan,
                       const char *in_wording)
{
    Slot *slot = add_slot(scope, name, g_ascii_strtod(in_plan, NULL), in_wording, "", "");
    g_free(slot->in_plan);
    slot->in_plan = g_strdup(in_plan);
    slot->must_mention = FALSE;
}

static void set_length(PfScope *scope, const char *name, double value, const PfStyle *style)
{
    g_autofree char *number = pf_style_spell(style, value);
    Slot *slot = add_slot(scope, name, value, number, style->unit, style->suffix);
    slot->is_length = TRUE;
    if (scope->draft->style.mixed) {
        g_free(slot->bare);
        slot->bare = g_strdup(slot->in_wording);
    }
}

void pf_scope_set_length(PfScope *scope, const char *name, double value)
{
    set_length(scope, name, value, &scope->draft->style);
}

void pf_scope_set_number(PfScope *scope, const char *name, double value)
{
    add_slot(scope, name, value, "", "", "");
}

gboolean pf_scope_evaluate(const PfScope *scope, const char *text, double *value, GError **error)
{
    PfFormula formula = {scope->slots};
    gboolean ok = pf_formula_evaluate(&formula, text, error);
    *value = formula.value;
    return ok;
}

static gboolean fill_pick(PfScope *scope, const char *name, const char *text, GError **error)
{
    g_auto(GStrv) choices = g_strsplit(text, " / ", -1);
    guint count = g_strv_length(choices);
    char *family = g_strndup(name, strcspn(name, "."));
    gpointer position;
    if (!g_hash_table_lookup_extended(scope->picks, family, NULL, &position))
        position = GINT_TO_POINTER(g_rand_int_range(scope->draft->rand, 0, MAX(count, 1)));
    g_hash_table_insert(scope->picks, family, position);
    char *choice = GPOINTER_TO_UINT(position) < count ? choices[GPOINTER_TO_UINT(position)] : NULL;
    char *colon = choice ? strchr(choice, ':') : NULL;
    if (!colon)
        return pf_fail(error, PF_ERROR_FILE, "pick %s lacks a choice, or the colon in one", name);
    *colon = '\0';
    pf_scope_set_text(scope, name, choice, colon + 1);
    return TRUE;
}

static char *spell_thread(const PfScrew *screw, GRand *rand)
{
    const PfThread *thread = &screw->threads[!screw->threads[0].pitch || pf_chance(rand, 0.3)];
    g_autofree char *pitch = pf_decimal_format(thread->pitch, 2);
    return g_strconcat(screw->name, pf_screw_is_metric(screw) ? "x" : "-", pitch, NULL);
}

/* @kind is "thread" for "M5", "pitched" for "M8x1" or "unified" for "#10-32". */
static gboolean fill_thread(PfScope *scope, const char *kind, const char *name, double low,
                            double high, GError **error)
{
    const PfScrew *chosen = NULL;
    gboolean metric = !g_str_equal(kind, "unified");
    double to_mm = metric ? 1 : PF_MM_PER_INCH;
    int seen = 0;
    for (const PfScrew *screw = pf_screws; screw->name; screw++)
        if (pf_screw_is_metric(screw) == metric && screw->sizes[PF_SCREW_NORMAL] &&
            screw->diameter * to_mm >= low && screw->diameter * to_mm <= high &&
            (screw->threads[1].pitch || g_str_equal(kind, "thread")) &&
            g_rand_int_range(scope->draft->rand, 0, ++seen) == 0)
            chosen = screw;
    if (!chosen)
        return pf_fail(error, PF_ERROR_FILE, "no thread is in the range of %s", name);
    g_autofree char *text = g_str_equal(kind, "thread") ? g_strdup(chosen->name)
                                                        : spell_thread(chosen, scope->draft->rand);
    add_slot(scope, name, chosen->diameter * to_mm, text, "", "");
    return TRUE;
}

static gboolean fill_number(PfScope *scope, const char *kind, const char *name, double low,
                            double high, GError **error)
{
    GRand *rand = scope->draft->rand;
    PfStyle style = scope->draft->style;
    if (g_strv_contains((const char *[]){"thread", "pitched", "unified", NULL}, kind))
        return fill_thread(scope, kind, name, low, high, error);
    if (g_str_equal(kind, "let")) {
        if (style.mixed && low < high && pf_chance(rand, 0.35))
            style = pf_style_inches(rand);
        set_length(scope, name, low < high ? pf_style_draw(&style, rand, low, high) : low, &style);
        return TRUE;
    }
    gboolean is_angle = g_str_equal(kind, "angle"), is_count = g_str_equal(kind, "count");
    double step = is_count   ? 1
                  : is_angle ? (high - low >= 10 ? PF_ANY(rand, double, 5, 5, 1) : 1)
                             : pow(10, -g_rand_int_range(rand, 1, 3 + style.digits));
    double first = ceil(low / step - 1e-9), last = floor(high / step + 1e-9);
    if (first > last && (low < high || is_count))
        return pf_fail(error, PF_ERROR_FILE, "no whole number is in the range of %s", name);
    double value = low < high ? step * floor(g_rand_double_range(rand, first, last + 1)) : low;
    g_autofree char *number = pf_decimal_format(value, low < high ? 8 : 3);
    Slot *slot =
        add_slot(scope, name, value, number, is_angle ? "deg" : "", is_angle ? style.degrees : "");
    slot->is_count = is_count;
    slot->must_mention = !is_count;
    return TRUE;
}

/* A constant is kept, and a length that is worked out is rounded so that it can be foreseen. */
static gboolean fill_default(PfScope *scope, const char *kind, const char *name, const char *text,
                             GError **error)
{
    double value, constant;
    if (!pf_scope_evaluate(scope, text, &value, error))
        return FALSE;
    if (g_str_equal(kind, "let") || g_str_equal(kind, "assume")) {
        double to_mm = pf_style_to_mm(&scope->draft->style);
        gboolean fixed = pf_decimal_read(text, &constant) == strlen(text);
        double mm = fixed ? constant : pf_round_size(value * to_mm);
        g_autofree char *number = pf_decimal_format(mm, 5);
        add_slot(scope, name, mm / to_mm, number, "mm", "");
    } else if (!fill_number(scope, kind, name, value, value, error)) {
        return FALSE;
    }
    Slot *slot = g_hash_table_lookup(scope->slots, name);
    g_autofree char *plain = slot->in_plan;
    slot->in_plan = g_strdup_printf("%s%c", plain, PF_ASSUMED_MARK);
    slot->must_mention = FALSE;
    g_clear_pointer(&slot->in_wording, g_free);
    g_clear_pointer(&slot->bare, g_free);
    return TRUE;
}

static gboolean gives(const char *wording, const char *name)
{
    g_autofree char *pattern = g_strdup_printf("\\{%s#?\\}", name);
    return !wording || g_regex_match_simple(pattern, wording, 0, 0);
}

static gboolean fill_slot(PfScope *scope, const PfRecipeLine *line, const char *wording,
                          GError **error)
{
    g_auto(GStrv) sides = g_strsplit(line->text, " = ", 2);
    if (g_strv_length(sides) != 2)
        return pf_fail(error, PF_ERROR_FILE, "expected “NAME = VALUE” in “%s”", line->text);
    if (g_str_equal(line->keyword, "pick"))
        return fill_pick(scope, sides[0], sides[1], error);
    if (g_str_equal(line->keyword, "assume"))
        return fill_default(scope, line->keyword, sides[0], sides[1], error);
    char *fallback = strstr(sides[1], " or ");
    if (fallback && !gives(wording, sides[0]))
        return fill_default(scope, line->keyword, sides[0], fallback + strlen(" or "), error);
    if (fallback)
        *fallback = '\0';
    g_auto(GStrv) ends = g_strsplit(sides[1], "..", 2);
    double low, high;
    if (!pf_scope_evaluate(scope, *ends ? ends[0] : "", &low, error) ||
        !pf_scope_evaluate(scope, ends[ends[1] != NULL], &high, error))
        return FALSE;
    if (low > high)
        return pf_fail(error, PF_ERROR_FILE, "the range of %s is empty", sides[0]);
    return fill_number(scope, line->keyword, sides[0], low, high, error);
}

gboolean pf_scope_fill(PfScope *scope, const PfRecipe *recipe, const char *wording, GError **error)
{
    static const char *const kinds[] = {"let",     "count",   "angle", "factor", "thread",
                                        "pitched", "unified", "pick",  "assume", NULL};
    for (guint i = 0; i < recipe->lines->len; i++) {
        const PfRecipeLine *line = &g_array_index(recipe->lines, PfRecipeLine, i);
        if (g_strv_contains(kinds, line->keyword) && !fill_slot(scope, line, wording, error))
            return FALSE;
    }
    return TRUE;
}

char *pf_scope_in_plan(PfScope *scope, const char *name)
{
    Slot *slot = g_hash_table_lookup(scope->slots, name);
    if (!slot)
        return NULL;
    slot->planned = TRUE;
    return g_strdup(slot->in_plan);
}

char *pf_scope_in_wording(PfScope *scope, const char *name, gboolean bare)
{
    Slot *slot = g_hash_table_lookup(scope->slots, name);
    if (!slot || !slot->in_wording)
        return NULL;
    slot->mentioned = TRUE;
    scope->draft->unit_shown |= slot->is_length && !bare;
    if (slot->is_count && !bare)
        return pf_spell_count((int)slot->number.value, scope->draft->rand);
    return g_strdup(bare ? slot->bare : slot->in_wording);
}

gboolean pf_scope_check_mentions(PfScope *scope, GError **error)
{
    GHashTableIter iter;
    const char *name, *missing = NULL;
    Slot *slot;
    g_hash_table_iter_init(&iter, scope->slots);
    while (g_hash_table_iter_next(&iter, (gpointer *)&name, (gpointer *)&slot)) {
        if (slot->planned && slot->must_mention && !slot->mentioned)
            missing = name;
        slot->mentioned = FALSE;
    }
    return !missing || pf_fail(error, PF_ERROR_FILE, "the wording does not give {%s}", missing);
}
