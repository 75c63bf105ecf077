/* Every shape, clause and operation, against volumes and places worked out by formula. */
#include "tests/engine/cases.h"

static void test_shapes(void)
{
    double lean = asin(0.25);
    const VolumeCase cases[] = {
        {PRISM("rectangle from 30 5 to -10 25"), 800},
        {PRISM("circle radius 5"), 25 * PI},
        {PRISM("ellipse 10 30"), 75 * PI},
        {PRISM("polygon 6n flats 10"), 50 * sqrt(3)},
        {PRISM("polygon 4n corners 10"), 50},
        {PRISM("polygon 4n radius 5"), 50},
        {PRISM("polygon 3n side 4"), 4 * sqrt(3)},
        {PRISM("slot 30 10"), 200 + 25 * PI},
        {PRISM("slot centres 30 10"), 300 + 25 * PI},
        {PRISM("tab 30 10"), 250 + 12.5 * PI},
        {PRISM("link radius 10 5 20"),
         15 * 20 * cos(lean) + 100 * (PI / 2 + lean) + 25 * (PI / 2 - lean)},
        {PRISM("semicircle 20"), 50 * PI},
        {PRISM("sector radius 6 270d"), 27 * PI},
        {PRISM("arc_slot 20 4 10d 100d"), 40 * PI + 4 * PI},
        {PRISM("triangle 10 6"), 30},
        {PRISM("right_triangle 10 6"), 30},
        {PRISM("trapezoid 10 4 6"), 42},
        {PRISM("star 6n 20 10"), 12 * 25 * sin(PI / 6)},
        {PRISM("angle 30 20 2 3"), 60 + 54},
        {PRISM("channel 30 20 2"), 60 + 72},
        {PRISM("tee 30 20 2 4"), 60 + 72},
        {PRISM("ibeam 30 20 2 3"), 120 + 48},
        {PRISM("cross 30 20 2"), 60 + 36},
        {PRISM("start 0 0; line right 10; arc 10 10 5; line 0 10; close"), 100 + 12.5 * PI},
        {PRISM("start 0 0; line right 10; arc 10 10 5 clockwise; line left 10; line 0 0; close"),
         100 - 12.5 * PI},
        {PRISM("rectangle 30 20 rounded 4"), 600 - 4 * SPANDREL(4)},
        {PRISM("rectangle 30 20 rounded 10"), 200 + 100 * PI},
        {PRISM("rectangle 30 20 chamfered 4"), 600 - 32},
        {PRISM("rectangle 30 20 wall 2"), 600 - 26 * 16},
        {PRISM("rectangle 30 20 rounded 5 wall 2"),
         600 - 26 * 16 - 4 * SPANDREL(5) + 4 * SPANDREL(3)},
        {PRISM("circle 20 wall 2 outward"), 44 * PI},
        {PRISM("slot 30 10 wall 1"), 40 + 9 * PI},
        {PRISM("semicircle radius 25 wall 3 flipped"), (625 - 484) * PI / 2},
        {PRISM("rectangle 30 20; minus circle 4 at corners 5 5"), 600 - 16 * PI},
        {PRISM("rectangle 30 20; minus rectangle 10 5 flush top flush left"), 550},
        {PRISM("rectangle 30 4; rectangle 4 20"), 120 + 64},
        {PRISM("rectangle 20 4 at 8 0 around 4n"), 36 * 4 * 2 - 16},
    };
    check_volumes(cases, G_N_ELEMENTS(cases));
}

