/* The files that a part is written as. */
#include "engine/io/export.h"
#include "tests/engine/support.h"

#include <glib/gstdio.h>

static PfMeasures measure_part(const PfPart *part)
{
    PfMeasures measures;
    g_assert_true(pf_part_measure(part, &measures, NULL, NULL));
    return measures;
}

static char *encode(const PfPart *part, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = pf_export_encode(part, path, NULL, NULL, &error);
    g_assert_no_error(error);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void test_step_contents(void)
{
    g_autoptr(PfPart) flange = as_part(build_example("flange.plan"));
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

    g_autoptr(PfPart) lofts =
        as_part(build("sketch XY; rectangle 20 30; section 9; rectangle 10 12; loft "
                      "new | sketch a.top; circle 8; section 4; circle 2; loft join"));
    g_autofree char *lofted = encode(lofts, "lofts.stp");
    g_assert_null(strstr(lofted, "B_SPLINE_SURFACE"));
}

static void test_step_reads_back(void)
{
    g_autoptr(PfPart) part = as_part(build_example("enclosure.plan"));
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "part.step", NULL);
    PfMeasures read;
    g_assert_true(pf_export(part, path, NULL, NULL, NULL));
    g_assert_true(pf_step_file_measure(path, &read, NULL));
    assert_close(read.volume, measure_part(part).volume);
    assert_close(read.area, measure_part(part).area);

    g_autoptr(GError) error = NULL;
    g_assert_true(g_file_set_contents(path, "not STEP", -1, NULL));
    g_assert_false(pf_step_file_measure(path, &read, &error));
    assert_says(error, "not a STEP file");
    g_remove(path);
    g_remove(folder);
}

static void test_stl_encloses_the_volume(void)
{
    g_autoptr(PfPart) part = as_part(build_example("flange.plan"));
    g_autoptr(GBytes) bytes = pf_export_encode(part, "part.stl", NULL, NULL, NULL);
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
    g_assert_cmpfloat_with_epsilon(volume / measure_part(part).volume, 1, 1e-3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export/step-contents", test_step_contents);
    g_test_add_func("/export/step-reads-back", test_step_reads_back);
    g_test_add_func("/export/stl-encloses-the-volume", test_stl_encloses_the_volume);
    return g_test_run();
}
