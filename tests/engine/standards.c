/* Screws and gears, and requests that lean on trade sizes. */
#include "engine/plan/standards.h"
#include "engine/plan/formula.h"
#include "engine/sketch/shapes.h"
#include "tests/engine/cases.h"

#define HEAD "planform 1\nstep rod\n"
#define TAIL "sketch XY\ncircle d\nextrude d new\n"

static PfBuild *build_text(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, &error);
    PfBuild *part = plan ? pf_build_new(plan, NULL, &error) : NULL;
    g_assert_no_error(error);
    return part;
}

static void test_screws(void)
{
    static const struct {
        const char *text;
        double mm;
    } cases[] = {
        {"clearance(m5.0)", 5.5},
        {"clearance(M8, close) # fit", 8.4},
        {"clearance( M8x1 , LOOSE )", 10},
        {"tap(M10 × 1.25)", 8.8},
        {"tap(M6x.75)", 5.2},
        {"counterbore(M6) + counterbore_depth(M6)", 17.4},
        {"countersink(M4)", 8.96},
        {"thread(#10-32) # tapped", 0.19 * 25.4},
        {"tap(#10)", 0.1495 * 25.4},
        {"tap(10-32 UNF)", 0.159 * 25.4},
        {"tap(#0)", 0.0469 * 25.4},
        {"tap(1-64)", 0.0595 * 25.4},
        {"tap(1-8)", 0.875 * 25.4},
        {"tap(1/4\"-20)", 0.201 * 25.4},
        {"tap(1/4 unf)", 0.213 * 25.4},
        {"clearance(3/8, close)", 0.391 * 25.4},
    };
    g_autoptr(PfPlan) plan =
        pf_plan_parse(HEAD "counterbore = 1 mm\nd = counterbore\n" TAIL, -1, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf(HEAD "counterbore = 1 mm\nd = %s\n" TAIL, cases[i].text);
        g_autoptr(PfBuild) part = build_text(text);
        assert_close(measure(part).size[2], cases[i].mm);
    }
    g_autoptr(PfPlan) edited = pf_plan_set(plan, "d", "clearance(#6, loose)", NULL);
    assert_close(pf_plan_parameter(edited, "d")->value, 0.185 * 25.4);
}

static void test_unknown_screws(void)
{
    static const char *const cases[][2] = {
        {"tap(M8x2)", "standard thread"},         {"tap(1/4-28 UNC)", "standard thread"},
        {"clearance(M5, snug)", "close, normal"}, {"tap(M5, close)", "tables have no"},
        {"countersink(M24)", "give the size"},
    };
    g_autoptr(GHashTable) none = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        PfFormula formula = {none};
        g_assert_false(pf_formula_evaluate(&formula, cases[i][0], &error));
        g_assert_false(formula.unfinished);
        assert_says(error, cases[i][1]);
    }
}

/* A slip in a table shows against the rule of thumb that the standard rounds. */
static void test_tables_are_orderly(void)
{
    for (const PfScrew *screw = pf_screws; screw->name; screw++) {
        const double *sizes = screw->sizes, d = screw->diameter;
        for (int i = 0; sizes[0] && i <= PF_SCREW_COUNTERBORE; i++)
            g_assert_cmpfloat(sizes[i], >, i ? sizes[i - 1] : d);
        g_assert_cmpfloat(sizes[PF_SCREW_COUNTERBORE], <, 2.25 * d);
        g_assert_cmpfloat(sizes[PF_SCREW_COUNTERSINK], <, 2.4 * d);
        for (gsize i = 0; i < G_N_ELEMENTS(screw->threads); i++) {
            const PfThread *thread = &screw->threads[i];
            double pitch = pf_screw_is_metric(screw) ? thread->pitch : 1 / thread->pitch;
            if (thread->pitch)
                g_assert_cmpfloat_with_epsilon((d - thread->tap) / pitch, 1, 0.16);
        }
    }
}

