/* Parts on which plain OpenCASCADE fails, or succeeds with the wrong solid. */
#include "engine/kernel/occt.h"
#include "engine/kernel/witness.h"
#include "tests/engine/cases.h"
#include "tests/engine/compare.h"

#define WALL "sketch XY; rectangle 40 2; extrude 10 new | "
#define PEG "sketch XY; circle 10; extrude 10 new | "
#define PLATE "sketch XY; rectangle 40 20; extrude 5 new | "
#define DISC "sketch XY; circle 50; extrude 2 new | "
#define CHAMFERED(c) (250 * PI - PI * (c) * (c) * (5 - (c) / 3.0))

static void test_solids(void)
{
    static const struct {
        const char *plan;
        double volume;
        guint n_faces; /* or 0, where it depends on the version of OpenCASCADE */
    } cases[] = {
        {WALL "fillet 1 a.top_edges.x", 800 - 80 * SPANDREL(1), 6},
        {WALL "fillet 2 a.top_edges.front", 800 - 40 * SPANDREL(2), 6},
        {WALL "fillet 1 a.side_edges", 800 - 40 * SPANDREL(1), 6},
        {PEG "chamfer 4 a.top_edges", CHAMFERED(4), 4},
        {PEG "chamfer 5 a.top_edges", CHAMFERED(5), 3},
        {PEG "fillet 5 a.top_edges", 125 * PI * 5 / 3, 3},
        {DISC "fillet 1 a.edges", 1250 * PI - 4 * PI * (25 - SPANDREL_CENTROID(1)) * SPANDREL(1),
         3},
        {BLOCK "sketch a.top; circle 4 at 0 -6; extrude through cut | fillet 3 a.top_edges.front",
         7797.1782, 8},
        {"sketch XY; sphere 10 new | sketch XY; rectangle 8 8; extrude symmetric 8 join",
         512 + 6 * PI * 14 / 3},
        {"sketch XY; rectangle 20 20; extrude 10 new | sketch XY; rectangle 20 20 at 20 0; extrude "
         "10 join",
         8000, 6},
        {DISC "shell 1 open a.top", (1250 - 576) * PI, 5},
        {"sketch XY; rectangle 210 210; extrude 3 new | sketch a.top; circle 4 grid 20n 20n 10 10; "
         "extrude through cut",
         3 * (210 * 210 - 1600 * PI), 406},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PfBuild) part = try_build(cases[i].plan, &error);
        if (!part)
            fail_case("%s: %s", cases[i].plan, error->message);
        else if (fabs(measure(part).volume - cases[i].volume) > 1e-4 ||
                 (cases[i].n_faces && count_faces(part) != cases[i].n_faces))
            fail_case("%s: %.4f mm³, %u faces", cases[i].plan, measure(part).volume,
                      count_faces(part));
        else if (*pf_build_doubts(part) || !pf_occt_verify(pf_build_solid(part), NULL, NULL) ||
                 find_mesh_flaw(pf_build_solid(part), 0.05))
            fail_case("%s: flawed", cases[i].plan);
    }
}

/* Inside a round that is tighter than the wall is thick, the cavity has a sharp edge. */
static void test_walls_thicker_than_rounds(void)
{
    static const VolumeCase cases[] = {
        {BLOCK "fillet 2 a.side_edges | shell 2.5 open a.top",
         8000 - 40 * SPANDREL(2) - 35 * 15 * 7.5},
        {BLOCK "fillet 2 a.side_edges | shell 2 open a.top", 8000 - 40 * SPANDREL(2) - 36 * 16 * 8},
        {BLOCK "fillet 1 a.edges | shell 2",
         8000 - 256 * SPANDREL(1) - (8 - 4 * PI / 3) - 36 * 16 * 6},
        {ROD "fillet 1 a.bottom_edges | shell 2 open a.top",
         5000 * PI - 2 * PI * (10 - SPANDREL_CENTROID(1)) * SPANDREL(1) - 64 * 48 * PI},
    };
    check_volumes(cases, G_N_ELEMENTS(cases));
}

/* Pipes of one size touch where their curves cross. */
static void test_equal_bores(void)
{
    static const VolumeCase cases[] = {
        {"sketch XY; rectangle 40 40; extrude 40 new | sketch XY; circle 12; extrude through cut | "
         "sketch YZ at 0 0 20; circle 12; extrude through cut",
         64000 - 80 * 36 * PI + 16.0 / 3 * 216},
        {ROD "sketch XZ at 0 0 25; circle 20; extrude 30 join", 8000 * PI - 8.0 / 3 * 1000},
    };
    guint n_calls = pf_occt_count_calls();
    check_volumes(cases, G_N_ELEMENTS(cases));
    g_assert_cmpuint(pf_occt_count_calls(), ==, n_calls);
}

