/* Evaluates a parameter's value or formula, and checks its units. */
#include "engine/plan/formula.h"

#include "engine/plan/screw.h"

#include <math.h>

#define MAX_DEPTH 64

typedef struct {
    double value;
    int length, angle; /* powers of mm and of degrees */
} Quantity;

typedef struct {
    PfFormula *formula;
    const char *text, *at;
    int depth;
    GError **error;
} Reader;

static const char *const reserved[] = {"pi",  "sqrt", "abs", "min",       "max",     "sin",
                                       "cos", "tan",  "tap", "clearance", "assumed", NULL};

static gboolean read_sum(Reader *reader, Quantity *result);

G_GNUC_PRINTF(2, 3) static gboolean fail(Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error_literal(reader->error, PF_ERROR, PF_ERROR_PLAN, message);
    reader->formula->error_offset = reader->at - reader->text;
    reader->formula->unfinished |= *reader->at == '\0';
    return FALSE;
}

static gboolean accept(Reader *reader, char symbol)
{
    reader->at += strspn(reader->at, " \t");
    if (*reader->at != symbol)
        return FALSE;
    reader->at++;
    return TRUE;
}

static gboolean expect(Reader *reader, char symbol)
{
    return accept(reader, symbol) || fail(reader, "expected “%c”", symbol);
}

static Quantity quantity(double value, PfType type)
{
    return (Quantity){value, type == PF_TYPE_LENGTH, type == PF_TYPE_ANGLE};
}

static gboolean check_same_units(Reader *reader, Quantity a, Quantity b)
{
    return (a.length == b.length && a.angle == b.angle) ||
           fail(reader, "the units do not agree; give each number its unit, as in “2 mm”");
}

static void note_literal(Reader *reader, PfLiteral literal)
{
    if (reader->formula->literals)
        g_array_append_val(reader->formula->literals, literal);
}

/* Returns where a unit that follows @at ends, or @at when none follows. */
static const char *skip_unit(Reader *reader, const char *at, const PfUnit **unit)
{
    const char *start = at + strspn(at, " \t");
    for (const PfUnit *row = pf_units; row->name; row++)
        reader->formula->unfinished |= g_str_has_prefix(row->name, start);
    gsize length = pf_unit_read(start, unit);
    return length ? start + length : at;
}

static gboolean read_number(Reader *reader, Quantity *result)
{
    PfLiteral literal = {0};
    /* A fraction is one number only when a unit follows: "1-1/2 in" is not a subtraction. */
    gsize length = pf_fraction_read(reader->at, &literal.typed);
    const char *end = length ? skip_unit(reader, reader->at + length, &literal.unit) : NULL;
    reader->formula->unfinished |= reader->at[strspn(reader->at, "0123456789./- ")] == '\0';
    if (!literal.unit) {
        length = pf_decimal_read(reader->at, &literal.typed);
        if (!length)
            return fail(reader, "expected a number, a parameter or “(”");
        end = skip_unit(reader, reader->at + length, &literal.unit);
    }
    reader->at = end;
    note_literal(reader, literal);
    *result = literal.unit ? quantity(literal.typed * literal.unit->factor, literal.unit->type)
                           : quantity(literal.typed, PF_TYPE_COUNT);
    return TRUE;
}

static gboolean read_screw(Reader *reader, const char *function, Quantity *result)
{
    g_autofree char *text = g_strndup(reader->at, strcspn(reader->at, ")"));
    g_autoptr(GError) error = NULL;
    PfScrewLookup found;
    if (!pf_screw_look_up(function, text, &found, &error)) {
        fail(reader, "%s", error->message);
        reader->formula->unfinished = !strchr(reader->at, ')') && pf_screw_begins(function, text);
        return FALSE;
    }
    reader->at += strlen(text);
    const char *name = found.screw->name;
    PfLiteral size = {found.screw->diameter, .thread = TRUE};
    if (*name == '#')
        pf_decimal_read(name + 1, &size.typed);
    note_literal(reader, size);
    if (found.pitch)
        note_literal(reader, (PfLiteral){found.pitch, .thread = TRUE});
    *result = quantity(found.mm, PF_TYPE_LENGTH);
    return TRUE;
}

static gboolean read_arguments(Reader *reader, const char *function, Quantity *result)
{
    if (g_strv_contains(pf_screw_functions, function))
        return read_screw(reader, function, result);
    if (!read_sum(reader, result))
        return FALSE;
    if (g_str_equal(function, "min") || g_str_equal(function, "max")) {
        Quantity other = {0};
        if (!expect(reader, ',') || !read_sum(reader, &other))
            return FALSE;
        result->value = (g_str_equal(function, "min") ? fmin : fmax)(result->value, other.value);
        return check_same_units(reader, *result, other);
    }
    if (g_str_equal(function, "abs")) {
        result->value = fabs(result->value);
    } else if (g_str_equal(function, "sqrt")) {
        if (result->length % 2 || result->angle % 2 || result->value < 0)
            return fail(reader, "sqrt takes a plain number or an area, and not a negative one");
        *result = (Quantity){sqrt(result->value), result->length / 2, result->angle / 2};
    } else {
        if (result->length || result->angle != 1)
            return fail(reader, "%s takes an angle, as in “30 deg”", function);
        double (*apply)(double) = g_str_equal(function, "sin")   ? sin
                                  : g_str_equal(function, "cos") ? cos
                                                                 : tan;
        *result = quantity(apply(result->value * G_PI / 180), PF_TYPE_COUNT);
    }
    return TRUE;
}

