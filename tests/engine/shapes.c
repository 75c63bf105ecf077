/* The ways of giving a shape's sizes and its place that spare a writer any sums. */
#include "tests/engine/cases.h"

#define SQUARE "rectangle 40 40; minus "
#define BOSS BLOCK "sketch a.top; rectangle 4 full flush right; extrude 5 join | "
#define LUG "sketch XY; tab 30 20; extrude 10 new | "
#define PEG "; extrude 1 join"

static void test_shapes(void)
{
    double root3 = sqrt(3);
    const SolidCase cases[] = {
        {PRISM("polygon 6n apothem 5"), 50 * root3, 8},
        {PRISM("tab straight 10 4"), 40 + 2 * PI, 6},
        {PRISM("parallelogram 10 4 -3"), 40, 6},
        {PRISM("trapezoid 20 45d 4"), 64, 6},
        {PRISM("trapezoid 20 135d 4"), 96, 6},
        {PRISM("right_triangle 6 60d"), 18 * root3, 5},
        {PRISM("stairs 3n 4 2"), 48, 10},
        {PRISM("stairs 3n overall 12 6"), 48, 10},
        {PRISM("zed 20 12 10 2 3"), 40 + 24 + 18, 10},
        {PRISM("circle 20 flat 5"), 100 * PI - SEGMENT(10, 5), 4},
        {PRISM("circle 20 flat across 4"), SEGMENT(10, 6), 4},
        {PRISM("circle radius 10 flats 14"), 100 * PI - 2 * SEGMENT(10, 7), 6},
        {PRISM("start 0 0; line right 8; line polar 6 120d; close"), 12 * root3, 5},
        {PRISM(SQUARE "rectangle within 3 within 5"), 1600 - 34 * 30, 10},
        {PRISM(SQUARE "circle within 5"), 1600 - 225 * PI, 7},
        {PRISM(SQUARE "notch top 6 10"), 1540, 10},
        {PRISM(SQUARE "notch left 6 to -5"), 1450, 10},
        {PRISM(SQUARE "notch right 6 10 round"), 1558 - 4.5 * PI, 10},
        {PRISM(SQUARE "notch bottom 6 to 0 round centre"), 1480 - 4.5 * PI, 10},
        {PRISM(SQUARE "notch top 6 round"), 1600 - 4.5 * PI, 8},
        {PRISM(SQUARE "notch top 16 4 round"), 1600 - SEGMENT(10, 6), 8},
        {PRISM(SQUARE "notch top 6 5 vee"), 1585, 9},
        {PRISM(SQUARE "notch top 6 vee 60d"), 1600 - 9 * root3, 9},
        {PRISM(SQUARE "notch top deep 4 vee 90d"), 1584, 9},
        {PRISM(SQUARE "notch top 10 2 vee 90d"), 1584, 10},
        {PRISM("circle 20; minus notch right 12 to 7 around 3n"),
         100 * PI - 3 * (SEGMENT(10, 8) + 12), 14},
        {"sketch XY; circle 20; extrude 9 new | sketch a.top; rectangle full 12; extrude 2 cut",
         700 * PI + 4 * SEGMENT(10, 6), 7},
        {"sketch XY; capsule 6 20 new", 36 * PI + 126 * PI, 3},
        {"sketch XY; capsule radius 3 straight 20 new", 36 * PI + 180 * PI, 3},
        {"sketch XY; cone 12 0 90d new", 72 * PI, 2},
        {"sketch XY; cone 6 12 90d new", 63 * PI, 3},
        {BLOCK "sketch a.top; circle 2 border 12n 2; extrude through cut", 8000 - 120 * PI, 18},
        {ROD "sketch a.top; hole 2 1 border 5n 2", 4995 * PI, 13},
        {PRISM("circle 20 at 3 4; minus circle 2 border 8n 2"), 92 * PI, 11},
        {PRISM(SQUARE "circle 2 border 6n 2"), 1600 - 6 * PI, 12},
        {BLOCK "sketch a.top; hole 2 through border 4n 3n 2", 8000 - 100 * PI, 16},
    };
    check_solids(cases, G_N_ELEMENTS(cases));
}

