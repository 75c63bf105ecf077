/* After an edit, a name means the same feature, or the user is told. It never silently moves. */
#include "engine/build/stage.h"
#include "engine/dataset/dataset.h"
#include "tests/engine/cases.h"
#include "tests/engine/judge.h"

#define MOST_CHANGE 0.2
#define TOWERS                                                                                  \
    BLOCK "sketch a.top; circle 6 at -10 0; extrude 10 join | sketch a.top; circle 6 at 10 0; " \
          "extrude 10.5 join | "

typedef struct {
    int edits, refused, same, reported, unknown, silent, needless;
} Tally;

static gboolean is_reported(const PfBuild *before, const PfBuild *after)
{
    g_autoptr(GBytes) was = pf_stages_candidates(pf_build_stages(before));
    g_autoptr(GBytes) is = pf_stages_candidates(pf_build_stages(after));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    pf_rivals_compare(pf_build_plan(after), was, is, builder);
    g_auto(GStrv) doubts = g_strv_builder_end(builder);
    return *doubts != NULL;
}

static void try_edit(const PfBuild *before, const PfParameter *parameter, double value,
                     Tally *tally)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfBuild) after = build_with(before, parameter, value, &error);
    tally->edits++;
    if (!after) {
        g_assert_nonnull(strstr(error->message, "line "));
        tally->refused++;
        return;
    }
    Verdict verdict = judge_edit(before, after, parameter, value);
    gboolean reported = is_reported(before, after);
    int *count = verdict == VERDICT_UNKNOWN ? &tally->unknown
                 : verdict == VERDICT_MOVED ? (reported ? &tally->reported : &tally->silent)
                                            : (reported ? &tally->needless : &tally->same);
    ++*count;
    if (count == &tally->silent || count == &tally->needless)
        g_test_message("%s with %s = %.9g:\n%s", reported ? "needless doubt" : "silent move",
                       parameter->name, value, pf_build_plan(before)->text);
}

static void edit_each_parameter(const PfBuild *part, guint n_steps, GRand *rand, Tally *tally)
{
    for (guint i = 0; i < n_steps; i++) {
        const GPtrArray *parameters = ((PfStep *)pf_build_plan(part)->steps->pdata[i])->parameters;
        for (guint j = 0; j < parameters->len; j++) {
            const PfParameter *parameter = parameters->pdata[j];
            double value =
                parameter->value * (1 + g_rand_double_range(rand, -MOST_CHANGE, MOST_CHANGE));
            if (parameter->type == PF_TYPE_COUNT && parameter->value == round(parameter->value))
                value = round(value);
            if (value != parameter->value)
                try_edit(part, parameter, value, tally);
        }
    }
}

static void check_tally(const Tally *tally)
{
    g_test_message("%d edits: %d same, %d refused, %d moved and reported, %d moved silently, "
                   "%d doubted needlessly, %d not judged",
                   tally->edits, tally->same, tally->refused, tally->reported, tally->silent,
                   tally->needless, tally->unknown);
    g_assert_cmpint(tally->silent, ==, 0);
    g_assert_cmpint(tally->needless, <=, tally->edits / 100);
    g_assert_cmpint(tally->same, >, tally->edits / 2);
}

/* Returns a last step that names a side, or some edges, of any step or of the part. */
static char *draw_probe(const PfPart *part, GRand *rand)
{
    static const char *const sides[] = {"left", "right", "front", "back", "bottom", "top"};
    const GPtrArray *steps = pf_part_plan(part)->steps;
    guint chosen = g_rand_int_range(rand, 0, (int)steps->len + 1);
    const char *step = chosen < steps->len ? ((PfStep *)steps->pdata[chosen])->name : "part";
    const char *side = sides[g_rand_int_range(rand, 0, 6)],
               *other = sides[g_rand_int_range(rand, 0, 6)];
    /* The ball lies clear of the part, so that the step builds wherever the name leads. */
    const char *head = "step probe\nprobe_size = 1 mm\nprobe_far = 100 m\n";
    switch (g_rand_int_range(rand, 0, 3)) {
    case 0:
        return g_strdup_printf("%ssketch %s.%s offset probe_far\nsphere probe_size join\n", head,
                               step, side);
    case 1:
        return g_strdup_printf(
            "%ssketch XY offset probe_far\nsphere probe_size join at middle %s.%s_edges left top\n",
            head, step, side);
    default:
        return g_strdup_printf(
            "%ssketch XY offset probe_far\nsphere probe_size join at end %s.%s_edges.%s left top\n",
            head, step, side, other);
    }
}

static void test_generated_plans(gconstpointer probed)
{
    g_autoptr(PfLibrary) library = pf_library_load(PF_SOURCE_DIR "/resources/dataset", NULL);
    g_autoptr(GRand) rand = g_rand_new_with_seed(probed ? 12 : 11);
    Tally tally = {0};
    while (tally.edits < (g_test_thorough() ? 3000 : 300)) {
        g_autoptr(PfPair) pair = pf_pair_draw(library, rand, NULL);
        if (!pair || !pair->part || (!probed && pf_part_plan(pair->part)->steps->len == 1))
            continue;
        g_autofree char *probe = probed ? draw_probe(pair->part, rand) : NULL;
        g_autofree char *text = g_strconcat(PF_PLAN_HEADER, pair->steps, probe, NULL);
        g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, NULL);
        g_autoptr(PfBuild) part = plan ? pf_build_new(plan, NULL, NULL) : NULL;
        if (part)
            edit_each_parameter(part, pf_part_plan(pair->part)->steps->len, rand, &tally);
    }
    check_tally(&tally);
}

