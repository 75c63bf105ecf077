/* No operation says how its geometry follows its values, so that is measured. The plan is built
 * again with each value changed. Nearly every coordinate is then a sum of lengths, each times a
 * factor that is constant or a simple function of one count or angle. */
#include "engine/native/fit.h"

#include "engine/plan/command.h"
#include "engine/plan/number.h"

#define MAX_VARIABLES 200
#define NUDGE 0.004 /* of a length */
#define EXACT 1e-7
#define PREDICTED 1e-9 /* mm */
#define RADIANS(degrees) ((degrees)*G_PI / 180)

/* What a factor may be a multiple of, as C and as FreeCAD's text. */
/* clang-format off */
#define FORMS(FORM)                                          \
    FORM(COUNT, q, "{@}")                                    \
    FORM(COUNT, 1 / q, "1 / {@}")                            \
    FORM(COUNT, 1 / (q - 1), "1 / ({@} - 1)")                \
    FORM(ANGLE, q, "{@} / (1 deg)")                          \
    FORM(ANGLE, cos(RADIANS(q)), "cos({@})")                 \
    FORM(ANGLE, sin(RADIANS(q)), "sin({@})")                 \
    FORM(ANGLE, tan(RADIANS(q)), "tan({@})")                 \
    FORM(ANGLE, 1 / tan(RADIANS(q)), "1 / tan({@})")         \
    FORM(ANGLE, tan(RADIANS(q / 2)), "tan({@} / 2)")         \
    FORM(ANGLE, 1 / tan(RADIANS(q / 2)), "1 / tan({@} / 2)") \
    FORM(COUNT, cos(2 * G_PI / q), "cos(360 deg / {@})")     \
    FORM(COUNT, sin(2 * G_PI / q), "sin(360 deg / {@})")
/* clang-format on */
#define AS_ROW(type, value, text) {PF_TYPE_##type, text},
#define AS_VALUE(type, value, text) value,

static const struct {
    PfType type;
    const char *text;
} forms[] = {FORMS(AS_ROW)};

static double form_at(gsize form, double q)
{
    return (const double[]){FORMS(AS_VALUE)}[form];
}

typedef struct {
    const PfBuild *build;
    const PfTrace *base;
    GCancellable *cancellable;
    GPtrArray *variables; /* the PfParameters that commands point at, the lengths first */
    guint n_lengths, n_numbers;
    double *values;
    double *nudges;     /* of each length, or 0 if any changes the features */
    gboolean *curved;   /* for each number: it is not linear in some length */
    double *constants;  /* [n_lengths + 1][n_numbers]: the factors, the last being of 1 */
    GString **variable; /* the same: what else each factor has, or NULL */
} Fitter;

static const PfParameter *variable_at(const Fitter *fitter, guint i)
{
    return fitter->variables->pdata[i];
}

/* Returns the numbers with the lengths from @first up to @end nudged so many @times, or NULL if
 * that gives other features. */
static double *measure(const Fitter *fitter, guint first, guint end, int times)
{
    guint n = fitter->variables->len;
    g_auto(GStrv) texts = g_new0(char *, n + 1);
    g_autofree PfSetting *settings = g_new(PfSetting, n);
    for (guint i = 0; i < n; i++) {
        double by = first <= i && i < end ? times * fitter->nudges[i] : 0;
        g_autofree char *number = pf_decimal_format(fitter->values[i] + by, 14);
        texts[i] = g_strconcat(number, pf_type_suffix(variable_at(fitter, i)->type), NULL);
        settings[i] = (PfSetting){variable_at(fitter, i)->name, texts[i]};
    }
    g_autoptr(PfPlan) plan = pf_plan_set_all(pf_build_plan(fitter->build), settings, n, NULL);
    g_autoptr(PfBuild) build =
        plan ? pf_build_new(plan, &(PfBuildOptions){fitter->build, fitter->cancellable}, NULL)
             : NULL;
    g_autoptr(PfTrace) trace = build ? pf_trace_new(build, NULL) : NULL;
    if (!trace || !g_string_equal(trace->outline, fitter->base->outline))
        return NULL;
    double *numbers = g_new(double, fitter->n_numbers);
    for (guint i = 0; i < fitter->n_numbers; i++)
        numbers[i] = g_array_index(trace->numbers, PfSlotted, i).node->valuedouble;
    return numbers;
}

static void set_factors(const Fitter *fitter, double *factors, guint length, const double *base,
                        const double *moved)
{
    for (gsize i = 0, n = fitter->n_numbers; i < n; i++)
        factors[length * n + i] = (moved[i] - base[i]) / fitter->nudges[length];
}

/* Keeps @nudge if the features stay the same, and marks the numbers that are not linear. */
static gboolean try_nudge(Fitter *fitter, const double *base, guint length, double nudge)
{
    fitter->nudges[length] = nudge;
    g_autofree double *once = measure(fitter, length, length + 1, 1);
    g_autofree double *twice = once ? measure(fitter, length, length + 1, 2) : NULL;
    if (!twice) {
        fitter->nudges[length] = 0;
        return FALSE;
    }
    for (guint i = 0; i < fitter->n_numbers; i++)
        fitter->curved[i] |= fabs(twice[i] - 2 * once[i] + base[i]) > EXACT * fabs(nudge);
    set_factors(fitter, fitter->constants, length, base, once);
    return TRUE;
}

