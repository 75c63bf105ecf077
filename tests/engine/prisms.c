/* Parts made of prisms: their plans, and the rows that the decoder writes. */
#include "engine/picture/convert.h"
#include "tests/engine/support.h"

static void add_box(PfPrisms *prisms, double left, double low, double right, double high)
{
    pf_prisms_add_stroke(prisms, (PfStroke){left, low, .first = TRUE});
    pf_prisms_add_stroke(prisms, (PfStroke){left, high});
    pf_prisms_add_stroke(prisms, (PfStroke){right, high});
    pf_prisms_add_stroke(prisms, (PfStroke){right, low});
}

#define BRACKET_VOLUME ((60 * 40 - G_PI * 2 * 9 + G_PI * 25) * 5 + G_PI * 50 * 6 - G_PI * 4 * 6)

/* A plate with two holes, a disc beside it, and a half-round lug with a cross hole. */
static PfPrisms bracket(void)
{
    PfPrisms prisms = {0};
    pf_prisms_add(&prisms, 2, 0, 5, FALSE);
    pf_prisms_add_stroke(&prisms, (PfStroke){20, 0, .radius = 3});
    add_box(&prisms, -30, -20, 30, 20);
    pf_prisms_add_stroke(&prisms, (PfStroke){-20, 0, .radius = 3});
    pf_prisms_add_stroke(&prisms, (PfStroke){45, 0, .radius = 5});
    pf_prisms_add(&prisms, 1, 14, 20, FALSE);
    pf_prisms_add_stroke(&prisms, (PfStroke){-10, 5, G_PI, .first = TRUE});
    pf_prisms_add_stroke(&prisms, (PfStroke){10, 5});
    pf_prisms_add(&prisms, 1, -20, 20, TRUE);
    pf_prisms_add_stroke(&prisms, (PfStroke){0, 10, .radius = 2});
    return prisms;
}

static PfMeasures measure_prisms(const PfPrisms *prisms)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = pf_prisms_plan(prisms, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(PfPart) part = pf_part_build(plan, NULL, &error);
    g_assert_no_error(error);
    PfMeasures measures;
    g_assert_true(pf_part_measure(part, &measures, NULL, NULL));
    return measures;
}

static void test_plan(void)
{
    PfPrisms prisms = bracket();
    assert_close(measure_prisms(&prisms).volume, BRACKET_VOLUME);
    g_autoptr(PfPlan) plan = pf_prisms_plan(&prisms, NULL, NULL);
    g_test_message("%s", plan->text);
    g_assert_nonnull(strstr(plan->text, "step hole \"Cut the hole along Y\""));
    g_assert_nonnull(strstr(plan->text, "rectangle "));
    g_assert_nonnull(strstr(plan->text, "extrude through"));
}

static void test_design(void)
{
    PfPrisms prisms = bracket(), again;
    g_autoptr(PfDesign) design = pf_prisms_design(&prisms);
    g_assert_true(pf_design_prisms(design, &again));
    assert_close(measure_prisms(&again).volume, BRACKET_VOLUME);
    g_array_index(design->extrusions, PfExtrusion, 1).frame = pf_frame_turn(0, 30);
    g_assert_false(pf_design_prisms(design, &again));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/prisms/plan", test_plan);
    g_test_add_func("/prisms/design", test_design);
    return g_test_run();
}
