/* Holes, tapers, sweeps, cuts in round sides and repeated steps, by volume and count of faces. */
#include "tests/engine/cases.h"

#define BOX "sketch XY; rectangle 40 20 wall 2; extrude 20 new | "
#define HUB "sketch XY; circle 40; extrude 10 new | sketch a.top; hole 20 through | "
#define PIPE "sketch XY; circle 10; minus circle 8; "
#define BOSS BLOCK "sketch a.top; circle 6 at 12 0; extrude 4 join | sketch b.top; hole 2 3 | "
#define FRUSTUM(a, b, h) ((h) * ((a) + sqrt((a) * (b)) + (b)) / 3)
/* The area of a circle of radius r that lies within w / 2 of a diameter. */
#define BAND(r, w) (PI * (r) * (r)-2 * SEGMENT(r, (w) / 2.0))
/* What a keyway takes from a shaft, and from a hub, per unit length. */
#define SHAFT_SEAT(r, w, depth) (BAND(r, w) / 2 - (w) * ((r) - (depth)))
#define HUB_SEAT(r, w, depth) ((w) * ((r) + (depth)) - BAND(r, w) / 2)

static void test_holes(void)
{
    const SolidCase cases[] = {
        {BLOCK "sketch a.top; hole 6 4 pointed", 8000 - 9 * PI * (4 + 1 / tan(59 * PI / 180)), 8},
        {BLOCK "sketch a.top; hole 6 4 pointed 90d counterbore 8 1", 8000 - 52 * PI, 10},
        {BOX "sketch a.front; hole 4 through_wall pair x 10", 4480 - 16 * PI, 12},
        /* As wide as the bore that it meets: a third of d³ is shared. */
        {"sketch XY; rectangle 40 40; extrude 40 new | sketch a.right; hole 10 through | sketch "
         "a.top; hole 10 through_wall",
         64000 - 1500 * PI + 1000.0 / 3, 8},
        {BOX "sketch a.left; hole 4 through_wall countersink 6 90d", 4480 - 4 * PI - 19 * PI / 3,
         12},
    };
    check_solids(cases, G_N_ELEMENTS(cases));
}

static void test_tapers(void)
{
    const SolidCase cases[] = {
        {"sketch XY; rectangle 20 20; extrude 5 taper 45d new", FRUSTUM(400, 100, 5.0), 6},
        {"sketch XZ; circle 10; extrude 5 reverse taper -45d new", FRUSTUM(25, 100, 5.0) * PI, 3},
        {"sketch XY; rectangle 20 20 rounded 6; extrude 2 taper 45d new",
         FRUSTUM(400, 256, 2.0) - (4 - PI) * FRUSTUM(36, 16, 2.0), 10},
        {"sketch XY; circle 20 wall 6; extrude 2 taper 45d new",
         PI * (FRUSTUM(100, 64, 2.0) - FRUSTUM(16, 36, 2.0)), 4},
        {"sketch XY; semicircle 20; extrude 0.01 taper 45d new", 0.01 * SEGMENT(9.995, 0.005), 4},
        {"sketch XY; angle 20 20 8; extrude 1 taper 45d new", 256 - 40 + 4 / 3.0, 8},
        {"sketch XY; rectangle 20 20; extrude symmetric 10 taper 45d new",
         2 * FRUSTUM(400, 100, 5.0), 10},
        {"sketch XY; circle 20; extrude from -1 to -6 taper 45d new", FRUSTUM(25, 100, 5.0) * PI,
         3},
        {BLOCK "sketch a.top; rectangle 10 10 pair x 20; extrude 2 taper 45d cut",
         8000 - 2 * FRUSTUM(100, 36, 2.0), 16},
    };
    check_solids(cases, G_N_ELEMENTS(cases));
}

