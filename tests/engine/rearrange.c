/* Changes to a plan's structure, which leave the rest of its text alone. */
#include "engine/plan/amend.h"
#include "engine/plan/blocks.h"
#include "engine/plan/rename.h"
#include "tests/engine/support.h"

#define HEAD "planform 1\r\nprompt \"w\"\r\n\r\n"
#define SLAB                                                                                   \
    "step slab \"w\"\r\n  w = 2 in # w\r\n  t = w / 4\r\n  sketch XY\r\n  rectangle w w\r\n  " \
    "extrude t new\r\n"
#define HOLE                                                                                  \
    "# Drill first\r\nstep hole\r\n  d = clearance(M5, close)\r\n\r\n  sketch slab.top\r\n  " \
    "circle d at -t 0\r\n  extrude through cut\r\n"
#define EASE "step ease\r\n  r = 1 mm\r\n  fillet r slab.side_edges"
#define PLAN HEAD SLAB "\r\n" HOLE "\r\n" EASE

static void assert_change(const char *text, guint block, PfBlockChange change, const char *wanted)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, NULL);
    g_autoptr(PfPlan) changed = pf_plan_change_block(plan, block, change, &error);
    if (changed)
        g_assert_cmpstr(changed->text, ==, wanted);
    else
        assert_says(error, wanted);
}

static void test_move_and_delete(void)
{
    assert_change(PLAN, 2, PF_BLOCK_UP, HEAD SLAB "\r\n" EASE "\n\r\n" HOLE);
    assert_change(PLAN, 1, PF_BLOCK_DOWN, HEAD SLAB "\r\n" EASE "\n\r\n" HOLE);
    assert_change(PLAN, 1, PF_BLOCK_DELETE, HEAD SLAB "\r\n" EASE);
    assert_change(PLAN, 1, PF_BLOCK_UP, "“hole” uses slab.top");
    assert_change(PLAN, 0, PF_BLOCK_DELETE, "“hole” uses slab.top");
    assert_change(PLAN, 0, PF_BLOCK_UP, "no step there");
    assert_change(PLAN, 2, PF_BLOCK_DOWN, "no step there");
    assert_change(HEAD SLAB, 0, PF_BLOCK_SUPPRESS, "no steps");
}

static void test_suppress_and_restore(void)
{
    g_autoptr(PfPlan) plan = pf_plan_parse(HEAD SLAB HOLE EASE, -1, NULL);
    g_autoptr(PfPlan) one = pf_plan_change_block(plan, 1, PF_BLOCK_SUPPRESS, NULL);
    g_autoptr(PfPlan) both = pf_plan_change_block(one, 2, PF_BLOCK_SUPPRESS, NULL);
    g_autoptr(GArray) blocks = pf_plan_blocks(both);
    g_assert_cmpuint(both->steps->len, ==, 1);
    g_assert_cmpuint(blocks->len, ==, 3);
    g_assert_cmpstr(g_array_index(blocks, PfBlock, 2).name, ==, "ease");
    g_autofree char *name = pf_plan_free_name(both, "hole");
    g_assert_cmpstr(name, ==, "hole2");
    assert_change(both->text, 2, PF_BLOCK_SUPPRESS, one->text);
    assert_change(one->text, 1, PF_BLOCK_SUPPRESS, plan->text);
}

static void test_rename(void)
{
    g_autoptr(PfPlan) plan = pf_plan_parse(PLAN, -1, NULL);
    g_autoptr(PfPlan) side = pf_plan_rename(plan, "w", "side", NULL);
    g_autoptr(PfPlan) thick = pf_plan_rename(side, "t", "thick", NULL);
    g_assert_nonnull(strstr(thick->text,
                            "\"w\"\r\n  side = 2 in # w\r\n  thick = side / 4\r\n"
                            "  sketch XY\r\n  rectangle side side\r\n  extrude thick new"));
    g_assert_nonnull(strstr(thick->text, "circle d at -thick 0"));
    static const char *const refused[][3] = {{"w", "t", "taken"},         {"w", "pi", "taken"},
                                             {"w", "a b", "letters"},     {"w", "", "letters"},
                                             {"t", "through", "keyword"}, {"w", "full", NULL}};
    for (gsize i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PfPlan) renamed = pf_plan_rename(plan, refused[i][0], refused[i][1], &error);
        if (refused[i][2])
            assert_says(error, refused[i][2]);
        else
            g_assert_nonnull(renamed);
    }
}

