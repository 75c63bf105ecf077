/* Tilted planes, and the names of what is made on them. */
#include "tests/engine/cases.h"

#define ASKEW "sketch XY at 3 4 5 tilted z 20d tilted x 35d tilted z 50d; "
#define SLAB ASKEW "rectangle 40 20; extrude 10 new | "
#define SPOKES                                                                                    \
    "sketch XY; rectangle 20 20; extrude 10 new | sketch YZ at 0 0 5; circle 4; extrude 30 join " \
    "| repeat b 6n around z | "
#define LEANING BLOCK "sketch a.top tilted y 30d; "

static double volume_of(const char *plan)
{
    g_autoptr(PfBuild) part = build(plan);
    return measure(part).volume;
}

/* Whatever follows a first step gives the same part, however that step is tilted. */
static void test_same_as_square(void)
{
    static const char *const endings[] = {
        "sketch a.top; circle 4 from left 3; extrude through cut",
        "sketch a.end; rectangle 8 4 flush right flush top; extrude overall 25 join",
        "sketch a.front; hole 3 through counterbore 5 2 at corners 4 3",
        "sketch a.left; circle 4; extrude leaving 3 cut",
        "sketch a.top; circle 4; extrude 6 cut | sketch b.floor; circle 2; extrude to a.top join",
        "shell 1 open a.top | sketch a.back; circle 3; extrude through_wall cut",
        "fillet 2 a.side_edges.right",
        "chamfer 1 a.top_edges.front a.bottom_edges.y",
        "sketch a.top; polygon 3n radius 5; extrude 4 join | sketch b.end; hole 2 through",
        "sketch a.top; circle 4 pair x 20; extrude 4 join | fillet 1 b.start_edges",
        "sketch a.top; rectangle 4 4 at 9 0; revolve y 90d cut",
        "sketch a.top; rectangle 8 8; section 5; point; loft join",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *square = g_strconcat(BLOCK, endings[i], NULL);
        g_autofree char *tilted = g_strconcat(SLAB, endings[i], NULL);
        g_autoptr(PfBuild) one = build(square), other = build(tilted);
        PfMeasures a = measure(one), b = measure(other);
        assert_close(b.volume, a.volume);
        for (int axis = 0; axis < 3; axis++)
            assert_close(b.gyration[axis], a.gyration[axis]);
    }
}

static void test_volumes(void)
{
    double slope = tan(PI / 6), spokes = volume_of(SPOKES "move 0 0 1");
    const VolumeCase cases[] = {
        {LEANING "circle 4; extrude 8 join", 8000 + 32 * PI},
        {LEANING "hole 4 6", 8000 - 24 * PI},
        {LEANING "hole 4 through", 8000 - 40 * PI * hypot(1, slope)},
        {LEANING "rectangle 4 2; extrude through cut", 8000 - 80 * hypot(1, slope)},
        {LEANING "rectangle 4 2; extrude 8 join | chamfer 0.5 b.end_edges",
         8064 - 12 * 0.125 + 4 * 0.125 / 3},
        {"sketch XY; rectangle 40 20; extrude 0.5 new | sketch a.top tilted y 45d; circle 8; "
         "extrude 9 join",
         400 + 144 * PI},
        {BLOCK "sketch XY at 0 0 5 tilted y 30d; circle 4; extrude through cut",
         8000 - 40 * PI * hypot(1, slope)},
        {SPOKES "sketch c.end; hole 2 3", spokes - 5 * 3 * PI},
        {SPOKES "chamfer 1 c.end_edges", spokes - 5 * 5 * PI / 3},
        {PRISM("start 5 0; arc 0 5 5 clockwise long; line 0 0; close"), 75 * PI / 4},
        {PRISM("start 5 0; arc 0 -5 about 0 0; line 0 0; close"), 75 * PI / 4},
        {PRISM("start 5 0; arc 0 -5 about 0 0 clockwise; line 0 0; close"), 25 * PI / 4},
        {PRISM("start 5 0; arc -5 0 about 0 0; close"), 25 * PI / 2},
        {PRISM("start 5 0; arc 0 5 through 3 -4; line 0 0; close"), 75 * PI / 4},
        {PRISM("start 5 0; arc 0 5 through 4 3; line 0 0; close"), 25 * PI / 4},
    };
    check_volumes(cases, G_N_ELEMENTS(cases));
}

static void test_places(void)
{
    double c = sqrt(3) / 2;
    const PlaceCase cases[] = {
        {"sketch XY at 1 2 3 tilted x 90d offset 4; rectangle from 0 0 to 5 6; extrude 1 new",
         {{1, -3, 3}, {6, -2, 9}}},
        {"sketch XY tilted z 90d tilted x 90d; rectangle from 0 0 to 5 6; extrude 1 new",
         {{-6, -1, 0}, {0, 0, 5}}},
        {"sketch XY tilted x 30d; rectangle from 0 0 to 5 6; extrude 2 new",
         {{0, -1, 0}, {5, 6 * c, 3 + 2 * c}}},
        {BLOCK "sketch a.top at 5 1 0; rectangle 4 2 flush left; extrude 1 join",
         {{-20, 0, 10}, {-16, 2, 11}}},
        {BLOCK "sketch XY tilted z 90d; rectangle 4 2 flush right; extrude 1 cut",
         {{-1, 6, 0}, {1, 10, 1}}},
    };
    check_places(cases, G_N_ELEMENTS(cases));
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {LEANING "circle 4 from left 3; extrude 8 join", "no edge"},
        {LEANING "circle 4; extrude to a.bottom cut", "not one plane, parallel"},
        {LEANING "circle 4; extrude 8 join | sketch b.start; hole 1 1", "leans on a face"},
        {BLOCK "sketch a.top tilted x 90d; hole 1 1", "less than 90"},
        {PRISM("start 5 0; arc 0 6 about 0 0; close"), "not equally far"},
        {PRISM("start 5 0; arc 9 0 through 7 0; close"), "in line"},
    };
    check_refusals(cases, G_N_ELEMENTS(cases));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/planes/same-as-square", test_same_as_square);
    g_test_add_func("/planes/volumes", test_volumes);
    g_test_add_func("/planes/places", test_places);
    g_test_add_func("/planes/refusals", test_refusals);
    return g_test_run();
}
