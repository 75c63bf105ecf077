/* The files that a part is written as. */
#include "engine/io/watertight.h"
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

#define ESCAPED_NAME "Bob\\X2\\0027\\X0\\s\\X2\\005C\\X0\\ fl\\X2\\00E4\\X0\\nge"

static void test_step_contents(void)
{
    g_autoptr(PfPart) flange = as_part(build_example("flange.plan"));
    g_autofree char *text = encode(flange, "/parts/Bob's\\ flänge.STEP");
    const char *const wanted[] = {"AUTOMOTIVE_DESIGN",
                                  "SI_UNIT(.MILLI.,.METRE.)",
                                  "MANIFOLD_SOLID_BREP('" ESCAPED_NAME "'",
                                  "PRODUCT('" ESCAPED_NAME "'",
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

static double read_back_volume(const PfPart *part, const PfExportOptions *options)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "part.step", NULL);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    PfMeasures read = {0};
    pf_export(part, path, options, NULL, &error);
    g_assert_no_error(error);
    g_assert_true(pf_step_file_measure(path, &read, NULL));
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_cmpint(strstr(text, "'INCH'") != NULL, ==, options->inches);
    g_assert_cmpint(strstr(text, "AP242") != NULL, ==, options->ap242);
    g_remove(path);
    g_remove(folder);
    return read.volume;
}

/* OpenCASCADE's unit and schema are settings of the whole process. */
static void test_inches_and_then_mm(void)
{
    g_autoptr(PfPart) cube = as_part(build("sketch XY; rectangle 25.4 25.4; extrude 25.4 new"));
    const PfExportOptions turns[] = {{.inches = TRUE}, {0}, {TRUE, TRUE}, {.ap242 = TRUE}, {0}};
    for (gsize i = 0; i < G_N_ELEMENTS(turns); i++)
        assert_close(read_back_volume(cube, &turns[i]), 16387.064);
}

/* A face with so many holes is read back without healing. */
static void test_many_holes(void)
{
    g_autoptr(PfPart) part = as_part(
        build("sketch XY; rectangle 120 120; minus circle 4 grid 11n 11n 10 10; extrude 3 new | "
              "sketch a.top; dome 4 join at 5 5 | sketch a.top; cone 4 0 3 join at -5 5"));
    double volume = 3 * (120 * 120 - 121 * 4 * G_PI) + G_PI * 16 / 3 + G_PI * 4;
    assert_close(read_back_volume(part, &(PfExportOptions){0}), volume);
    assert_close(read_back_volume(part, &(PfExportOptions){.inches = TRUE}), volume);
}

static void test_cancelled_export_keeps_the_file(void)
{
    g_autoptr(PfPart) part = as_part(build_example("plate.plan"));
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    for (const PfFormat *format = pf_formats; format->name; format++) {
        g_autofree char *path = g_strconcat(folder, "/part.", format->extensions[0], NULL);
        g_autofree char *text = NULL;
        g_autoptr(GError) error = NULL;
        g_assert_true(g_file_set_contents(path, "earlier work", -1, NULL));
        pf_export(part, path, &(PfExportOptions){.cancellable = cancellable}, NULL, &error);
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
        g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
        g_assert_cmpstr(text, ==, "earlier work");
        g_remove(path);
    }
    g_assert_cmpint(g_remove(folder), ==, 0);
}

/* Two tetrahedra that share an edge, each with vertices of its own. */
static PfSeal seal_of(guint n_triangles, gboolean flip)
{
    float points[][3] = {{0, 0, 0},     {0, 0, 1}, {1, 0, 0},  {0, 1, 0},
                         {-0.0F, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}};
    guint32 triangles[][3] = {{0, 2 - flip, 1 + flip},
                              {0, 1, 3},
                              {0, 3, 2},
                              {1, 2, 3},
                              {4, 6, 5},
                              {4, 5, 7},
                              {4, 7, 6},
                              {5, 6, 7}};
    PfMesh mesh = {(float *)points, NULL, G_N_ELEMENTS(points), (guint32 *)triangles, n_triangles};
    pf_mesh_weld(&mesh);
    g_assert_cmpuint(mesh.n_vertices, ==, 6);
    return pf_mesh_seal(&mesh);
}

static void test_seal(void)
{
    g_assert_cmpint(seal_of(4, FALSE), ==, PF_SEAL_TIGHT);
    g_assert_cmpint(seal_of(8, FALSE), ==, PF_SEAL_TOUCHING);
    g_assert_cmpint(seal_of(4, TRUE), ==, PF_SEAL_OPEN);
    g_assert_cmpint(seal_of(3, FALSE), ==, PF_SEAL_OPEN);
    g_assert_cmpint(seal_of(0, FALSE), ==, PF_SEAL_OPEN);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export/step-contents", test_step_contents);
    g_test_add_func("/export/step-reads-back", test_step_reads_back);
    g_test_add_func("/export/inches-and-then-mm", test_inches_and_then_mm);
    g_test_add_func("/export/many-holes", test_many_holes);
    g_test_add_func("/export/cancelled", test_cancelled_export_keeps_the_file);
    g_test_add_func("/export/seal", test_seal);
    return g_test_run();
}