#define ROD(values) \
    PF_PLAN_HEADER "step rod \"Rod\"\n" values "  sketch XY\n  circle d\n  extrude h new\n"

static void test_a_parameter_named_estimated(void)
{
    g_autoptr(PfPlan) plan = pf_plan_parse(ROD("  a = 4 mm estimated\n  b = a\n  d = 2 *  a\n  c = "
                                               "a estimated\n  h = 9 mm estimated\n"),
                                           -1, NULL);
    g_autoptr(PfPlan) renamed = pf_plan_rename(plan, "a", "estimated", NULL);
    for (const char *name = "bdch"; *name; name++) {
        const PfParameter *was = pf_plan_parameter(plan, (char[]){*name, 0}),
                          *now = pf_plan_parameter(renamed, was->name);
        g_assert_cmpfloat(now->value, ==, was->value);
        g_assert_cmpint(now->source, ==,
                        strchr("bd", *name) ? PF_SOURCE_DERIVED : PF_SOURCE_ESTIMATED);
    }
    g_autoptr(PfPlan) back = pf_plan_rename(renamed, "estimated", "a", NULL);
    g_assert_cmpstr(back->text, ==, plan->text);
}

static void test_what_stays_estimated(void)
{
    static const char *const cases[][2] = {
        {"set h = 8 mm\n", "h = 8 mm\n"},
        {"set h = 16 mm\n", "h = 16 mm\n"},
        {"set h = 2.6 mm\n", "h = 2.6 mm\n"},
        {"set h = 6 mm\n", "h = 6 mm estimated\n"},
        {"set h = 6 mm + 2 mm\n", "h = 6 mm + 2 mm estimated\n"},
        {"set h = 2 * 6 mm\n", "h = 2 * 6 mm estimated\n"},
    };
    g_autoptr(PfPlan) plan =
        pf_plan_parse(ROD("  d = 4 mm estimated\n  h = 6 mm estimated\n"), -1, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PfPlan) amended = pf_plan_amend(plan, cases[i][0], NULL);
        g_assert_nonnull(strstr(amended->text, cases[i][1]));
        g_assert_nonnull(strstr(amended->text, "d = 4 mm estimated\n"));
    }
    g_autoptr(PfPlan) typed = pf_plan_set(plan, "h", "6", NULL);
    g_assert_cmpint(pf_plan_parameter(typed, "h")->source, ==, PF_SOURCE_STATED);
}

static void test_edits_do_not_keep_each_other(void)
{
    g_autoptr(PfPlan) plan = pf_plan_parse(HEAD SLAB, -1, NULL);
    for (int i = 0; i < 4; i++) {
        pf_part_unref(pf_part_build(plan, NULL, NULL));
        g_autoptr(PfPlan) before = plan;
        plan = pf_plan_set(before, "w", i % 2 ? "3" : "4", NULL);
    }
    g_assert_null(plan->origin->origin);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rearrange/move-and-delete", test_move_and_delete);
    g_test_add_func("/rearrange/suppress-and-restore", test_suppress_and_restore);
    g_test_add_func("/rearrange/rename", test_rename);
    g_test_add_func("/rearrange/a-parameter-named-estimated", test_a_parameter_named_estimated);
    g_test_add_func("/rearrange/what-stays-estimated", test_what_stays_estimated);
    g_test_add_func("/rearrange/edits-do-not-keep-each-other", test_edits_do_not_keep_each_other);
    return g_test_run();
}
