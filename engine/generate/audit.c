/* Checks a part against its prompt. */
#include "engine/generate/audit.h"

#include "engine/generate/mentions.h"
#include "engine/plan/command.h"
#include "engine/plan/formula.h"

/* A size that is said twice may be rounded the second time, by this part of it. */
#define RESTATED_TOLERANCE 2e-3
/* From its tap drill to a loose fit, a hole is within this part of its screw's size. */
#define SCREW_HOLE_RANGE 0.25

/* A length that is one number of the prompt. */
typedef struct {
    const PfParameter *parameter;
    const PfStep *step;
} Copied;

typedef struct {
    const PfPart *part;
    const PfPlan *before;
    GArray *mentions;
    GPtrArray *units; /* those that a bare number may be in */
    GArray *literals; /* PfLiteral, from the parameters in use */
    GArray *lengths;  /* their values in mm */
    GArray *copied;   /* Copied */
} Evidence;

static void evidence_clear(Evidence *evidence)
{
    g_array_unref(evidence->mentions);
    g_ptr_array_unref(evidence->units);
    g_array_unref(evidence->literals);
    g_array_unref(evidence->lengths);
    g_array_unref(evidence->copied);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evidence, evidence_clear)

static const PfMention *mention_at(const Evidence *evidence, guint i)
{
    return &g_array_index(evidence->mentions, PfMention, i);
}

static gboolean close_to(double a, double b, double tolerance)
{
    return fabs(fabs(a) - b) <= tolerance * b;
}

/* Bare numbers are in the units that the prompt names elsewhere or that the plan before it had,
 * and otherwise in mm. */
static void list_units(Evidence *evidence, const PfUnit *general)
{
    gboolean sure = general != NULL;
    if (general)
        g_ptr_array_add(evidence->units, (gpointer)general);
    for (guint i = 0; i < evidence->mentions->len; i++) {
        const PfMention *mention = mention_at(evidence, i);
        if (mention->unit && mention->unit->type == PF_TYPE_LENGTH) {
            g_ptr_array_add(evidence->units, (gpointer)mention->unit);
            sure |= !mention->unit_unsure;
        }
    }
    for (guint i = 0; i < evidence->literals->len; i++) {
        const PfUnit *unit = g_array_index(evidence->literals, PfLiteral, i).unit;
        if (unit && unit->type == PF_TYPE_LENGTH && !g_ptr_array_find(evidence->units, unit, NULL))
            g_ptr_array_add(evidence->units, (gpointer)unit);
    }
    if (!sure)
        g_ptr_array_add(evidence->units, (gpointer)&pf_units[0]);
}

static gboolean says_length(const Evidence *evidence, const PfMention *mention, double mm,
                            double tolerance)
{
    gboolean bare = !mention->unit || mention->unit_unsure;
    for (guint i = 0; i < evidence->units->len; i++) {
        const PfUnit *unit = evidence->units->pdata[i];
        if ((bare || unit == mention->unit) &&
            (close_to(mm, mention->value * unit->factor, tolerance) ||
             close_to(mm, mention->other * unit->factor, tolerance)))
            return TRUE;
    }
    return FALSE;
}

static gboolean says(const Evidence *evidence, const PfMention *mention, const PfLiteral *literal)
{
    if (literal->unit && literal->unit->type == PF_TYPE_LENGTH)
        return says_length(evidence, mention, literal->typed * literal->unit->factor, 1e-9);
    /* "3 x 20 mm" may be three of them, so a count may have been given a unit that it has not. */
    gboolean fits = literal->thread || !mention->unit || mention->unit_unsure ||
                    mention->unit == literal->unit ||
                    (mention->unit->type == PF_TYPE_ANGLE && literal->unit) ||
                    (!literal->unit && mention->text[strspn(mention->text, G_CSET_DIGITS)] == '\0');
    return fits && close_to(literal->typed, mention->value, 1e-9);
}

/* Counts can be implied by a word, and right angles by a shape. */
static gboolean is_grounded(const Evidence *evidence, const PfLiteral *literal)
{
    if ((!literal->unit && !literal->thread) || literal->typed == 0 ||
        (literal->unit && literal->unit->type == PF_TYPE_ANGLE && fmod(literal->typed, 90) == 0))
        return TRUE;
    for (guint i = 0; i < evidence->mentions->len; i++)
        if (says(evidence, mention_at(evidence, i), literal))
            return TRUE;
    return FALSE;
}

static void list_literals(const PfPlan *plan, const PfParameter *parameter, GArray *literals)
{
    PfFormula formula = {plan->parameters_by_name, .literals = literals};
    pf_formula_evaluate(&formula, parameter->text, NULL);
}

/* A follow-up may point something out by its old size. */
static void list_old_sizes(Evidence *evidence)
{
    GHashTableIter iter;
    const PfParameter *parameter;
    g_hash_table_iter_init(&iter, evidence->before->parameters_by_name);
    while (g_hash_table_iter_next(&iter, NULL, (gpointer *)&parameter))
        list_literals(evidence->before, parameter, evidence->literals);
}