/* In each of these, two features are close rivals for a name. */
static void test_close_rivals(void)
{
    static const char *const plans[] = {
        TOWERS "sketch part.top; hole 2 3",
        TOWERS "chamfer 1 part.top_edges",
        "sketch XZ; rectangle 30 4; rectangle 4 20 flush left flush bottom; rectangle 4 21 flush "
        "right "
        "flush bottom; extrude 9 new | fillet 1 a.top_edges.y",
        "sketch XY; rectangle 40 8; circle 20 at 9.5 0; extrude 5 new | sketch a.right; hole 2 3",
        "sketch XY; start 0 0; line 20 0; line 21 12; line 0 10; close; extrude 5 new | fillet 1 "
        "a.side_edges.right",
        "sketch XY; start 0 0; line 20 0; line 20 10; line 10 10.5; line 0 10; close; extrude 5 "
        "new | "
        "chamfer 0.5 a.side_edges.convex",
        BLOCK "sketch a.top; circle 10 pair x 10.5; extrude 4 join | sketch b.top; hole 2 3",
        BLOCK "sketch a.top; rectangle 19 30 flush right; extrude 2 cut | sketch a.top; rectangle "
              "20 30 flush left; "
              "extrude 3 cut | chamfer 0.2 a.top_edges",
        BLOCK "sketch a.top; circle 4 at -9 3; circle 4 at 9 3.2; extrude through cut | "
              "sketch a.top; circle 6 at centre b.edges top; extrude 1 cut",
    };
    g_autoptr(GRand) rand = g_rand_new_with_seed(13);
    Tally tally = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(plans); i++) {
        g_autoptr(PfBuild) part = build(plans[i]);
        for (int round = 0; round < 3; round++)
            edit_each_parameter(part, pf_build_plan(part)->steps->len - 1, rand, &tally);
    }
    check_tally(&tally);
    g_assert_cmpint(tally.reported, >=, 15);
}

static PfPart *set_and_build(const PfPlan *plan, const char *name, const char *typed)
{
    g_autoptr(PfPlan) edited = pf_plan_set(plan, name, typed, NULL);
    return pf_part_build(edited, NULL, NULL);
}

static void test_the_user_is_told(void)
{
    g_autofree char *text = expand_plan(TOWERS "sketch part.top; hole 2 3");
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, NULL);
    g_autoptr(PfPart) moved = set_and_build(plan, "p6", "12");
    g_assert_true(g_str_has_prefix(*pf_part_doubts(moved),
                                   "Step d: since the edit, part.top is not the same face"));
    g_autoptr(PfPart) still = set_and_build(pf_part_plan(moved), "p1", "44");
    g_assert_nonnull(*pf_part_doubts(still));
    g_autoptr(PfPart) back = set_and_build(pf_part_plan(still), "p6", "9");
    g_assert_null(*pf_part_doubts(back));
    g_autoptr(PfPlan) accepted = pf_plan_dismiss_doubts(pf_part_plan(still));
    g_autoptr(PfPart) checked = pf_part_build(accepted, NULL, NULL);
    g_assert_null(*pf_part_doubts(checked));
}

static void test_slot_keeps_its_edge(void)
{
    static const struct {
        int radius;
        const char *hole;
    } edits[] = {{5, ""}, {8, ""}, {5, ""}, {5, "sketch a.top; hole 4 through at 3 -1 | "}};
    g_autoptr(PfBuild) last = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
        double radius = edits[i].radius;
        g_autofree char *shorthand = g_strdup_printf(
            "sketch XY; slot centres 30 %d; extrude 6 new | %sfillet 1 a.top_edges.front",
            2 * edits[i].radius, edits[i].hole);
        g_autofree char *text = expand_plan(shorthand);
        g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, NULL);
        g_autoptr(PfBuild) previous = g_steal_pointer(&last);
        last = pf_build_new(plan, &(PfBuildOptions){.previous = previous}, NULL);
        const PfStage *stage = pf_build_stages(last)->pdata[plan->steps->len - 1];
        g_assert_cmpuint(stage->picked->len, ==, 1);
        g_assert_true(pf_vec_same(g_array_index(stage->picked, PfEdgeInfo, 0).points[1],
                                  (PfVec){0, -radius, 6}));
        /* A fillet runs on along the edges that are tangent to its own. */
        double rim = 60 + 2 * PI * (radius - SPANDREL_CENTROID(1));
        assert_close(measure(last).volume,
                     6 * (60 * radius + PI * radius * radius - (*edits[i].hole ? 4 * PI : 0)) -
                         SPANDREL(1) * rim);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/references/slot-keeps-its-edge", test_slot_keeps_its_edge);
    g_test_add_func("/references/the-user-is-told", test_the_user_is_told);
    g_test_add_func("/references/close-rivals", test_close_rivals);
    g_test_add_data_func("/references/generated-plans", NULL, test_generated_plans);
    g_test_add_data_func("/references/probed-plans", "probed", test_generated_plans);
    return g_test_run();
}
