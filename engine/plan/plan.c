/* A plan's lifetime, its file, and edits to its text. */
#include "engine/plan/plan.h"

#include "engine/io/file.h"
#include "engine/plan/command.h"
#include "engine/plan/formula.h"
#include "engine/plan/parser.h"

static void parameter_free(gpointer data)
{
    PfParameter *parameter = data;
    g_free(parameter->name);
    g_free(parameter->text);
    g_ptr_array_unref(parameter->inputs);
    g_free(parameter);
}

static void step_free(gpointer data)
{
    PfStep *step = data;
    g_ptr_array_set_free_func(step->parameters, parameter_free);
    g_ptr_array_set_free_func(step->commands, (GDestroyNotify)pf_command_free);
    g_ptr_array_unref(step->parameters);
    g_ptr_array_unref(step->commands);
    g_free(step->name);
    g_free(step->sentence);
    g_free(step);
}

static void plan_clear(gpointer data)
{
    PfPlan *plan = data;
    g_hash_table_unref(plan->parameters_by_name);
    g_hash_table_unref(plan->steps_by_name);
    g_ptr_array_set_free_func(plan->steps, step_free);
    g_ptr_array_unref(plan->steps);
    g_ptr_array_unref(plan->prompts);
    g_ptr_array_unref(plan->doubts);
    g_clear_pointer(&plan->origin, pf_plan_unref);
    g_bytes_unref(plan->candidates);
    g_free(plan->text);
}

PfPlan *pf_plan_ref(PfPlan *plan)
{
    return g_atomic_rc_box_acquire(plan);
}

void pf_plan_unref(PfPlan *plan)
{
    g_atomic_rc_box_release_full(plan, plan_clear);
}

PfPlan *pf_plan_load(const char *path, GError **error)
{
    gsize length;
    g_autofree char *text = pf_file_read(path, PF_MAX_PLAN_BYTES, &length, error);
    return text ? pf_plan_parse(text, length, error) : NULL;
}

gboolean pf_plan_save(const PfPlan *plan, const char *path, GError **error)
{
    return pf_file_write(path, plan->text, strlen(plan->text), error);
}

const PfParameter *pf_plan_parameter(const PfPlan *plan, const char *name)
{
    return g_hash_table_lookup(plan->parameters_by_name, name);
}

const PfStep *pf_plan_step(const PfPlan *plan, const char *name)
{
    return g_hash_table_lookup(plan->steps_by_name, name);
}

/* The unit that a bare number gets: the first of the right type in the old value. */
static const char *unit_of(const PfPlan *plan, const PfParameter *parameter)
{
    g_autoptr(GArray) literals = g_array_new(FALSE, FALSE, sizeof(PfLiteral));
    PfFormula formula = {plan->parameters_by_name, .literals = literals};
    pf_formula_evaluate(&formula, parameter->text, NULL);
    for (guint i = 0; i < literals->len; i++) {
        const PfUnit *unit = g_array_index(literals, PfLiteral, i).unit;
        if (unit && unit->type == parameter->type)
            return unit->name;
    }
    if (parameter->inputs->len && parameter->type == PF_TYPE_LENGTH &&
        ((PfParameter *)parameter->inputs->pdata[0])->source != PF_SOURCE_DERIVED)
        return unit_of(plan, parameter->inputs->pdata[0]);
    return parameter->type == PF_TYPE_ANGLE ? "deg" : "mm";
}

/* Turns what a user typed into the text that the plan holds. */
static char *spell_value(const PfPlan *plan, const PfParameter *parameter, const char *typed,
                         GError **error)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    if (strpbrk(text, "\r\n") || text[pf_formula_comment(text)]) {
        g_set_error_literal(error, PF_ERROR, PF_ERROR_PLAN, "a value is one line, with no “#”");
        return NULL;
    }
    if (strchr(text, ',') && g_regex_match_simple("^-?[1-9]\\d{0,2},\\d{3}(?!\\d)", text, 0, 0)) {
        g_set_error(error, PF_ERROR, PF_ERROR_PLAN,
                    "“%s” could be thousands or decimals; leave out the comma or use a point",
                    text);
        return NULL;
    }
    if (!strchr(text, '('))
        g_strdelimit(text, ",", '.');

    if (!*text || parameter->type == PF_TYPE_COUNT)
        return g_steal_pointer(&text);

    double value;
    const char *digits = text + (*text == '-');
    if (!digits[pf_decimal_read(digits, &value)] || !digits[pf_fraction_read(digits, &value)])
        return g_strdup_printf("%s %s", text, unit_of(plan, parameter));
    PfFormula formula = {plan->parameters_by_name};
    if (pf_formula_evaluate(&formula, text, NULL) && formula.type == PF_TYPE_COUNT)
        return g_strdup_printf("(%s) * 1 %s", text, unit_of(plan, parameter));
    return g_steal_pointer(&text);
}