/* The worst distance from points all along the flanks to the true involute, in modules. */
static double flank_error(int teeth, double degrees)
{
    g_autofree char *shorthand =
        g_strdup_printf(PRISM("gear %dn module 1 pressure %dd"), teeth, (int)degrees);
    g_autoptr(PfBuild) part = build(shorthand);
    g_autoptr(GArray) edges = pf_shape_edges(pf_build_solid(part), 0, NULL);
    double pressure = degrees * PI / 180, base = teeth * cos(pressure) / 2, worst = 0;
    for (guint i = 0; i < edges->len; i++) {
        const PfEdgeInfo *edge = &g_array_index(edges, PfEdgeInfo, i);
        const PfVec *p = edge->points;
        if (!edge->round || fabs(hypot(p[0].x, p[0].y) - hypot(p[2].x, p[2].y)) < 1e-9)
            continue;
        PfVec centre = pf_arc_centre(&(PfCurve){PF_CURVE_ARC, p[0], p[1], p[2]});
        for (int k = 0; k <= 20; k++) {
            PfVec way = pf_vec_unit(
                pf_vec_sub(pf_vec_along(p[0], pf_vec_sub(p[2], p[0]), k / 20.0), centre));
            PfVec at = pf_vec_along(centre, way, pf_vec_length(pf_vec_sub(p[0], centre)));
            double angle = acos(fmin(base / hypot(at.x, at.y), 1));
            double half = PI / 2 / teeth + tan(pressure) - pressure - tan(angle) + angle;
            worst =
                fmax(worst, base * fabs(fabs(remainder(atan2(at.y, at.x), 2 * PI / teeth)) - half));
        }
    }
    return worst;
}

static void test_gear_flanks(void)
{
    const int gears[][2] = {{6, 20}, {11, 25}, {20, 20}, {33, 14}, {43, 20}, {90, 20}};
    for (gsize i = 0; i < G_N_ELEMENTS(gears); i++) {
        double error = flank_error(gears[i][0], gears[i][1]);
        g_assert_cmpfloat(error, >, 0);
        g_assert_cmpfloat(error, <, 1e-3);
    }
}

static void test_gear_sizes(void)
{
    static const char *const same[] = {PRISM("gear 20n module 2"), PRISM("gear 20n pitch 40"),
                                       PRISM("gear 20n outside 44"),
                                       PRISM("gear 20n diametral 12.7n outside 44 pressure 20d")};
    for (gsize i = 0; i < G_N_ELEMENTS(same); i++) {
        g_autoptr(PfBuild) part = build(same[i]);
        g_assert_null(*pf_build_doubts(part));
        assert_close(measure(part).size[0], 44);
        /* The area under the involute, in closed form. */
        double base = 20 * cos(PI / 9), roll = sqrt(pow(22 / base, 2) - 1);
        double half = PI / 40 + tan(PI / 9) - PI / 9, land = half - roll + atan(roll);
        double tooth =
            base * base * pow(roll, 3) / 3 + 22 * 22 * land + 17.5 * 17.5 * (PI / 20 - half);
        g_assert_cmpfloat_with_epsilon(measure(part).volume, 20 * tooth, 0.1);
    }
    static const char *const refused[][2] = {
        {PRISM("gear 5n module 2"), "from 6 to 500"},
        {PRISM("gear 20n module 2 outside 56"), "would be Ø44"},
    };
    check_refusals(refused, G_N_ELEMENTS(refused));
}

static void test_oversize_gear(void)
{
    g_autoptr(PfBuild) part = build("sketch XY; gear 20n module 2 outside 48; extrude 10 new");
    assert_close(measure(part).size[0], 48);
    g_assert_nonnull(strstr(*pf_build_doubts(part), "would be Ø44"));
}

static void test_bored_bar(void)
{
    g_autoptr(PfBuild) part =
        build_text("planform 1\nstep bar\nd = 60 mm\nlength = 3\"\nbore = 2\"\n"
                   "sketch XY\ncircle d\nminus circle bore\nextrude length new\n"
                   "step spigot\nlast = 6 mm\nturned_to = 56 mm\nsketch bar.right\ngroove last "
                   "root turned_to flush top\n");
    g_assert_cmpfloat_with_epsilon(measure(part).volume, 58819.436, 1e-3);
}

static void test_bordered_sheet(void)
{
    g_autoptr(PfBuild) part = build_text("planform 1\nstep sheet\nw = 24\"\nl = 48\"\nt = "
                                         ".25\"\nsketch XY\nrectangle w l\nextrude t new\n"
                                         "step holes\nn = 12\nd = .328\"\ninset = .75\"\nsketch "
                                         "sheet.top\nhole d through border n inset\n");
    g_assert_cmpfloat_with_epsilon(measure(part).volume, 4715320.49, 1e-2);
    g_assert_cmpuint(count_faces(part), ==, 6 + 12);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/standards/screws", test_screws);
    g_test_add_func("/standards/unknown-screws", test_unknown_screws);
    g_test_add_func("/standards/tables-are-orderly", test_tables_are_orderly);
    g_test_add_func("/standards/gear-flanks", test_gear_flanks);
    g_test_add_func("/standards/gear-sizes", test_gear_sizes);
    g_test_add_func("/standards/oversize-gear", test_oversize_gear);
    g_test_add_func("/standards/bored-bar", test_bored_bar);
    g_test_add_func("/standards/bordered-sheet", test_bordered_sheet);
    return g_test_run();
}
