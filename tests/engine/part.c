/* Whole parts: the examples, rebuilding after an edit, and export. */
#include "engine/io/export.h"
#include "tests/engine/support.h"

#include <glib/gstdio.h>

static void test_examples(void)
{
    g_autoptr(PfPart) plate = build_example("plate.plan");
    assert_close(measure(plate).volume, 8 * (6000 - 25 * (4 - G_PI) - G_PI * 5.5 * 5.5));
    g_autoptr(PfPart) flange = build_example("flange.plan");
    assert_close(measure(flange).volume,
                 G_PI * (12 * 3600 + 25 * 900 - 37 * 400 - 96 * 20.25 - 50));
    g_autoptr(PfPart) enclosure = build_example("enclosure.plan");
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
    g_autoptr(PfPart) before = build_example("plate.plan");
    double volume = measure(before).volume;
    g_autoptr(PfPlan) plan = pf_plan_set(pf_part_plan(before), "corner_radius", "8", NULL);
    int n_run = 0;
    g_autoptr(PfPart) after =
        pf_part_build(plan, &(PfBuildOptions){before, NULL, count_call, &n_run}, NULL);
    g_assert_cmpint(n_run, ==, 1);
    assert_close(measure(after).volume, volume - 8 * (64 - 25) * (4 - G_PI));
    assert_close(measure(before).volume, volume);
}

static void test_cancel(void)
{
    g_autoptr(PfPart) part = build_example("plate.plan");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_cancellable_cancel(cancellable);
    g_assert_null(
        pf_part_build(pf_part_plan(part), &(PfBuildOptions){.cancellable = cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_pieces_are_reported(void)
{
    g_autoptr(PfPart) part = build("sketch XY; rectangle 40 20; extrude 5 new | sketch a.top; "
                                   "rectangle 4 30; extrude through cut");
    assert_close(measure(part).volume, 3600);
    g_assert_cmpstr(pf_part_doubts(part)[0], ==, "The part is in 2 separate pieces.");
}

static void test_shared_faces_merge(void)
{
    g_autoptr(PfPart) part = build("sketch XY; rectangle 20 20; extrude 10 new | sketch a.right; "
                                   "rectangle 20 10; extrude 20 join");
    g_autoptr(GArray) faces = pf_shape_faces(pf_part_solid(part), -1, NULL);
    g_assert_cmpuint(faces->len, ==, 6);
}

static char *encode(const PfPart *part, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = pf_export_encode(part, path, &error);
    g_assert_no_error(error);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void test_step_contents(void)
{
    g_autoptr(PfPart) flange = build_example("flange.plan");
    g_autofree char *text = encode(flange, "/parts/Bob's\\ flänge.STEP");
    const char *const wanted[] = {"AUTOMOTIVE_DESIGN",
                                  "SI_UNIT(.MILLI.,.METRE.)",
                                  "MANIFOLD_SOLID_BREP('Bob_s_ flange'",
                                  "PRODUCT('Bob_s_ flange'",
                                  "CYLINDRICAL_SURFACE",
                                  "CONICAL_SURFACE"};
    for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++)
        g_assert_nonnull(strstr(text, wanted[i]));
    g_assert_null(strstr(text, "B_SPLINE_SURFACE"));

    g_autoptr(PfPart) lofts = build("sketch XY; rectangle 20 30; section 9; rectangle 10 12; loft "
                                    "new | sketch a.top; circle 8; section 4; circle 2; loft join");
    g_autofree char *lofted = encode(lofts, "lofts.stp");
    g_assert_null(strstr(lofted, "B_SPLINE_SURFACE"));
}

static void test_step_reads_back(void)
{
    g_autoptr(PfPart) part = build_example("enclosure.plan");
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "part.step", NULL);
    PfMeasures read;
    g_assert_true(pf_export(part, path, NULL));
    g_assert_true(pf_step_file_measure(path, &read, NULL));
    assert_close(read.volume, measure(part).volume);
    assert_close(read.area, measure(part).area);

    g_autoptr(GError) error = NULL;
    g_assert_true(g_file_set_contents(path, "not STEP", -1, NULL));
    g_assert_false(pf_step_file_measure(path, &read, &error));
    assert_says(error, "not a STEP file");
    g_remove(path);
    g_remove(folder);
}

static void test_stl_encloses_the_volume(void)
{
    g_autoptr(PfPart) part = build_example("flange.plan");
    g_autoptr(GBytes) bytes = pf_export_encode(part, "part.stl", NULL);
    const char *data = g_bytes_get_data(bytes, NULL);
    guint32 n_triangles;
    memcpy(&n_triangles, data + 80, sizeof n_triangles);
    g_assert_cmpuint(g_bytes_get_size(bytes), ==, 84 + 50 * n_triangles);
    double volume = 0;
    for (guint i = 0; i < n_triangles; i++) {
        float f[9];
        memcpy(f, data + 84 + 50 * i + 12, sizeof f);
        volume += pf_vec_dot((PfVec){f[0], f[1], f[2]},
                             pf_vec_cross((PfVec){f[3], f[4], f[5]}, (PfVec){f[6], f[7], f[8]})) /
                  6;
    }
    g_assert_cmpfloat_with_epsilon(volume / measure(part).volume, 1, 1e-3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/part/examples", test_examples);
    g_test_add_func("/part/edit-reuses-earlier-steps", test_edit_reuses_earlier_steps);
    g_test_add_func("/part/cancel", test_cancel);
    g_test_add_func("/part/pieces-are-reported", test_pieces_are_reported);
    g_test_add_func("/part/shared-faces-merge", test_shared_faces_merge);
    g_test_add_func("/export/step-contents", test_step_contents);
    g_test_add_func("/export/step-reads-back", test_step_reads_back);
    g_test_add_func("/export/stl-encloses-the-volume", test_stl_encloses_the_volume);
    return g_test_run();
}
