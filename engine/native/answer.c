/* Answers with a plan as native features, and its parameters as FreeCAD's formulas. */
#include "engine/native/fit.h"
#include "engine/plan/formula.h"
#include "engine/worker/requests.h"

static void add_amount(GString *text, double value, PfType type)
{
    g_autofree char *number = pf_decimal_format(value, 12);
    g_string_append_printf(text, "(%s%s)", number, pf_type_suffix(type));
}

/* Returns how many bytes of @text it took. A screw's size has no formula there. */
static gsize translate_word(GString *formula, const PfPlan *plan, const char *text)
{
    static const char *const shared[] = {"pi",  "sqrt", "abs", "min", "max",
                                         "sin", "cos",  "tan", NULL};
    g_autofree char *word = g_strndup(text, pf_name_length(text));
    g_autofree char *lower = g_ascii_strdown(word, -1);
    if (pf_plan_parameter(plan, word) || g_strv_contains(shared, lower)) {
        g_string_append_printf(formula, pf_plan_parameter(plan, word) ? "{%s}" : "%s",
                               pf_plan_parameter(plan, word) ? word : lower);
        return strlen(word);
    }
    const char *close = strchr(text, ')');
    g_autofree char *call = g_strndup(text, close ? (gsize)(close + 1 - text) : strlen(text));
    PfFormula screw = {plan->parameters_by_name};
    pf_formula_evaluate(&screw, call, NULL);
    add_amount(formula, screw.value, screw.type);
    return strlen(call);
}

/* "3/16 in" is one length, but the "2/3" of "a / 2/3" is no fraction. */
static gsize translate_number(GString *formula, const char *text)
{
    double value;
    const PfUnit *unit = NULL;
    gsize length = pf_fraction_read(text, &value);
    gsize blanks = strspn(text + length, " \t"),
          suffix = length ? pf_unit_read(text + length + blanks, &unit) : 0;
    if (!suffix) {
        length = pf_decimal_read(text, &value);
        blanks = strspn(text + length, " \t");
        suffix = length ? pf_unit_read(text + length + blanks, &unit) : 0;
    }
    if (length)
        add_amount(formula, suffix ? value * unit->factor : value,
                   suffix ? unit->type : PF_TYPE_COUNT);
    return suffix ? length + blanks + suffix : length;
}

static char *translate(const PfPlan *plan, const PfParameter *parameter)
{
    GString *formula = g_string_new(NULL);
    if (!parameter->inputs->len)
        add_amount(formula, parameter->value, parameter->type);
    for (const char *at = parameter->text; parameter->inputs->len && *at;) {
        gsize taken =
            pf_name_length(at) ? translate_word(formula, plan, at) : translate_number(formula, at);
        if (!taken)
            g_string_append_c(formula, *at == ',' ? ';' : *at);
        at += MAX(taken, 1);
    }
    return g_string_free(formula, FALSE);
}

GVariant *pf_answer_native(const PfRequest *request, GError **error)
{
    g_autoptr(PfTrace) trace = pf_trace_new(request->build, error);
    if (!trace || !pf_fit(trace, request->build, request->cancellable, error))
        return NULL;
    const PfPlan *plan = pf_build_plan(request->build);
    cJSON *answer = cJSON_CreateObject(), *formulas = cJSON_AddObjectToObject(answer, "formulas");
    for (guint i = 0; i < plan->steps->len; i++) {
        const GPtrArray *parameters = ((PfStep *)plan->steps->pdata[i])->parameters;
        for (guint j = 0; j < parameters->len; j++) {
            g_autofree char *formula = translate(plan, parameters->pdata[j]);
            cJSON_AddStringToObject(formulas, ((PfParameter *)parameters->pdata[j])->name, formula);
        }
    }
    cJSON_AddItemToObject(answer, "features", g_steal_pointer(&trace->features));
    char *text = cJSON_PrintUnformatted(answer);
    cJSON_Delete(answer);
    request->blocks[0] = g_bytes_new_with_free_func(text, strlen(text), cJSON_free, text);
    return g_variant_new("()");
}
