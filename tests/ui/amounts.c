/* What the window works out without widgets: steps of a value, measures and suggested words. */
#include "ui/document/amounts.h"
#include "tests/ui/plate.h"
#include "ui/document/gauge.h"
#include "ui/document/suggest.h"

static void test_nudge(void)
{
    static const struct {
        const char *text;
        int steps;
        const char *moved;
    } rows[] = {
        {"80 mm", 3, "83 mm"},    {"6 mm", -2, "5.8 mm"},
        {"23.47 mm", 1, "24 mm"}, {"23.47 mm", 0, "23.47 mm"},
        {"2 mm", -99, "0.1 mm"},  {"-32 mm", 40, "8 mm"},
        {"3/16 in", 2, "1/4 in"}, {"1-1/2 in", 17, "2-1/32 in"},
        {".25 in", 1, "0.26 in"}, {"120 deg", 1, "121 deg"},
        {"6", -9, "1"},           {"1.02", 1, "1.03"},
        {"width / 2", 1, NULL},   {"2 mm + 1 mm", 1, NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *moved = pf_amount_nudge(rows[i].text, rows[i].steps);
        g_assert_cmpstr(moved, ==, rows[i].moved);
    }
}

static void assert_pair(PfElement a, PfElement b, const char *wanted)
{
    for (int order = 0; order < 2; order++) {
        g_autofree char *text = pf_gauge_pair(order ? &a : &b, order ? &b : &a, FALSE);
        g_assert_cmpstr(text, ==, wanted);
    }
}

static void test_gauge(void)
{
    PfElement top = {PF_ELEMENT_PLANE, .point = {9, 9, 6}, {0, 0, 1}},
              side = {PF_ELEMENT_PLANE, .point = {40}, {1}},
              bore = {PF_ELEMENT_CYLINDER, .point = {32, 17, -1}, {0, 0, -1}, 2.5};
    assert_pair(top, (PfElement){PF_ELEMENT_PLANE, .axis = {0, 0, -1}}, "Distance 6 mm");
    assert_pair(top, (PfElement){PF_ELEMENT_PLANE, .axis = {M_SQRT1_2, 0, M_SQRT1_2}},
                "Angle 135°");
    assert_pair(bore, side, "To the centre 8 mm");
    assert_pair(bore, top, "Angle 90°");
    assert_pair(bore, (PfElement){PF_ELEMENT_CIRCLE, .point = {29, 13, 6}},
                "Between centres 5 mm   ΔX 3 mm   ΔY 4 mm");
    assert_pair(top, (PfElement){PF_ELEMENT_SURFACE}, "");
    g_autofree char *text = pf_gauge_element(&(PfElement){PF_ELEMENT_CIRCLE, .radius = 6.35}, TRUE);
    g_assert_cmpstr(text, ==, "Diameter 0.5 in");
}

static void test_suggest(void)
{
    static const char *const rows[][2] = {
        {"  sk", "sketch"},
        {"  sketch plate.t", "plate.top"},
        {"  fillet corner_", "corner_radius"},
        {"  fillet inset holes.top_edges.f", "holes.top_edges.front"},
        {"  depth = 2 * thi", "thickness"},
        {"  sketch XY\n  circle inset\n  extrude thr", "through through_wall"},
        {"  extr", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strconcat(PLATE_PLAN "step more\n", rows[i][0], NULL);
        g_auto(GStrv) words = pf_suggest(text);
        g_autofree char *joined = g_strjoinv(" ", words);
        g_assert_cmpstr(joined, ==, rows[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/amounts/nudge", test_nudge);
    g_test_add_func("/amounts/gauge", test_gauge);
    g_test_add_func("/amounts/suggest", test_suggest);
    return g_test_run();
}