static void test_sweeps(void)
{
    const SolidCase cases[] = {
        {PIPE "sweep straight 20 bend right 10 straight 5 new", 9 * PI * (25 + 5 * PI), 8},
        {PIPE "sweep bend back 10 180d new", 90 * PI * PI, 4},
        {PIPE "sweep up 30 right 30 back 30 rounded 10 new", 9 * PI * (50 + 10 * PI), 12},
        {PIPE "sweep to 30 0 0 to 60 30 0 rounded 10 new",
         9 * PI * (30 + 30 * sqrt(2) - 20 * tan(PI / 8) + 2.5 * PI), 8},
        {PIPE "sweep up 30 left 20 new", 9 * PI * 50, 6},
        {"sketch XY; rectangle 4 6; sweep up 30 right 20 down 30 new", 24 * 80, 10},
        {BLOCK "sketch a.top; circle 2 at -5 0; sweep down 6 right 10 up 6 rounded 2 cut",
         8000 - PI * (14 + 2 * PI), 11},
        {PIPE "sweep bend right 10 30d straight 4 new | chamfer 0.5 a.end_edges.outer",
         15 * PI * PI + 36 * PI - 0.25 * PI * (5 - 0.5 / 3), 7},
    };
    check_solids(cases, G_N_ELEMENTS(cases));
    const PlaceCase places[] = {
        {PIPE "sweep straight 20 bend right 10 straight 5 new", {{-5, -5, 0}, {15, 5, 35}}},
        {PIPE "sweep down 20 front 30 rounded 10 new | move 1 0 0 | sketch a.end; circle 12; "
              "extrude 2 join",
         {{-5, -32, -26}, {7, -30, -14}}},
        {PIPE "sweep right 20 up 30 rounded 10 new | sketch a.start; circle 12; extrude 2 join",
         {{-2, -6, -6}, {0, 6, 6}}},
        {PIPE "sweep bend right 10 60d new | sketch a.end; circle 10; extrude 2 join",
         {{2.5, -5, 2.5 * sqrt(3)}, {7.5 + sqrt(3), 5, 7.5 * sqrt(3) + 1}}},
        {BLOCK "sketch a.top; circle 2 at 5 0; sweep up 6 right 9 rounded 2 join | mirror b YZ | "
               "sketch c.end; circle 4; extrude 1 join",
         {{-15, -2, 14}, {-14, 2, 18}}},
    };
    check_places(places, G_N_ELEMENTS(places));
}

static void test_round_sides(void)
{
    double rod = 5000 * PI, hub = 3000 * PI;
    const SolidCase cases[] = {
        {ROD "sketch a.right; groove 3 2", rod - 108 * PI, 7},
        {ROD "sketch a.back; groove 3 root 16 column 2n 10", rod - 216 * PI, 11},
        {ROD "sketch a.right; groove 6 root 16 flush top", rod - 216 * PI, 5},
        {ROD "sketch a.right; groove 6 vee 90d", rod - 9 * 18 * PI, 6},
        {ROD "sketch a.right; groove 4 round", rod - 4 * PI * PI * (10 - 8 / (3 * PI)), 5},
        {HUB "sketch b.right; groove 2 root 24", hub - 88 * PI, 8},
        {"sketch YZ; circle 20; extrude 50 new | sketch a.top; groove 3 2 gap left 4",
         rod - 108 * PI, 7},
        {ROD "sketch a.right; keyway 6 3", rod - 50 * SHAFT_SEAT(10, 6, 3), 6},
        {ROD "sketch a.back; keyway standard 20 flush top", rod - 20 * SHAFT_SEAT(10, 6, 3.5), 7},
        {ROD "sketch a.left; keyway 6 across 16 20", rod - 20 * SHAFT_SEAT(10, 6, 4), 8},
        {HUB "sketch b.right; keyway standard", hub - 10 * HUB_SEAT(10, 6, 2.8), 7},
        {HUB "sketch b.front; keyway 4 across 22", hub - 10 * HUB_SEAT(10, 4, 2), 7},
        {ROD "sketch a.right; flat 2", rod - 50 * SEGMENT(10, 8), 4},
        {ROD "sketch a.front; flat across 17 10 flush bottom", rod - 10 * SEGMENT(10, 7), 5},
        {ROD "sketch a.right; flats 16 10", rod - 20 * SEGMENT(10, 8), 9},
        {"sketch XY tilted x 30d; circle 20; extrude 50 new | sketch a.right; flats 16 10 gap top "
         "2",
         rod - 20 * SEGMENT(10, 8), 9},
    };
    check_solids(cases, G_N_ELEMENTS(cases));
    const PlaceCase places[] = {
        {ROD "sketch a.back; keyway 6 3 20 round gap top 5", {{-3, 7, 25}, {3, 10, 45}}},
        {HUB "sketch b.left; groove 2 1 from top 3", {{-11, -11, 6}, {11, 11, 8}}},
        {ROD "sketch a.right; flats 16 10 | sketch b.floor; circle 2; extrude 1 join",
         {{-9, -1, 24}, {9, 1, 26}}},
    };
    check_places(places, G_N_ELEMENTS(places));
}