static void test_solids(void)
{
    const VolumeCase cases[] = {
        {BLOCK "sketch a.top; circle 4; extrude 3 cut", 8000 - 12 * PI},
        {BLOCK "sketch a.left; circle 4; extrude through cut", 8000 - 160 * PI},
        {BLOCK "sketch a.bottom; circle 4; extrude leaving 2 cut", 8000 - 32 * PI},
        {BLOCK "sketch a.top; circle 4; extrude overall 16 join", 8000 + 24 * PI},
        {BLOCK "sketch XZ; circle 4 at 0 5; extrude through cut", 8000 - 80 * PI},
        {BLOCK "sketch XY; circle 4; extrude from 8 to 15 join", 8000 + 20 * PI},
        {BLOCK "sketch XY; circle 4; extrude both 12 3 join", 8000 + 20 * PI},
        {BLOCK "sketch a.top offset 6; circle 4; extrude to a.top join", 8000 + 24 * PI},
        {BLOCK "sketch a.top; circle 10; extrude through intersect", 250 * PI},
        {BLOCK
         "sketch a.top; rectangle 10 10; extrude 4 cut | sketch b.floor; circle 4; extrude 2 join",
         7600 + 8 * PI},
        {BLOCK "sketch a.top; circle 6 at spacing 30 10; extrude 5 join | sketch b.top; circle 2; "
               "extrude through cut",
         8000 + 180 * PI - 60 * PI},
        {BLOCK "sketch a.top; hole 4 through counterbore 8 3 pair x 20", 8000 - 2 * (48 + 28) * PI},
        {BLOCK "sketch a.top; hole 4 6 countersink 8 90d", 8000 - 16 * PI - 2 * PI * 28 / 3},
        {BLOCK "sketch a.top; dome 10 cut", 8000 - 250 * PI / 3},
        {BLOCK "sketch a.top; circle 4 at 10 0; extrude through cut | mirror b YZ", 8000 - 80 * PI},
        {BLOCK "sketch a.top; circle 4 at -15 0; extrude 2 cut | repeat b 4n along x 10",
         8000 - 32 * PI},
        {BLOCK "move 5 0 7 | scale 2n | sketch a.top; circle 4; extrude through cut",
         64000 - 80 * PI},
        {ROD "sketch a.top; circle 2 at 6 0; extrude 5 cut | repeat b 6n around z",
         5000 * PI - 30 * PI},
        {ROD "sketch a.right; rectangle 30 10; extrude 10 cut", 5000 * PI - 500 * PI},
        {"sketch XY; rectangle 20 20 wall 2; extrude 10 new | sketch a.front; circle 4; extrude "
         "through_wall cut",
         1440 - 8 * PI},
        {"sketch XZ; rectangle 2 4 at 10 0; revolve y new", 160 * PI},
        {"sketch XY; rectangle 4 2 at 0 -10; revolve x 90d new", 40 * PI},
        {"sketch XY; cone 20 10 9 new", 3 * PI * 175},
        {"sketch YZ; cone radius 10 0 9 new", 300 * PI},
        {"sketch XY; sphere radius 3 new", 36 * PI},
        {"sketch XY; torus inside 16 4 new", 80 * PI * PI},
        {"sketch XY; rectangle 10 20; section 9; point; loft new", 600},
        {"sketch XY; rectangle 20 20; section 9; rectangle 10 10; loft new", 3 * 700},
        {"sketch XY; circle 20 wall 2; section 9; circle 10 wall 2; loft new", 3 * PI * (175 - 97)},
        {"sketch XY; sphere radius 5 new | sketch XY; rectangle 8 8; extrude symmetric 8 join",
         512 + 6 * PI * 14 / 3},
    };
    check_volumes(cases, G_N_ELEMENTS(cases));
}

static void test_edges(void)
{
    const VolumeCase cases[] = {
        {BLOCK "fillet 2 a.side_edges", 8000 - 40 * SPANDREL(2)},
        {BLOCK "fillet 2 a.edges.x", 8000 - 160 * SPANDREL(2)},
        {BLOCK "chamfer 2 a.top_edges.front", 8000 - 80},
        {BLOCK "chamfer 2 a.side_edges.right a.left_edges.back", 8000 - 60},
        {BLOCK "fillet 2 part.edges",
         36 * 16 * 6 + 4 * (36 * 16 + 36 * 6 + 16 * 6) + 4 * PI * 58 + 32 * PI / 3},
        /* The hole's rim is the hole's, and not the block's. */
        {BLOCK "sketch a.top; circle 4; extrude through cut | chamfer 1 a.top_edges",
         8000 - 40 * PI - 60 + 4.0 / 3},
        {BLOCK "sketch a.top; circle 4; extrude through cut | chamfer 1 b.start_edges",
         8000 - 40 * PI - 7 * PI / 3},
        {BLOCK "sketch a.top; circle 4; extrude 5 join | fillet 1 b.start_edges",
         8000 + 20 * PI + 2 * PI * (2 + SPANDREL_CENTROID(1)) * SPANDREL(1)},
        {TUBE "chamfer 1 a.top_edges.outer", 2250 * PI - 29 * PI / 3},
        {TUBE "chamfer 1 a.top_edges.inner", 2250 * PI - 16 * PI / 3},
        {PRISM("angle 30 20 2") " | fillet 3 a.edges.concave", 96 + SPANDREL(3)},
        {"sketch XY; circle 10; extrude 10 new | chamfer 4 a.top_edges",
         150 * PI + 4 * PI * 31 / 3},
        {BLOCK "shell 1 open a.top", 8000 - 38 * 18 * 9},
        {BLOCK "shell 1", 8000 - 38 * 18 * 8},
        {BLOCK "shell 1 outward open a.top", 42 * 22 * 11 - 8000},
        {BLOCK "shell 1 open a.left a.right", 8000 - 40 * 18 * 8},
        {"sketch XY; circle 50; extrude 2 new | shell 1 open a.top", 1250 * PI - 576 * PI},
    };
    check_volumes(cases, G_N_ELEMENTS(cases));
}

