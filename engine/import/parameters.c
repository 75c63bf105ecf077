/* Names the steps and the values of an imported plan. */
#include "engine/import/parameters.h"

#include "engine/plan/number.h"

/* Values are rounded to PF_IMPORT_EXACT, which drops the noise of converting from metres. */
#define DECIMALS 9

typedef struct {
    double value;        /* first, for pf_import_compare() */
    const char *word;    /* NULL until something is put there */
    const char *formula; /* NULL if it is a plain number */
} Place;

typedef struct {
    const char *first;
    const char *by_kind[PF_SIZE_KINDS];
} Size;

struct PfParameters {
    GStringChunk *strings;
    GHashTable *uses;  /* of each name, whether of a step or a parameter */
    GHashTable *sizes; /* Size, by its value's text */
    GPtrArray *lines;  /* a GTree of Places for each */
    const char *step;
    GString *text;
};

static Place *find_place(const PfParameters *parameters, int line, double value)
{
    return g_tree_lookup(parameters->lines->pdata[line], &(Place){value});
}

static Place *add_place(PfParameters *parameters, int line, Place place)
{
    Place *known = find_place(parameters, line, place.value);
    if (!known) {
        known = g_memdup2(&place, sizeof place);
        g_tree_insert(parameters->lines->pdata[line], known, known);
    }
    return known;
}

int pf_parameters_add_lines(PfParameters *parameters)
{
    int first = (int)parameters->lines->len;
    for (int line = first; line < first + 3; line++) {
        g_ptr_array_add(parameters->lines, g_tree_new_full(pf_import_compare, NULL, g_free, NULL));
        add_place(parameters, line, (Place){0, "0"});
    }
    return first;
}

PfParameters *pf_parameters_new(void)
{
    PfParameters *parameters = g_new(PfParameters, 1);
    *parameters =
        (PfParameters){g_string_chunk_new(1024), g_hash_table_new(g_str_hash, g_str_equal),
                       g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_tree_unref)};
    g_hash_table_insert(parameters->uses, "part", GINT_TO_POINTER(1));
    pf_parameters_add_lines(parameters);
    return parameters;
}

void pf_parameters_free(PfParameters *parameters)
{
    g_hash_table_unref(parameters->uses);
    g_hash_table_unref(parameters->sizes);
    g_ptr_array_unref(parameters->lines);
    g_string_chunk_free(parameters->strings);
    g_free(parameters);
}

const char *pf_parameters_print(PfParameters *parameters, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(parameters->strings, text);
}

/* Numbers a name from its second use: hole, hole2. */
static const char *claim(PfParameters *parameters, const char *wanted)
{
    int uses = GPOINTER_TO_INT(g_hash_table_lookup(parameters->uses, wanted)) + 1;
    g_hash_table_insert(parameters->uses, (char *)wanted, GINT_TO_POINTER(uses));
    const char *joint = g_ascii_isdigit(wanted[strlen(wanted) - 1]) ? "_" : "";
    return uses == 1
               ? wanted
               : claim(parameters, pf_parameters_print(parameters, "%s%s%d", wanted, joint, uses));
}

const char *pf_parameters_begin_step(PfParameters *parameters, const char *wanted, GString *text)
{
    parameters->text = text;
    return parameters->step = claim(parameters, pf_parameters_print(parameters, "%s", wanted));
}

static const char *define(PfParameters *parameters, const char *what, const char *formula)
{
    const char *name =
        claim(parameters, pf_parameters_print(parameters, "%s_%s", parameters->step, what));
    g_string_append_printf(parameters->text, "  %s = %s\n", name, formula);
    return name;
}

static const char *spell(PfParameters *parameters, double value, const char *unit)
{
    g_autofree char *number = pf_decimal_format(value, DECIMALS);
    return pf_parameters_print(parameters, "%s%s%s", number, *unit ? " " : "", unit);
}

const char *pf_parameters_declare(PfParameters *parameters, const char *what, double value,
                                  const char *unit)
{
    return define(parameters, what, spell(parameters, value, unit));
}

const char *pf_parameters_size(PfParameters *parameters, PfSizeKind kind, const char *what,
                               double value)
{
    const char *text = spell(parameters, value, "mm");
    Size *size = g_hash_table_lookup(parameters->sizes, text);
    if (!size)
        g_hash_table_insert(parameters->sizes, (char *)text, size = g_new0(Size, 1));
    if (!size->by_kind[kind])
        size->by_kind[kind] = define(parameters, what, size->first ? size->first : text);
    if (!size->first)
        size->first = size->by_kind[kind];
    return size->by_kind[kind];
}

gboolean pf_parameters_snap(const PfParameters *parameters, int line, double *value)
{
    const Place *place = find_place(parameters, line, *value);
    if (place)
        *value = place->value;
    return place != NULL;
}

static const char *negate(PfParameters *parameters, const char *word)
{
    return *word == '-' ? word + 1 : pf_parameters_print(parameters, "-%s", word);
}

const char *pf_parameters_place(PfParameters *parameters, int line, const char *what, double value)
{
    Place *place = find_place(parameters, line, value);
    if (place && !place->word)
        place->word = define(parameters, what, place->formula);
    if (place)
        return place->word;
    /* What is drawn symmetric stays so. */
    const Place *opposite = find_place(parameters, line, -value);
    if (opposite && !opposite->formula && fabs(opposite->value + value) < PF_IMPORT_EXACT)
        return add_place(parameters, line, (Place){value, negate(parameters, opposite->word)})
            ->word;
    const char *name = pf_parameters_declare(parameters, what, value, "mm");
    return add_place(parameters, line, (Place){value, name})->word;
}

static Place place_beside(PfParameters *parameters, double value, const char *base, int sign,
                          const char *distance)
{
    if (!g_str_equal(base, "0"))
        return (Place){
            value, NULL,
            pf_parameters_print(parameters, "%s %c %s", base, sign < 0 ? '-' : '+', distance)};
    const char *formula = sign < 0 ? negate(parameters, distance) : distance;
    return (Place){value, distance[pf_name_length(distance)] ? NULL : formula, formula};
}

void pf_parameters_mark(PfParameters *parameters, int line, double value, const char *base,
                        int sign, const char *distance)
{
    add_place(parameters, line, place_beside(parameters, value, base, sign, distance));
}

const char *pf_parameters_middle(PfParameters *parameters, int line, const char *what, double low,
                                 double high, const char *size)
{
    double middle = (low + high) / 2;
    const char *half = pf_parameters_print(parameters, "%s / 2", size), *word;
    const Place *known = find_place(parameters, line, middle);
    const Place *start = find_place(parameters, line, low);
    const Place *end = start ? start : find_place(parameters, line, high);
    if (end && !(known && fabs(known->value - middle) < PF_IMPORT_EXACT)) {
        Place place = place_beside(parameters, middle, end->word ? end->word : end->formula,
                                   start ? 1 : -1, half);
        word = place.word = define(parameters, what, place.formula);
        add_place(parameters, line, place);
    } else {
        word = pf_parameters_place(parameters, line, what, middle);
    }
    double shift = known && !end ? known->value - middle : 0;
    pf_parameters_mark(parameters, line, low + shift, word, -1, half);
    pf_parameters_mark(parameters, line, high + shift, word, 1, half);
    return word;
}

double pf_shortest_near(double value, double slack)
{
    for (int decimals = 0; decimals < DECIMALS; decimals++) {
        double scale = pow(10, decimals), rounded = round(value * scale) / scale;
        if (fabs(rounded - value) <= slack)
            return rounded;
    }
    return value;
}