/* Nudges are in unlike proportions, so that those of equal lengths do not cancel. */
static void choose_nudges(Fitter *fitter)
{
    g_autofree double *base = measure(fitter, 0, 0, 0);
    for (guint i = 0; base && i < fitter->n_lengths; i++) {
        double nudge = NUDGE * (1 + sin(i) / 4) * (fitter->values[i] ? fitter->values[i] : 1);
        if (!try_nudge(fitter, base, i, -nudge))
            try_nudge(fitter, base, i, nudge);
    }
}

/* A count or an angle changes the factors of few lengths. So those from @first up to @end are
 * nudged together, and by halves only if @factors do not predict the result. */
static gboolean correct_factors(const Fitter *fitter, double *factors, const double *base,
                                guint first, guint end)
{
    if (first == end || (first + 1 == end && !fitter->nudges[first]))
        return TRUE;
    g_autofree double *moved = measure(fitter, first, end, 1);
    gboolean predicted = moved != NULL;
    if (first + 1 == end) {
        if (moved)
            set_factors(fitter, factors, first, base, moved);
        return predicted;
    }
    for (gsize i = 0, n = fitter->n_numbers; predicted && i < n; i++) {
        double expected = base[i];
        for (guint length = first; length < end; length++)
            expected += factors[length * n + i] * fitter->nudges[length];
        predicted = fabs(moved[i] - expected) < PREDICTED;
    }
    guint middle = (first + end) / 2;
    return predicted || (correct_factors(fitter, factors, base, first, middle) &&
                         correct_factors(fitter, factors, base, middle, end));
}

/* Returns the factors at the present values, or NULL. Most are expected to be as in @guess. */
static double *find_factors(const Fitter *fitter, const double *guess)
{
    gsize n = fitter->n_numbers;
    g_autofree double *base = measure(fitter, 0, 0, 0);
    g_autofree double *factors = g_memdup2(guess, (fitter->n_lengths + 1) * n * sizeof(double));
    if (!base || !correct_factors(fitter, factors, base, 0, fitter->n_lengths))
        return NULL;
    double *rest = factors + fitter->n_lengths * n;
    for (gsize i = 0; i < n; i++) {
        rest[i] = base[i];
        for (guint length = 0; length < fitter->n_lengths; length++)
            rest[i] -= factors[length * n + i] * fitter->values[length];
    }
    return g_steal_pointer(&factors);
}

/* Appends " + 0.5 * TEXT", or less of it. @text may be NULL. */
static void add_term(GString *sum, double factor, const char *text)
{
    g_autofree char *number = pf_decimal_format(fabs(factor), 9);
    gboolean is_one = text && g_str_equal(number, "1");
    g_string_append(sum, factor < 0 ? (sum->len ? " - " : "-") : sum->len ? " + " : "");
    g_string_append_printf(sum, "%s%s%s", is_one ? "" : number, text && !is_one ? " * " : "",
                           text ? text : "");
}

/* A factor is @at the three values @q. Adds the form that passes through them, if there is one. */
static void fit_factor(Fitter *fitter, gsize factor, const PfParameter *parameter,
                       const double q[3], const double at[3])
{
    for (gsize form = 0;
         form < G_N_ELEMENTS(forms) && fmax(fabs(at[1] - at[0]), fabs(at[2] - at[0])) > 10 * EXACT;
         form++) {
        double first = form_at(form, q[0]), slope = (at[1] - at[0]) / (form_at(form, q[1]) - first);
        if (forms[form].type != parameter->type ||
            !(fabs(at[0] + slope * (form_at(form, q[2]) - first) - at[2]) < 10 * EXACT))
            continue;
        g_autoptr(GString) text = g_string_new(forms[form].text);
        g_string_replace(text, "@", parameter->name, 0);
        fitter->variable[factor] =
            fitter->variable[factor] ? fitter->variable[factor] : g_string_new(NULL);
        add_term(fitter->variable[factor], slope, text->str);
        fitter->constants[factor] -= slope * first;
        return;
    }
}

static void fit_other(Fitter *fitter, guint other, const double *base)
{
    const PfParameter *parameter = variable_at(fitter, other);
    double q[3] = {parameter->value}, step = parameter->type == PF_TYPE_ANGLE ? 3 : 1,
           *samples[3] = {(double *)base};
    guint n = 1;
    for (int i = 0; i < 4 && n < 3; i++) {
        fitter->values[other] = q[n] = q[0] + step * (const int[]){1, -1, 2, -2}[i];
        samples[n] = find_factors(fitter, base);
        n += samples[n] != NULL;
    }
    fitter->values[other] = q[0];
    for (gsize i = 0; n == 3 && i < (gsize)(fitter->n_lengths + 1) * fitter->n_numbers; i++)
        fit_factor(fitter, i, parameter, q,
                   (const double[]){base[i], samples[1][i], samples[2][i]});
    g_free(samples[1]);
    g_free(samples[2]);
}