/* The bounds of what the last step adds to a block that spans (-20, -10, 0) to (20, 10, 10). */
static void test_places(void)
{
#define PIN(face, clauses) BLOCK "sketch " face "; rectangle 4 2 " clauses "; extrude 1 join"
    static const PlaceCase cases[] = {
        {PIN("a.top", "at 5 -3"), {{3, -4, 10}, {7, -2, 11}}},
        {PIN("a.bottom", "at 5 -3"), {{3, -4, -1}, {7, -2, 0}}},
        {PIN("a.back", "at 5 -3"), {{3, 10, 1}, {7, 11, 3}}},
        {PIN("a.left", "at 5 -3"), {{-21, 3, 1}, {-20, 7, 3}}},
        {PIN("a.top", "from left 5 gap top 3"), {{-17, 5, 10}, {-13, 7, 11}}},
        {PIN("a.top", "upright flush right"), {{18, -2, 10}, {20, 2, 11}}},
        {PIN("a.top", "at corners 5 4"), {{-17, -7, 10}, {17, 7, 11}}},
        {PIN("a.top", "at polar 5 90d"), {{-2, 4, 10}, {2, 6, 11}}},
        {PIN("a.top", "at origin"), {{0, 0, 10}, {4, 2, 11}}},
        {PIN("a.top", "grid 3n 2n 10 6"), {{-12, -4, 10}, {12, 4, 11}}},
        {PIN("a.top", "at 0 3 spread x 4n 5"), {{-17, 2, 10}, {17, 4, 11}}},
        {PIN("a.top", "bolt_circle 2n 12 starting 90d"), {{-1, -8, 10}, {1, 8, 11}}},
        {PIN("a.top", "at 5 3 mirrored y"), {{3, -4, 10}, {7, 4, 11}}},
        {BLOCK "sketch XY; rectangle 4 2 beyond left_right; extrude 1 join",
         {{-24, -1, 0}, {24, 1, 1}}},
        /* A triangle's centre is not the middle of its bounds. */
        {"sketch XY; polygon 3n radius 20; extrude 5 new | sketch a.top; rectangle 4 2; extrude 1 "
         "join",
         {{-2, -1, 5}, {2, 1, 6}}},
        /* A later cut does not move a face's centre. */
        {BLOCK "sketch a.top; rectangle 8 20 flush left; extrude 4 cut | sketch a.top; rectangle 4 "
               "2; extrude 1 join",
         {{-2, -1, 10}, {2, 1, 11}}},
    };
    check_places(cases, G_N_ELEMENTS(cases));
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {BLOCK "sketch a.top; circle 4; extrude 3 reverse cut", "step b: it removes nothing"},
        {BLOCK "sketch a.top; circle 4; extrude 3 reverse join", "adds nothing"},
        {BLOCK "sketch a.top; circle 100; extrude through cut", "nothing is left"},
        {BLOCK "sketch a.top; circle 4; extrude 3 new", "first step"},
        {BLOCK "fillet 15 a.side_edges", "smaller radius"},
        {BLOCK "fillet 1 a.top_edges | chamfer 1 a.top_edges", "no sharp edge at a.top_edges"},
        {BLOCK
         "sketch a.top; circle 4; extrude through cut | sketch b.floor; circle 2; extrude 1 join",
         "goes right through"},
        {BLOCK "sketch a.top; circle 0.1 grid 200n 200n 1 1; extrude 1 cut",
         "at most 20000 copies"},
        {"sketch XY; circle 10; extrude 10 new | chamfer 6 a.top_edges", "smaller size"},
        {"sketch XY; circle 50; extrude 2 new | shell 2 open a.top", "thinner"},
        {"sketch XY; circle 50; extrude 2 new | shell 3 open a.top", "thinner"},
        {"sketch XY; circle 10; revolve x new", "crosses the axis"},
        {PRISM("circle -3"),
         "line 6, column 9: step a: p1 is -3 mm, but must be greater than zero"},
        {PRISM("polygon 5.5n side 3"), "whole number"},
        {PRISM("circle 10 wall 5"), "too thick"},
        {PRISM("rectangle 10 4 rounded 3"), "too large"},
        {PRISM("circle 10; circle 4"), "begin with “minus”"},
        {PRISM("circle 10 flush left"), "no edge"},
        {PRISM("start 0 0; line 9 9; line 9 0; line 0 5; close"), "crosses itself"},
    };
    check_refusals(cases, G_N_ELEMENTS(cases));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/operations/shapes", test_shapes);
    g_test_add_func("/operations/solids", test_solids);
    g_test_add_func("/operations/edges", test_edges);
    g_test_add_func("/operations/places", test_places);
    g_test_add_func("/operations/refusals", test_refusals);
    return g_test_run();
}