static gboolean check_value(const PfPlan *plan, const PfParameter *parameter, const char *text,
                            GError **error)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    PfFormula formula = {plan->parameters_by_name, inputs};
    if (!pf_formula_evaluate(&formula, text, error))
        return FALSE;
    for (guint i = 0; i < inputs->len; i++) {
        const PfParameter *input = inputs->pdata[i];
        if (input->line >= parameter->line) {
            g_set_error(error, PF_ERROR, PF_ERROR_PLAN,
                        "a formula can use only earlier parameters, and “%s” is not one",
                        input->name);
            return FALSE;
        }
    }
    if (formula.type != parameter->type)
        g_set_error(error, PF_ERROR, PF_ERROR_PLAN, "expected %s, but “%s” is %s",
                    pf_type_describe(parameter->type), text, pf_type_describe(formula.type));
    return formula.type == parameter->type;
}

gboolean pf_length_read(const char *typed, double *mm, GError **error)
{
    g_autoptr(GHashTable) none = g_hash_table_new(g_str_hash, g_str_equal);
    const PfPlan plan = {.parameters_by_name = none};
    const PfParameter length = {.text = "1 mm", .type = PF_TYPE_LENGTH};
    g_autofree char *valid = g_utf8_make_valid(typed, -1);
    g_autofree char *text = spell_value(&plan, &length, valid, error);
    PfFormula formula = {none};
    if (!text || !check_value(&plan, &length, text, error))
        return FALSE;
    pf_formula_evaluate(&formula, text, NULL);
    *mm = formula.value;
    return TRUE;
}

typedef struct {
    const PfParameter *parameter;
    char *value;
} Edit;

static void edit_clear(gpointer edit)
{
    g_free(((Edit *)edit)->value);
}

static int compare_edits(gconstpointer a, gconstpointer b)
{
    return ((const Edit *)a)->parameter->line - ((const Edit *)b)->parameter->line;
}

static gboolean add_edit(GArray *edits, const PfPlan *plan, const PfSetting *setting,
                         GError **error)
{
    const PfParameter *parameter = pf_plan_parameter(plan, setting->name);
    if (!parameter)
        return pf_fail(error, PF_ERROR_PLAN, "the plan has no parameter named “%s”", setting->name);
    g_autofree char *valid = g_utf8_make_valid(setting->typed, -1);
    Edit edit = {parameter, spell_value(plan, parameter, valid, error)};
    g_array_append_val(edits, edit);
    if (edit.value && check_value(plan, parameter, edit.value, error))
        return TRUE;
    g_prefix_error(error, "%s: ", setting->name);
    return FALSE;
}

/* A run of edits is compared with where it began, unless that gave nothing to compare with. Returns
 * a plan with no origin of its own, or each edit would keep all before it alive. */
static PfPlan *find_origin(const PfPlan *plan)
{
    GBytes *known = plan->origin ? g_atomic_pointer_get(&plan->origin->candidates) : NULL;
    if (!known || g_bytes_get_size(known))
        return pf_plan_ref(plan->origin ? plan->origin : (PfPlan *)plan);
    PfPlan *copy = pf_plan_parse(plan->text, -1, NULL);
    GBytes *own = g_atomic_pointer_get(&plan->candidates);
    copy->candidates = own ? g_bytes_ref(own) : NULL;
    return copy;
}

PfPlan *pf_plan_set_all(const PfPlan *plan, const PfSetting *settings, guint n_settings,
                        GError **error)
{
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    g_array_set_clear_func(edits, edit_clear);
    for (guint i = 0; i < n_settings; i++)
        if (!add_edit(edits, plan, &settings[i], error))
            return NULL;
    g_array_sort(edits, compare_edits);
    g_autoptr(GString) text = g_string_new(NULL);
    gsize done = 0;
    for (guint i = 0; i < edits->len; i++) {
        const Edit *edit = &g_array_index(edits, Edit, i);
        g_assert(done <= edit->parameter->text_start);
        g_string_append_len(text, plan->text + done, (gssize)(edit->parameter->text_start - done));
        g_string_append(text, edit->value);
        done = edit->parameter->text_end;
    }
    PfPlan *edited = pf_plan_parse(g_string_append(text, plan->text + done)->str, -1, error);
    if (edited)
        edited->origin = find_origin(plan);
    if (!edited && n_settings == 1)
        g_prefix_error(error, "%s: ", settings->name);
    return edited;
}

PfPlan *pf_plan_set(const PfPlan *plan, const char *name, const char *typed, GError **error)
{
    return pf_plan_set_all(plan, &(PfSetting){name, typed}, 1, error);
}

PfPlan *pf_plan_dismiss_doubts(const PfPlan *plan)
{
    g_autoptr(GRegex) doubt =
        g_regex_new("^[ \\t]*doubt[ \\t]*\".*\\R?",
                    G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_NEWLINE_ANYCRLF, 0, NULL);
    g_autofree char *text = g_regex_replace_literal(doubt, plan->text, -1, 0, "", 0, NULL);
    return pf_plan_parse(text, -1, NULL);
}

char *pf_parameter_format(const PfParameter *parameter)
{
    g_autofree char *number = pf_decimal_format(parameter->value, 6);
    return g_strconcat(number, pf_type_suffix(parameter->type), NULL);
}
