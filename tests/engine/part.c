/* Whole parts: the examples, and rebuilding after an edit. */
#include "engine/metrics/compare.h"
#include "tests/engine/support.h"

static void test_examples(void)
{
    g_autoptr(PfBuild) plate = build_example("plate.plan");
    assert_close(measure(plate).volume, 8 * (6000 - 25 * (4 - G_PI) - G_PI * 5.5 * 5.5));
    g_autoptr(PfBuild) flange = build_example("flange.plan");
    assert_close(measure(flange).volume,
                 G_PI * (12 * 3600 + 25 * 900 - 37 * 400 - 96 * 20.25 - 50));
    g_autoptr(PfBuild) enclosure = build_example("enclosure.plan");
    double outside = 40 * (9600 - 64 * (4 - G_PI)), inside = 37.5 * (115 * 75 - 30.25 * (4 - G_PI));
    assert_close(measure(enclosure).volume,
                 outside - inside + G_PI * (640 - 50) - 30 * (39 + 2.25 * G_PI));
}

static void count_call(const char *message, double fraction, gpointer count)
{
    (*(int *)count)++;
}

static void test_edit_reuses_earlier_steps(void)
{
    g_autoptr(PfBuild) before = build_example("plate.plan");
    double volume = measure(before).volume;
    g_autoptr(PfPlan) plan = pf_plan_set(pf_build_plan(before), "corner_radius", "8", NULL);
    int n_run = 0;
    g_autoptr(PfBuild) after =
        pf_build_new(plan, &(PfBuildOptions){before, NULL, count_call, &n_run}, NULL);
    g_assert_cmpint(n_run, ==, 1);
    assert_close(measure(after).volume, volume - 8 * (64 - 25) * (4 - G_PI));
    assert_close(measure(before).volume, volume);
}

static void test_cancel(void)
{
    g_autoptr(PfBuild) part = build_example("plate.plan");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_cancellable_cancel(cancellable);
    g_assert_null(
        pf_build_new(pf_build_plan(part), &(PfBuildOptions){.cancellable = cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_pieces_are_reported(void)
{
    g_autoptr(PfBuild) part = build("sketch XY; rectangle 40 20; extrude 5 new | sketch a.top; "
                                    "rectangle 4 30; extrude through cut");
    assert_close(measure(part).volume, 3600);
    g_assert_cmpstr(pf_build_doubts(part)[0], ==,
                    "The part is in 2 separate pieces, since step b.");
}

static void test_shared_faces_merge(void)
{
    g_autoptr(PfBuild) part = build("sketch XY; rectangle 20 20; extrude 10 new | sketch a.right; "
                                    "rectangle 20 10; extrude 20 join");
    g_autoptr(GArray) faces = pf_shape_faces(pf_build_solid(part), -1, NULL);
    g_assert_cmpuint(faces->len, ==, 6);
}

/* A block with a hole near one corner of @face. */
static PfSpecimen *drill(const char *face, const char *x, const char *y)
{
    g_autofree char *plan = g_strdup_printf("sketch XY; rectangle 40 30; extrude 10 new | sketch "
                                            "a.%s; circle 4 at %s %s; extrude 3 cut",
                                            face, x, y);
    g_autoptr(PfPart) part = as_part(build(plan));
    return pf_specimen_of_part(part, NULL);
}

static void test_mirror_images_differ(void)
{
    g_autoptr(PfSpecimen) part = drill("top", "12", "8");
    g_autoptr(PfSpecimen) again = drill("top", "12", "8");
    g_autoptr(PfSpecimen) turned = drill("bottom", "12", "-8");
    g_autoptr(PfSpecimen) mirrored = drill("bottom", "12", "8");
    g_assert_true(pf_specimens_same(part, again, TRUE));
    g_assert_true(pf_specimens_same(part, turned, FALSE));
    g_assert_false(pf_specimens_same(part, turned, TRUE));
    g_assert_true(pf_measures_agree(&part->measures, &mirrored->measures, 1e-9));
    g_assert_false(pf_specimens_same(part, mirrored, FALSE));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/part/examples", test_examples);
    g_test_add_func("/part/edit-reuses-earlier-steps", test_edit_reuses_earlier_steps);
    g_test_add_func("/part/cancel", test_cancel);
    g_test_add_func("/part/pieces-are-reported", test_pieces_are_reported);
    g_test_add_func("/part/shared-faces-merge", test_shared_faces_merge);
    g_test_add_func("/part/mirror-images-differ", test_mirror_images_differ);
    return g_test_run();
}
