/* Parsing plans, evaluating their parameters, and editing them. */
#include "engine/plan/command.h"
#include "engine/plan/parser.h"
#include "engine/plan/signature.h"
#include "tests/engine/support.h"

#define ROD(parameters)                                               \
    "planform 1\nstep rod \"Rod\"\n  d = 1/2 in # stock\n" parameters \
    "  sketch XY\n  circle d\n  extrude d new\n"

static PfPlan *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    PfPlan *plan = pf_plan_parse(text, -1, &error);
    g_assert_no_error(error);
    return plan;
}

static void test_values(void)
{
    static const struct {
        const char *text;
        double value;
        PfType type;
        PfSource source;
    } cases[] = {
        {"2.5cm", 25, PF_TYPE_LENGTH},
        {"2 ft", 609.6, PF_TYPE_LENGTH},
        {".25\"", 6.35, PF_TYPE_LENGTH},
        {"-1-1/2 in", -38.1, PF_TYPE_LENGTH},
        {"1 1/2 IN", 38.1, PF_TYPE_LENGTH},
        {"0.1 m assumed", 100, PF_TYPE_LENGTH, PF_SOURCE_ASSUMED},
        {"6 mm  estimated # seen", 6, PF_TYPE_LENGTH, PF_SOURCE_ESTIMATED},
        {"clearance(M5) - tap(M2.5)", 3.45, PF_TYPE_LENGTH},
        {"360 deg / 8", 45, PF_TYPE_ANGLE},
        {"3-1/2", 2.5, PF_TYPE_COUNT},
        {"2 * (d - 2.7 mm) / 4", 5, PF_TYPE_LENGTH, PF_SOURCE_DERIVED},
        {"sqrt(d * d) * sin(30 deg)", 6.35, PF_TYPE_LENGTH, PF_SOURCE_DERIVED},
        {"max(d, 20 mm) / 1 mm", 20, PF_TYPE_COUNT, PF_SOURCE_DERIVED},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf(ROD("x = %s\n"), cases[i].text);
        g_autoptr(PfPlan) plan = parse(text);
        const PfParameter *x = pf_plan_parameter(plan, "x");
        assert_close(x->value, cases[i].value);
        g_assert_cmpint(x->type, ==, cases[i].type);
        g_assert_cmpint(x->source, ==, cases[i].source);
        g_assert_false(x->used);
    }
}