static void weigh_parameter(Evidence *evidence, const PfStep *step, const PfParameter *parameter,
                            PfAudit *audit)
{
    const PfParameter *old =
        evidence->before ? pf_plan_parameter(evidence->before, parameter->name) : NULL;
    if (old && g_str_equal(old->text, parameter->text))
        return;
    if (!parameter->used) {
        g_ptr_array_add(audit->idle, (gpointer)parameter);
        return;
    }
    guint first = evidence->literals->len;
    gboolean grounded = parameter->source != PF_SOURCE_ASSUMED;
    if (grounded)
        list_literals(pf_part_plan(evidence->part), parameter, evidence->literals);
    /* In "8 mm + 2 mm", the first is what it was. */
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(PfLiteral));
    if (old && strstr(parameter->text, old->text) &&
        strchr(parameter->text + strlen(old->text), ' '))
        list_literals(evidence->before, old, kept);
    for (guint i = first + kept->len; i < evidence->literals->len; i++)
        grounded &= is_grounded(evidence, &g_array_index(evidence->literals, PfLiteral, i));
    if (!grounded)
        g_ptr_array_add(audit->assumed, (gpointer)parameter);
    if (parameter->type == PF_TYPE_LENGTH)
        g_array_append_val(evidence->lengths, parameter->value);
    if (grounded && parameter->type == PF_TYPE_LENGTH && parameter->value &&
        evidence->literals->len == first + 1 && !parameter->inputs->len &&
        !strchr(parameter->text, '('))
        g_array_append_vals(evidence->copied, &(Copied){parameter, step}, 1);
}

/* Where a size is missing, the model may take another feature's. One that is meant for both steps
 * is written once, and pointed at twice. */
static void find_shared(const Evidence *evidence, PfAudit *audit)
{
    const Copied *all = (const Copied *)evidence->copied->data,
                 *end = all ? all + evidence->copied->len : NULL;
    for (const Copied *one = all; one < end; one++) {
        double value = fabs(one->parameter->value);
        guint n_steps = 0, n_said = 0;
        const PfStep *last = NULL;
        for (const Copied *other = all; other < end; other++) {
            if (close_to(other->parameter->value, value, 1e-9) && other->step != last) {
                last = other->step;
                n_steps++;
            }
        }
        for (guint i = 0; i < evidence->mentions->len; i++)
            n_said += says_length(evidence, mention_at(evidence, i), value, 1e-9);
        if (n_steps > n_said)
            g_ptr_array_add(audit->shared, (gpointer)one->parameter);
    }
}

/* A radius beside its diameter, a wall beside both diameters, or a sum beside its terms. */
static gboolean follows_from_lengths(const Evidence *evidence, const PfMention *mention)
{
    const double *lengths = (const double *)evidence->lengths->data;
    for (guint i = 0; i < evidence->lengths->len; i++) {
        for (guint j = 0; j < evidence->lengths->len; j++) {
            double a = lengths[i], b = lengths[j];
            const double forms[] = {
                a + b, a - b, (a - b) / 2, a / 2, i == j ? 0 : a - 2 * b, i == j ? 0 : a + 2 * b};
            for (gsize k = 0; k < G_N_ELEMENTS(forms); k++)
                if (forms[k] > 0 && says_length(evidence, mention, forms[k], RESTATED_TOLERANCE))
                    return TRUE;
        }
    }
    return FALSE;
}