static void test_wrong_booleans_are_refuted(void)
{
    g_autoptr(PfBuild) right = build(BLOCK "sketch a.top; circle 6 pair x 20; extrude 5 cut");
    g_autoptr(PfBuild) wrong = build(BLOCK "sketch a.top; circle 6 at 10 0; extrude 5 cut");
    g_autoptr(PfBuild) pegs = build("sketch XY; circle 6 pair x 20; extrude from 5 to 11 new");
    g_autoptr(GPtrArray) tools = pf_shape_solids(pf_build_solid(pegs), NULL);
    const PfShape *block = pf_build_solid_after(right, 0);
    g_assert_false(pf_boolean_is_refuted(PF_BOOLEAN_CUT, block, tools, pf_build_solid(right)));
    g_assert_true(pf_boolean_is_refuted(PF_BOOLEAN_CUT, block, tools, pf_build_solid(wrong)));
    g_assert_true(pf_boolean_is_refuted(PF_BOOLEAN_JOIN, block, tools, block));
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {PEG "chamfer 6 a.top_edges",
         "room for only 5 mm beside the edge at (-5, 0, 10); a smaller size of 5 mm builds"},
        {WALL "fillet 3 a.top_edges.front",
         "room for only 2 mm beside the edge at (0, -1, 10); a smaller radius of 2 mm builds"},
        {WALL "fillet 1.5 a.top_edges.x",
         "run into the one across the face; a smaller radius of 1 mm builds"},
        {BLOCK "shell 1 | fillet 4.5 a.top_edges.front", "a smaller radius of 3.4 mm builds"},
        {PLATE "sketch a.top; circle 5; extrude 3 reverse cut", "removes nothing"},
        {DISC "shell 2 open a.top", "try a thinner one"},
        {DISC "shell 3 open a.top", "try a thinner one"},
    };
    check_refusals(cases, G_N_ELEMENTS(cases));
}

static void test_doubts(void)
{
    static const char *const cases[][2] = {
        {PLATE "sketch a.top; circle 10 at 15 0; extrude through cut",
         "The part has a wall of zero thickness near (20, 0, 2.5), since step b."},
        {PLATE "sketch a.top; circle 10 at 15 0; extrude 2 cut",
         "The part has a wall of zero thickness near (20, 0, "},
        {PLATE "sketch a.top; rectangle 4 30; extrude through cut | chamfer 1 a.side_edges",
         "The part is in 2 separate pieces, since step b."},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PfBuild) part = build(cases[i][0]);
        const char *doubt = *pf_build_doubts(part);
        if (!doubt || !g_str_has_prefix(doubt, cases[i][1]))
            fail_case("%s: %s", cases[i][0], doubt ? doubt : "no doubt");
    }
}

static void test_both_pieces_are_kept(void)
{
    g_autoptr(PfBuild) part =
        build(PLATE "sketch a.top; rectangle 4 30 at 10 0; extrude through cut");
    assert_close(measure(part).volume, 36 * 20 * 5);
}

static void test_mended_flaw_is_no_doubt(void)
{
    g_autoptr(PfBuild) part = build(PLATE "sketch a.top; circle 10 at 15 0; extrude through cut | "
                                          "sketch a.right; rectangle 20 5; extrude 2 join");
    g_assert_null(*pf_build_doubts(part));
}

/* Their speed rests on this. */
static void test_examples_need_no_fallback(void)
{
    static const char *const names[] = {"plate.plan", "flange.plan", "enclosure.plan",
                                        "heat-sink.plan", "perforated.plan"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        guint n_calls = pf_occt_count_calls();
        g_autoptr(PfBuild) part = build_example(names[i]);
        g_assert_cmpstr(find_mesh_flaw(pf_build_solid(part), 0.1), ==, NULL);
        g_assert_cmpuint(pf_occt_count_calls(), ==, n_calls);
    }
}

static void test_ten_thousand_holes(void)
{
    g_autoptr(PfBuild) part =
        build("sketch XY; rectangle 1010 1010; extrude 3 new | sketch a.top; circle 5 grid 100n "
              "100n 10 10; extrude through cut | chamfer 0.5 b.top_edges");
    assert_close(measure(part).volume,
                 3 * 1010 * 1010 - 10000 * PI * (3 * 6.25 + 0.25 * (2.5 + 0.5 / 3)));
    g_assert_cmpstr(find_mesh_flaw(pf_build_solid(part), 0.1), ==, NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/hard-cases/solids", test_solids);
    g_test_add_func("/hard-cases/walls-thicker-than-rounds", test_walls_thicker_than_rounds);
    g_test_add_func("/hard-cases/equal-bores", test_equal_bores);
    g_test_add_func("/hard-cases/wrong-booleans-are-refuted", test_wrong_booleans_are_refuted);
    g_test_add_func("/hard-cases/refusals", test_refusals);
    g_test_add_func("/hard-cases/doubts", test_doubts);
    g_test_add_func("/hard-cases/both-pieces-are-kept", test_both_pieces_are_kept);
    g_test_add_func("/hard-cases/mended-flaw-is-no-doubt", test_mended_flaw_is_no_doubt);
    g_test_add_func("/hard-cases/examples-need-no-fallback", test_examples_need_no_fallback);
    g_test_add_func("/hard-cases/ten-thousand-holes", test_ten_thousand_holes);
    return g_test_run();
}