/* Whether the rest of the text begins a known name. */
static gboolean begins_name(const Reader *reader)
{
    const char *const *lists[] = {reserved, pf_screw_functions};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const char *const *name = lists[i]; *name; name++)
            if (g_str_has_prefix(*name, reader->at))
                return TRUE;
    GHashTableIter iter;
    gpointer name;
    g_hash_table_iter_init(&iter, reader->formula->parameters);
    while (g_hash_table_iter_next(&iter, &name, NULL))
        if (g_str_has_prefix(name, reader->at))
            return TRUE;
    return FALSE;
}

static gboolean read_name(Reader *reader, Quantity *result)
{
    g_autofree char *name = g_strndup(reader->at, pf_name_length(reader->at));
    /* Most of the screws' functions share their names with parameters, so the bracket decides. */
    gboolean looks_up =
        g_strv_contains(pf_screw_functions, name) && reader->at[strlen(name)] == '(';
    PfParameter *parameter =
        looks_up ? NULL : g_hash_table_lookup(reader->formula->parameters, name);
    if (!parameter && !looks_up && (!pf_formula_reserves(name) || g_str_equal(name, "assumed"))) {
        reader->formula->unfinished |= begins_name(reader);
        return fail(reader, "no earlier parameter is named “%s”", name);
    }
    reader->at += strlen(name);
    if (parameter) {
        if (reader->formula->inputs)
            g_ptr_array_add(reader->formula->inputs, parameter);
        *result = quantity(parameter->value, parameter->type);
        return TRUE;
    }
    if (g_str_equal(name, "pi")) {
        *result = quantity(G_PI, PF_TYPE_COUNT);
        return TRUE;
    }
    return expect(reader, '(') && read_arguments(reader, name, result) && expect(reader, ')');
}

static gboolean read_factor(Reader *reader, Quantity *result)
{
    if (reader->depth > MAX_DEPTH)
        return fail(reader, "the formula is nested more than %d deep", MAX_DEPTH);
    reader->depth++;
    gboolean ok;
    if (accept(reader, '-')) {
        ok = read_factor(reader, result);
        result->value = -result->value;
    } else if (accept(reader, '(')) {
        ok = read_sum(reader, result) && expect(reader, ')');
    } else {
        ok = (pf_name_length(reader->at) ? read_name : read_number)(reader, result);
    }
    reader->depth--;
    return ok;
}

static gboolean read_product(Reader *reader, Quantity *result)
{
    if (!read_factor(reader, result))
        return FALSE;
    for (;;) {
        int power = accept(reader, '*') ? 1 : accept(reader, '/') ? -1 : 0;
        Quantity other = {0};
        if (!power)
            return TRUE;
        if (!read_factor(reader, &other))
            return FALSE;
        if (power < 0 && other.value == 0)
            return fail(reader, "the formula divides by zero");
        result->value = power > 0 ? result->value * other.value : result->value / other.value;
        result->length += power * other.length;
        result->angle += power * other.angle;
    }
}

static gboolean read_sum(Reader *reader, Quantity *result)
{
    if (!read_product(reader, result))
        return FALSE;
    for (;;) {
        int sign = accept(reader, '+') ? 1 : accept(reader, '-') ? -1 : 0;
        Quantity other = {0};
        if (!sign)
            return TRUE;
        if (!read_product(reader, &other) || !check_same_units(reader, *result, other))
            return FALSE;
        result->value += sign * other.value;
    }
}

gboolean pf_formula_evaluate(PfFormula *formula, const char *text, GError **error)
{
    Reader reader = {formula, text, text, 0, error};
    Quantity result = {0};
    formula->unfinished = FALSE;
    if (!read_sum(&reader, &result))
        return FALSE;
    if (*reader.at == ',')
        return fail(&reader, "write decimals with a point, and thousands with no separator");
    if (*reader.at)
        return fail(&reader, "expected a unit (mm, cm, m, in, ft, deg) or an operator before “%s”",
                    reader.at);
    if (!isfinite(result.value))
        return fail(&reader, "the value is too large");
    if (result.length < 0 || result.angle < 0 || result.length + result.angle > 1)
        return fail(&reader, "the result is not a length, an angle or a count");
    formula->value = result.value;
    formula->type = result.length ? PF_TYPE_LENGTH : result.angle ? PF_TYPE_ANGLE : PF_TYPE_COUNT;
    return TRUE;
}

gboolean pf_formula_reserves(const char *name)
{
    return g_strv_contains(reserved, name);
}

gsize pf_formula_comment(const char *text)
{
    const char *at = text;
    char last = '\0';
    for (; *at && (*at != '#' || last == '('); at++)
        last = g_ascii_isspace(*at) ? last : *at;
    return at - text;
}