/* An overall size, or where the part reaches to after some step. */
static gboolean is_measured(const Evidence *evidence, const PfMention *mention)
{
    guint n_steps = pf_part_plan(evidence->part)->steps->len;
    for (guint step = mention->is_coordinate ? 0 : n_steps - 1; step < n_steps; step++) {
        PfBox box;
        if (!pf_part_bounds_after(evidence->part, step, &box, NULL))
            continue;
        for (int axis = 0; axis < 3; axis++) {
            double near = pf_box_near(box, pf_vec_axis(axis)),
                   far = pf_box_far(box, pf_vec_axis(axis));
            if (says_length(evidence, mention, far - near, RESTATED_TOLERANCE) ||
                (mention->is_coordinate &&
                 says_length(evidence, mention, (far - near) / 2, RESTATED_TOLERANCE)) ||
                (mention->is_coordinate &&
                 (says_length(evidence, mention, near, RESTATED_TOLERANCE) ||
                  says_length(evidence, mention, far, RESTATED_TOLERANCE))))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean goes_round(const Evidence *evidence)
{
    return g_regex_match_simple("^ .* (bolt_circle|around) (?!.* (over|every) )",
                                pf_part_plan(evidence->part)->text, G_REGEX_MULTILINE, 0);
}

/* "4 holes" for "at corners", and "45°" for a chamfer. */
static gboolean is_implied(const Evidence *evidence, const PfMention *mention)
{
    const GPtrArray *steps = pf_part_plan(evidence->part)->steps;
    gboolean is_angle = mention->unit && mention->unit->type == PF_TYPE_ANGLE;
    if (is_angle && fmod(mention->value, 90) == 0)
        return TRUE;
    for (guint i = 0; i < steps->len; i++) {
        gboolean chamfers = g_str_equal(pf_step_operation(steps->pdata[i])->name, "chamfer");
        if (chamfers && mention->value == 45 && (is_angle || !mention->unit))
            return TRUE;
    }
    /* "Every 60°", and "at 45°, 135°", for copies right round. */
    for (guint i = 0; is_angle && mention->value > 0 && i < evidence->literals->len; i++) {
        const PfLiteral *count = &g_array_index(evidence->literals, PfLiteral, i);
        if (!count->unit && !count->thread && count->typed > 2 && goes_round(evidence) &&
            fabs(remainder(mention->value * count->typed, 360)) < 1e-6)
            return TRUE;
    }
    return mention->counts && pf_part_has_count(evidence->part, (guint)mention->value);
}

/* "M4 holes (4.2 mm)": the next number is the hole's own diameter. */
static gboolean is_spelt_out(const Evidence *evidence, const PfMention *mention)
{
    const PfMention *next = mention + 1;
    return mention->is_screw && next <= mention_at(evidence, evidence->mentions->len - 1) &&
           next->restates && close_to(next->value, mention->value, SCREW_HOLE_RANGE);
}

static gboolean is_used(const Evidence *evidence, const PfMention *mention)
{
    if (mention->counts_features)
        return pf_part_has_count(evidence->part, (guint)mention->value);
    for (guint i = 0; i < evidence->literals->len; i++)
        if (says(evidence, mention, &g_array_index(evidence->literals, PfLiteral, i)))
            return TRUE;
    for (guint i = 0; i < evidence->lengths->len; i++)
        if (says_length(evidence, mention, g_array_index(evidence->lengths, double, i), 1e-9))
            return TRUE;
    return is_implied(evidence, mention) || is_spelt_out(evidence, mention) ||
           is_measured(evidence, mention) ||
           (mention->restates && follows_from_lengths(evidence, mention));
}

PfAudit *pf_audit_new(const char *prompt, const PfPart *part, const PfPlan *before)
{
    PfAudit *audit = g_new(PfAudit, 1);
    *audit = (PfAudit){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new(), g_ptr_array_new(),
                       g_ptr_array_new()};
    g_auto(Evidence) evidence = {part,
                                 before,
                                 pf_mentions_find(prompt),
                                 g_ptr_array_new(),
                                 g_array_new(FALSE, FALSE, sizeof(PfLiteral)),
                                 g_array_new(FALSE, FALSE, sizeof(double)),
                                 g_array_new(FALSE, FALSE, sizeof(Copied))};
    if (before)
        list_old_sizes(&evidence);
    list_units(&evidence, pf_mentions_general_unit(prompt));
    const GPtrArray *steps = pf_part_plan(part)->steps;
    for (guint i = 0; i < steps->len; i++) {
        const PfStep *step = steps->pdata[i];
        for (guint j = 0; j < step->parameters->len; j++)
            weigh_parameter(&evidence, step, step->parameters->pdata[j], audit);
    }
    for (guint i = 0; i < evidence.mentions->len; i++) {
        const PfMention *mention = mention_at(&evidence, i);
        if ((mention->is_size || mention->counts_features) && !is_used(&evidence, mention) &&
            !g_ptr_array_find_with_equal_func(audit->unused, mention->text, g_str_equal, NULL))
            g_ptr_array_add(audit->unused, g_strdup(mention->text));
    }
    find_shared(&evidence, audit);
    return audit;
}

void pf_audit_free(PfAudit *audit)
{
    g_ptr_array_unref(audit->unused);
    g_ptr_array_unref(audit->assumed);
    g_ptr_array_unref(audit->idle);
    g_ptr_array_unref(audit->shared);
    g_free(audit);
}

static void describe_list(const GPtrArray *items, gboolean are_parameters, const char *lead,
                          GPtrArray *doubts)
{
    if (!items->len)
        return;
    GString *sentence = g_string_new(lead);
    for (guint i = 0; i < items->len; i++) {
        const PfParameter *parameter = items->pdata[i];
        g_string_append(sentence, i ? ", " : ": ");
        if (are_parameters)
            g_string_append_printf(sentence, "%s = %s", parameter->name, parameter->text);
        else
            g_string_append(sentence, items->pdata[i]);
    }
    g_ptr_array_add(doubts, g_string_free(g_string_append_c(sentence, '.'), FALSE));
}

void pf_audit_describe(const PfAudit *audit, GPtrArray *doubts)
{
    describe_list(audit->unused, FALSE, "In the request but not used in the part", doubts);
    describe_list(audit->assumed, TRUE, "Not in the request, so assumed", doubts);
    describe_list(audit->shared, TRUE, "In the request once, but used for several sizes", doubts);
    describe_list(audit->idle, TRUE, "In the plan but with no effect on the part", doubts);
}