static void test_errors(void)
{
    static const char *const cases[][2] = {
        {"", "no steps"},
        {"solid cube", "line 1, column 1: this is not a plan"},
        {"planform 2\n", "later version"},
        {"planform 1\n\xff", "UTF-8"},
        {"planform 1\nx = 1\n", "line 2, column 1: expected “step”"},
        {ROD("  x = d - 2\n"), "line 4, column 12: the units do not agree"},
        {ROD("  x = 2 * y\n"), "line 4, column 11: no earlier parameter is named “y”"},
        {ROD("  x = 0,5 mm\n"), "decimals with a point"},
        {ROD("  x = 3 furlongs\n"), "expected a unit"},
        {ROD("  x = d * d\n"), "not a length"},
        {ROD("  x = d / 0\n"), "divides by zero"},
        {ROD("  x = tap(M7)\n"), "standard thread"},
        {ROD("  d = 3 mm\n"), "“d” is taken"},
        {ROD("") "step s\n  fillet 3 rod.edges\n",
         "line 8, column 10: expected a length parameter, but found the number 3"},
        {ROD("") "step s\n  fillet d bar.edges\n",
         "line 8, column 12: expected edges of an earlier step"},
        {ROD("") "step s\n  n = 3\n  fillet n rod.edges\n", "“n” is a count"},
        {ROD("") "step s\n  radius = 1 mm\n  sketch rod.top\n  circle radius\n", "the line ends"},
        {ROD("") "step s\n  sketch rod.top\n  circle d\n",
         "line 7, column 1: step s does not end in an operation"},
        {ROD("") "  fillet d rod.edges\n", "a new step"},
        {ROD("") "step rod\n", "“rod” is taken"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(pf_plan_parse(cases[i][0], -1, &error));
        assert_says(error, cases[i][1]);
    }
}

static void test_limits(void)
{
    g_autofree char *brackets = g_strnfill(10000, '(');
    g_autofree char *nested = g_strdup_printf(ROD("x = %s\n"), brackets);
    g_autofree char *huge = g_strnfill(PF_MAX_PLAN_BYTES + 1, '#');
    g_autoptr(GError) too_deep = NULL;
    g_autoptr(GError) too_long = NULL;
    g_assert_null(pf_plan_parse(nested, -1, &too_deep));
    assert_says(too_deep, "64 deep");
    g_assert_null(pf_plan_parse(huge, -1, &too_long));
    assert_says(too_long, "4 MB");
}

static void test_as_saved_elsewhere(void)
{
    g_autoptr(PfPlan) plan = parse("\uFEFFPlanform 1\r\n\r\nSTEP rod \"A # rod\"\r\n\td\t=\t2 "
                                   "MM\r\n\tSketch xy \rCIRCLE\u00A0 d\r\nextrude d NEW");
    g_autoptr(PfPlan) edited = pf_plan_set(plan, "d", "4", NULL);
    g_assert_cmpstr(pf_plan_step(edited, "rod")->sentence, ==, "A # rod");
    g_autoptr(PfBuild) part = pf_build_new(edited, NULL, NULL);
    assert_close(measure(part).volume, 16 * G_PI);
}

static void test_set(void)
{
    static const char *const cases[][2] = {
        {"0.75", "0.75 in"},          {"0,5", "0.5 in"},
        {" 7/16 ", "7/16 in"},        {"1 1/2", "1 1/2 in"},
        {"11.1125 mm", "11.1125 mm"}, {"0,125", "0.125 in"},
        {"1 + 2", "(1 + 2) * 1 in"},
    };
    g_autoptr(PfPlan) plan = parse(ROD("  half = d / 2\n"));
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PfPlan) edited = pf_plan_set(plan, "d", cases[i][0], NULL);
        g_autoptr(GString) expected = g_string_new(plan->text);
        g_string_replace(expected, "1/2 in", cases[i][1], 1);
        g_assert_cmpstr(edited->text, ==, expected->str);
        assert_close(pf_plan_parameter(edited, "half")->value,
                     pf_plan_parameter(edited, "d")->value / 2);
    }
}

static void test_set_refuses(void)
{
    static const char *const cases[][2] = {
        {"1,000", "thousands or decimals"}, {"", "expected a number"},
        {"30 deg", "expected a length"},    {"half", "only earlier parameters"},
        {"1 mm\nstep x", "one line"},
    };
    g_autoptr(PfPlan) plan = parse(ROD("  half = d / 2\n"));
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(pf_plan_set(plan, "d", cases[i][0], &error));
        assert_says(error, cases[i][1]);
    }
}

static void test_prompts_stay_text(void)
{
    const char *prompt = "Ø3\" \\n # \"\nstep evil\n";
    g_autofree char *quoted = pf_plan_quote(prompt);
    g_autofree char *text = g_strdup_printf(ROD("") "prompt %s\ndoubt %s\n", quoted, quoted);
    g_autoptr(PfPlan) plan = parse(text);
    g_assert_cmpstr(plan->doubts->pdata[0], ==, prompt);
    g_autoptr(PfPlan) checked = pf_plan_dismiss_doubts(plan);
    g_assert_cmpuint(checked->doubts->len, ==, 0);
    g_assert_cmpuint(checked->steps->len, ==, 1);
    g_assert_cmpstr(checked->prompts->pdata[0], ==, prompt);
}

static void list_labels(const GPtrArray *nodes, GHashTable *seen, GHashTable *labels)
{
    for (guint i = 0; i < nodes->len; i++) {
        const PfNode *node = nodes->pdata[i];
        if (!g_hash_table_add(seen, (gpointer)node))
            continue;
        if (node->slot == PF_SLOT_LABEL)
            g_hash_table_add(labels, node->label);
        list_labels(node->next, seen, labels);
    }
}

/* Returns the labels and the slots of a plan that has every first form of format 1, with @name for
 * all its parameters of one type, or NULL if that does not parse. */