/* Adds the part of number @number that is a multiple of a length, or of its own unit. */
static gboolean add_multiple(const Fitter *fitter, GString *sum, guint number, guint length)
{
    gsize factor = (gsize)length * fitter->n_numbers + number;
    double constant = fabs(fitter->constants[factor]) < 10 * EXACT ? 0 : fitter->constants[factor];
    const char *unit = pf_type_suffix(g_array_index(fitter->base->numbers, PfSlotted, number).type);
    g_autofree char *of = length < fitter->n_lengths
                              ? g_strdup_printf("{%s}", variable_at(fitter, length)->name)
                              : NULL;
    const GString *variable = fitter->variable[factor];
    if (variable) {
        g_autoptr(GString) inner = g_string_new(variable->str);
        if (constant)
            add_term(inner, constant, NULL);
        g_autofree char *term =
            of || *unit ? g_strdup_printf("(%s) * %s%s", inner->str, of ? of : "1", of ? "" : unit)
                        : g_strdup(inner->str);
        add_term(sum, 1, term);
    } else if (constant) {
        add_term(sum, constant, of);
        g_string_append(sum, of ? "" : unit);
    }
    return variable || (constant && of);
}

static void write_expression(const Fitter *fitter, guint number)
{
    const PfSlotted *slotted = &g_array_index(fitter->base->numbers, PfSlotted, number);
    g_autoptr(GString) sum = g_string_new(NULL);
    gboolean varies = FALSE;
    for (guint length = 0; length <= fitter->n_lengths; length++)
        varies |= add_multiple(fitter, sum, number, length);
    cJSON *bound = cJSON_CreateObject();
    cJSON_AddNumberToObject(bound, "value", slotted->node->valuedouble);
    if (fitter->curved[number])
        cJSON_AddTrueToObject(bound, "free");
    else if (varies)
        cJSON_AddStringToObject(bound, "expression", sum->str);
    bound->string = g_steal_pointer(&slotted->node->string);
    cJSON_ReplaceItemViaPointer(slotted->parent, slotted->node, bound);
}

static void add_variables(GPtrArray *variables, const PfPlan *plan, gboolean lengths)
{
    for (guint i = 0; i < plan->steps->len; i++) {
        const GPtrArray *commands = ((PfStep *)plan->steps->pdata[i])->commands;
        for (guint j = 0; j < commands->len; j++) {
            PfArguments left = pf_command_arguments(commands->pdata[j]);
            for (const PfArgument *at = left.next; at < left.end; at++)
                if (at->parameter && (at->parameter->type == PF_TYPE_LENGTH) == lengths &&
                    !g_ptr_array_find(variables, at->parameter, NULL))
                    g_ptr_array_add(variables, at->parameter);
        }
    }
}

static gboolean fit_all(Fitter *fitter, GError **error)
{
    gsize n_factors = (gsize)(fitter->n_lengths + 1) * fitter->n_numbers;
    g_autofree double *constants = fitter->constants = g_new0(double, n_factors);
    choose_nudges(fitter);
    g_autofree double *base = find_factors(fitter, constants);
    if (!base)
        return !g_cancellable_set_error_if_cancelled(fitter->cancellable, error) &&
               pf_fail(error, PF_ERROR_GEOMETRY,
                       "the part's features could not be tied to its parameters");
    memcpy(constants, base, n_factors * sizeof(double));
    g_autofree GString **variable = fitter->variable = g_new0(GString *, n_factors);
    for (guint other = fitter->n_lengths; other < fitter->variables->len; other++)
        fit_other(fitter, other, base);
    for (guint number = 0; number < fitter->n_numbers; number++)
        write_expression(fitter, number);
    for (gsize i = 0; i < n_factors; i++)
        if (variable[i])
            g_string_free(variable[i], TRUE);
    return !g_cancellable_set_error_if_cancelled(fitter->cancellable, error);
}

gboolean pf_fit(PfTrace *trace, const PfBuild *build, GCancellable *cancellable, GError **error)
{
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    add_variables(variables, pf_build_plan(build), TRUE);
    guint n_lengths = variables->len;
    add_variables(variables, pf_build_plan(build), FALSE);
    if (variables->len > MAX_VARIABLES)
        return pf_fail(error, PF_ERROR_PLAN, "a plan of at most %d parameters can be converted",
                       MAX_VARIABLES);
    double values[MAX_VARIABLES] = {0}, nudges[MAX_VARIABLES] = {0};
    g_autofree gboolean *curved = g_new0(gboolean, trace->numbers->len);
    Fitter fitter = {build,  trace,  cancellable, variables, n_lengths, trace->numbers->len,
                     values, nudges, curved};
    for (guint i = 0; i < variables->len; i++)
        values[i] = variable_at(&fitter, i)->value;
    return fit_all(&fitter, error);
}