static void test_repeats(void)
{
    double boss = 33 * PI, root = SPANDREL(0.5) * 2 * PI * (3 + SPANDREL_CENTROID(0.5));
    const SolidCase cases[] = {
        {BOSS "mirror b and c YZ", 8000 + 2 * boss, 14},
        {BOSS "fillet 0.5 b.start_edges | repeat b and c and d 3n along x -12",
         8000 + 3 * (boss + root), 21},
        {BOSS "fillet 0.5 b.start_edges | repeat b and c and d 2n around z",
         8000 + 2 * (boss + root), 16},
        {BOSS "repeat b and c 2n along x -8 | move 3 0 0 | scale 2n | mirror d YZ middle",
         8 * (8000 + 3 * boss), 18},
        {BLOCK "chamfer 2 a.side_edges.right | mirror b YZ", 8000 - 80, 10},
        {BLOCK "mirror part a.right", 16000, 6},
        {BLOCK "sketch a.top; hole 2 through at -10 -5 | repeat b 3n along x 10 2n along y 10",
         8000 - 60 * PI, 12},
    };
    check_solids(cases, G_N_ELEMENTS(cases));
#define PIN                                                                                    \
    "sketch XY; rectangle 40 40 at origin; extrude 10 new | sketch XY at 30 20 10; circle 2; " \
    "extrude 1 join | "
    const PlaceCase places[] = {
        {PIN "repeat b 3n around a over 180d", {{9, 19, 10}, {21, 31, 11}}},
        {PIN "repeat b 2n around z at 25 20 0 every -90d", {{24, 14, 10}, {26, 16, 11}}},
        {PIN "repeat b 5n along y over 16", {{29, 23, 10}, {31, 37, 11}}},
        {PIN "mirror b YZ middle", {{9, 19, 10}, {11, 21, 11}}},
        {PIN "mirror b XZ at 15", {{29, 9, 10}, {31, 11, 11}}},
    };
    check_places(places, G_N_ELEMENTS(places));
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {BLOCK "sketch a.top; hole 2 3 pointed 180d", "between 0 and 180"},
        {"sketch XY; rectangle 20 8; extrude 5 taper 45d new", "smaller angle"},
        {"sketch XY; circle 8; extrude 5 taper 45d new", "smaller angle"},
        {"sketch XY; rectangle 20 20 rounded 2; extrude 5 taper 45d new", "smaller angle"},
        {"sketch XY; circle 20 wall 2; extrude 5 taper 45d new", "smaller angle"},
        {"sketch XY; ellipse 20 8; extrude 5 taper 5d new", "only lines and arcs"},
        {PIPE "sweep bend right 4 new", "too tight"},
        {PIPE "sweep bend up 40 new", "to one side"},
        {PIPE "sweep up 30 right 15 down 30 rounded 10 new", "too short"},
        {PIPE "sweep up 30 down 10 new", "doubles back"},
        {PIPE "sweep to 0 0 0 new", "no length"},
        {BLOCK "sketch a.right; groove 1 1", "round side"},
        {ROD "sketch a.top; keyway 1 1", "round side"},
        {ROD "sketch a.right; groove 1 10", "in two"},
        {ROD "sketch a.right; groove 1 1 from left 3", "only along the axis"},
        {ROD "sketch a.right; flats 21", "into the side"},
        {"sketch XY; circle 4; extrude 9 new | sketch a.right; keyway standard", "Ø6 to Ø130"},
        {HUB "sketch b.right; flat 1", "when it is cut"},
        {BOSS "fillet 0.5 b.start_edges | mirror d YZ", "lacks one of the sharp edges"},
        {BOSS "move 1 0 0 | mirror d YZ", "no shape of its own"},
        {BOSS "mirror b and part YZ", "stands alone"},
        {BOSS "repeat c 40n along x 1 40n along y 1", "from 2 to 1000"},
    };
    check_refusals(cases, G_N_ELEMENTS(cases));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/features/holes", test_holes);
    g_test_add_func("/features/tapers", test_tapers);
    g_test_add_func("/features/sweeps", test_sweeps);
    g_test_add_func("/features/round-sides", test_round_sides);
    g_test_add_func("/features/repeats", test_repeats);
    g_test_add_func("/features/refusals", test_refusals);
    return g_test_run();
}