static char *read_first_forms(const char *name, const char *type)
{
    g_autoptr(GString) text = g_string_new(
        "planform 1\nstep a\n$L = 1 mm\n$A = 1 deg\n$N = 1\nsketch XY at $L $L $L offset $L\n"
        "rectangle $L $L rounded $L chamfered $L wall $L turned $A at $L $L from left $L\n"
        "rectangle from $L $L to $L $L at corners $L $L at spacing $L $L at polar $L $A\n"
        "circle $L gap top $L pair x $L row $N $L column $N $L grid $N $N $L $L spread x $N $L\n"
        "ellipse $L $L bolt_circle $N $L starting $A around $N\npolygon $N side $L\nslot $L $L\n"
        "slot centres $L $L\ntab $L $L\nlink $L $L $L\nsemicircle $L\nsector $L $A\n"
        "arc_slot $L $L $A $A\ntriangle $L $L\nright_triangle $L $L\ntrapezoid $L $L $L\n"
        "star $N $L $L\nangle $L $L $L $L\nchannel $L $L $L $L\ntee $L $L $L $L\n"
        "ibeam $L $L $L $L\ncross $L $L $L\nstart $L $L\nline $L $L\nline up $L\narc $L $L $L\n"
        "close\nextrude $L new\nstep b\nsketch XY\nhole $L $L countersink $L $A\n"
        "step c\nsketch XY\ncone $L $L $L join\nstep d\nsketch XY\ncircle $L\nrevolve x $A cut\n"
        "step e\nrepeat a $N along x $L\nstep f\nshell $L\nstep g\nmove $L $L $L\n");
    g_string_replace(text, type, name, 0);
    g_string_replace(text, "$", "p", 0);
    g_autoptr(PfPlan) plan = pf_plan_parse(text->str, -1, NULL);
    GString *reading = g_string_new(NULL);
    for (guint i = 0; plan && i < plan->steps->len; i++) {
        const GPtrArray *commands = ((PfStep *)plan->steps->pdata[i])->commands;
        for (guint j = 0; j < commands->len; j++)
            for (PfArguments rest = pf_command_arguments(commands->pdata[j]); rest.next < rest.end;)
                g_string_append_printf(reading, "%d ", pf_arguments_take(&rest)->slot);
    }
    return g_string_free(reading, !plan);
}

/* A keyword that is added must not change a plan that has a parameter of its name. */
static void test_keywords_spare_parameters(void)
{
    g_auto(GStrv) taken = g_strsplit(
        "radius from corners spacing polar origin centres left right up down reverse symmetric "
        "both "
        "through through_wall to overall leaving rounded chamfered wall upright flipped turned at "
        "gap flush beyond pair row column grid spread bolt_circle around mirrored new join cut "
        "intersect",
        " ", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    list_labels(pf_signature_starts(), seen, labels);
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(labels, NULL);
    g_autofree char *usual = read_first_forms("plain", "$L");
    g_assert_nonnull(usual);
    for (const char **name = names; *name; name++) {
        for (const char *const *type = (const char *[]){"$L", "$A", "$N", NULL}; *type; type++) {
            g_autofree char *reading = read_first_forms(*name, *type);
            if (!g_strv_contains((const char **)taken, *name) && g_strcmp0(reading, usual) != 0)
                fail_case("a parameter named %s is now a keyword", *name);
        }
    }
}

static void test_reference_page(void)
{
    g_autofree char *page = NULL;
    g_assert_true(g_file_get_contents(PF_SOURCE_DIR "/docs/language.md", &page, NULL, NULL));
    for (const PfOperation *operation = pf_operations; operation->name; operation++) {
        g_autofree char *mention = g_strconcat("`", operation->name, NULL);
        g_assert_nonnull(strstr(page, mention));
    }
    g_auto(GStrv) blocks = g_strsplit(page, "```", 3);
    g_autoptr(PfPlan) plan = parse(blocks[1]);
    g_autoptr(PfBuild) part = pf_build_new(plan, NULL, NULL);
    assert_close(measure(part).volume,
                 8 * (6000 - 4.7625 * 4.7625 * (4 - G_PI) - G_PI * 5.5 * 5.5));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/plan/values", test_values);
    g_test_add_func("/plan/errors", test_errors);
    g_test_add_func("/plan/limits", test_limits);
    g_test_add_func("/plan/as-saved-elsewhere", test_as_saved_elsewhere);
    g_test_add_func("/plan/set", test_set);
    g_test_add_func("/plan/set-refuses", test_set_refuses);
    g_test_add_func("/plan/prompts-stay-text", test_prompts_stay_text);
    g_test_add_func("/plan/keywords-spare-parameters", test_keywords_spare_parameters);
    g_test_add_func("/plan/reference-page", test_reference_page);
    return g_test_run();
}