static void test_places(void)
{
    const PlaceCase cases[] = {
        {BLOCK "sketch a.top; rectangle within 3 full" PEG, {{-17, -10, 10}, {17, 10, 11}}},
        {BLOCK "sketch a.top; slot within 2 4 upright" PEG, {{-2, -8, 10}, {2, 8, 11}}},
        {BLOCK "sketch a.top; rectangle within -2 4" PEG, {{-22, -2, 10}, {22, 2, 11}}},
        {"sketch XY; rectangle 40 20 at origin; extrude 10 new | sketch XY offset 10; circle "
         "full" PEG,
         {{10, 0, 10}, {30, 20, 11}}},
        {PRISM("rectangle 30 4 align left 2 align top -1"), {{2, -5, 0}, {32, -1, 1}}},
        {PRISM("parallelogram 10 4 45d"), {{-7, -2, 0}, {7, 2, 1}}},
        {BLOCK "sketch a.top; notch bottom 4 3 from left 5; extrude 1 cut",
         {{-17, -10, 9}, {-13, -7, 10}}},
        {BOSS "sketch a.top; circle 2 past b.left 6" PEG, {{9, -1, 10}, {11, 1, 11}}},
        {BOSS "sketch a.top; rectangle 2 2 beyond b.left gap a.back 1" PEG,
         {{14, 7, 10}, {16, 9, 11}}},
        {BOSS "sketch b.left; circle 2 from a.front 3; extrude 1 join",
         {{15, -8, 11.5}, {16, -6, 13.5}}},
        {BLOCK "sketch a.top; circle 2 past right 0.5" PEG, {{19.5, -1, 10}, {21.5, 1, 11}}},
        {BLOCK "sketch a.top; circle 2 from left 3 toward right 3n 5" PEG,
         {{-18, -1, 10}, {-6, 1, 11}}},
        {BLOCK "sketch a.top; circle 2 column 4n over 12" PEG, {{-1, -7, 10}, {1, 7, 11}}},
        {BLOCK "sketch a.top; circle 2 bolt_circle 3n 16 over 180d" PEG,
         {{-9, -1, 10}, {9, 9, 11}}},
        {BLOCK "sketch a.top; circle 2 at 8 0 around 2n every -90d" PEG,
         {{-1, -9, 10}, {9, 1, 11}}},
        {BLOCK "sketch a.top; circle 2 bolt_circle 4n 16 over 360d" PEG,
         {{-9, -9, 10}, {9, 9, 11}}},
    };
    check_places(cases, G_N_ELEMENTS(cases));
}

static void test_snaps(void)
{
    const PlaceCase cases[] = {
        {LUG "sketch a.top; circle 2 at centre a.top_edges" PEG, {{4, -1, 10}, {6, 1, 11}}},
        {LUG "sketch a.top; circle 2 at middle a.top_edges.left" PEG,
         {{-16, -1, 10}, {-14, 1, 11}}},
        {BLOCK "sketch a.top; circle 2 at end a.top_edges right top" PEG,
         {{19, 9, 10}, {21, 11, 11}}},
        {BLOCK "fillet 4 a.side_edges | sketch a.top; circle 2 at centre a.top_edges" PEG,
         {{-17, -7, 10}, {17, 7, 11}}},
        {LUG "sketch a.top; hole 4 through at -9 4 | sketch a.top; circle 2 at between a.edges "
             "b.edges" PEG,
         {{-3, 1, 10}, {-1, 3, 11}}},
        {BLOCK "sketch a.top; circle 6 pair x 20; extrude 2 join | sketch b.top; circle 2 at "
               "centre b.edges" PEG,
         {{-11, -1, 12}, {11, 1, 13}}},
        {BOSS "sketch XZ; start end b.top_edges left; line middle a.bottom_edges.front; line right "
              "16; close; "
              "extrude 1 join",
         {{16 * 10 / 15.0, 0, 10}, {16, 1, 15}}},
    };
    check_places(cases, G_N_ELEMENTS(cases));
}

/* Of two ways to share twelve out, the one with equal pitches has a copy mid-way along each side.
 */
static void test_border_is_even(void)
{
    g_autoptr(PfBuild) all = build(PRISM("rectangle 44 24; minus circle 2 border 12n 2"));
    g_autoptr(PfBuild) rows =
        build(PRISM("rectangle 44 24; minus circle 2 grid 5n 2n 10 20; minus circle 2 pair x 40"));
    for (int axis = 0; axis < 3; axis++)
        assert_close(measure(all).gyration[axis], measure(rows).gyration[axis]);
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {PRISM("rectangle full 4"), "no edge"},
        {PRISM(SQUARE "circle within 20"), "leaves nothing"},
        {PRISM(SQUARE "notch top 4 to 20"), "no depth"},
        {PRISM(SQUARE "notch top 4 9 vee 90d"), "meet before"},
        {PRISM(SQUARE "notch top 4 vee 180d"), "between 0 and 180"},
        {PRISM(SQUARE "circle 1 border 7n 2"), "an even number"},
        {PRISM(SQUARE "circle 1 border 999998n 2"), "at most 20000"},
        {PRISM(SQUARE "circle 1 at 9 0 around 5n every 90d"), "within one turn"},
        {PRISM("trapezoid 4 45d 9"), "sides meet"},
        {PRISM("circle 4 flats 5"), "must cross"},
        {"sketch XY; capsule 6 6 new", "longer than"},
        {"sketch XY; cone 6 6 30d new", "two sizes"},
        {BLOCK "sketch a.top; hole 1 1 at centre a.edges", "no circle or arc at a.edges"},
        {BLOCK "sketch a.top; hole 1 1 from a.bottom 2", "not square"},
        {BLOCK "sketch a.top; start end a.top_edges left; line 0 0; line up 3; close" PEG,
         "2 points"},
    };
    check_refusals(cases, G_N_ELEMENTS(cases));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shapes/solids", test_shapes);
    g_test_add_func("/shapes/places", test_places);
    g_test_add_func("/shapes/snaps", test_snaps);
    g_test_add_func("/shapes/border-is-even", test_border_is_even);
    g_test_add_func("/shapes/refusals", test_refusals);
    return g_test_run();
}
