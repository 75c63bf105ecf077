/* A designer's work in the real window, short of what needs the model. */
#include "tests/ui/driver.h"
#include "tests/ui/plate.h"
#include "ui/scene.h"

#include <glib/gstdio.h>

#define DOUBT "The prompt's 12 mm is not used"

static const char *field_text(const Driver *driver, const char *name)
{
    return gtk_editable_get_text(GTK_EDITABLE(find_field(driver->window, name)));
}

static gboolean field_is_in_error(const Driver *driver, const char *name)
{
    return gtk_widget_has_css_class(find_field(driver->window, name), "error");
}

static void test_edit_and_export(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    g_assert_nonnull(find_label(driver->window, "80 × 50 × 6 mm"));
    g_assert_nonnull(find_label(driver->window, "Base plate <b>& more"));
    g_assert_nonnull(find_label(find_row(driver->window, "thickness"), "assumed"));
    g_assert_nonnull(find_label(find_row(driver->window, "inset"), "= 8 mm"));

    driver_fill(driver, "length", "90");
    driver_press(driver, "Tab");
    WAIT_FOR(find_label(driver->window, "90 × 50 × 6 mm"));
    g_assert_cmpstr(field_text(driver, "length"), ==, "90 mm");
    g_assert_false(gtk_widget_get_state_flags(find_type(driver->window, GTK_TYPE_TEXT_VIEW)) &
                   GTK_STATE_FLAG_FOCUSED);
    driver_press(driver, "ctrl+s");
    WAIT_FOR(driver_file_has(driver, "part.plan", "length = 90 mm"));

    driver_fill(driver, "length", "95");
    driver_press(driver, "ctrl+e");
    g_assert_cmpfloat_with_epsilon(driver_finish_export(driver, "part.step"), plate_volume(95),
                                   VOLUME_TOLERANCE);
}

/* The export is asked for before the main loop has let the rebuild land. */
static void test_export_at_once(void)
{
    const char *holes = "step holes\n  n_holes = 3\n  size = 5 mm\n  pitch = 10 mm\n"
                        "  sketch plate.top\n  hole size through row n_holes pitch\n";
    g_autofree char *plain =
        g_strndup(PLATE_PLAN, strlen(PLATE_PLAN) - strlen(strstr(PLATE_PLAN, "step holes")));
    g_autofree char *drilled = g_strconcat(plain, holes, NULL);
    g_autoptr(Driver) driver = driver_new(drilled, NULL);
    driver_press(driver, "ctrl+e");
    g_assert_cmpfloat(driver_finish_export(driver, "before.step"), <, 80 * 50 * 6 - 350);

    g_autofree char *path = driver_path(driver, "part.plan");
    g_assert_true(g_file_set_contents(path, plain, -1, NULL));
    pf_window_open(driver->window, path);
    gtk_widget_activate_action(GTK_WIDGET(driver->window), "win.export", "s", "step");
    g_assert_cmpint(pf_document_activity(driver->document), ==, PF_ACTIVITY_REBUILDING);
    g_assert_cmpfloat_with_epsilon(driver_finish_export(driver, "after.step"), 80 * 50 * 6,
                                   VOLUME_TOLERANCE);
    g_assert_false(driver_file_has(driver, "after.step", "CYLINDRICAL_SURFACE"));
}

static void pick(GtkWidget *dialog, const char *label, const char *option)
{
    GtkDropDown *list = GTK_DROP_DOWN(gtk_widget_get_next_sibling(find_label(dialog, label)));
    guint index = 0;
    while (!g_str_equal(
        gtk_string_list_get_string(GTK_STRING_LIST(gtk_drop_down_get_model(list)), index), option))
        index++;
    gtk_drop_down_set_selected(list, index);
}

/* @choices are pairs of a label and its option, and then NULL. */
static void export_with(const Driver *driver, const char *extension, const char *name,
                        const char *const *choices)
{
    gtk_widget_activate_action(GTK_WIDGET(driver->window), "win.export", "s", extension);
    WAIT_FOR(find_window(GTK_TYPE_FILE_CHOOSER_DIALOG));
    for (; *choices; choices += 2)
        pick(find_window(GTK_TYPE_FILE_CHOOSER_DIALOG), choices[0], choices[1]);
    driver_choose(driver, name);
    driver_settle(driver);
}

static void test_formats(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    export_with(driver, "step", "a.stl",
                (const char *[]){"Schema", "AP242", "Unit", "Inches", NULL});
    g_assert_true(driver_file_has(driver, "a.stl.step", "AP242") &&
                  driver_file_has(driver, "a.stl.step", "'INCH'"));
    export_with(driver, "dxf", "a", (const char *[]){NULL});
    g_assert_true(driver_file_has(driver, "a.dxf", "CIRCLE"));
    export_with(driver, "dxf", "b", (const char *[]){"Face", "front", NULL});
    g_assert_true(driver_file_has(driver, "b.dxf", "LINE") &&
                  !driver_file_has(driver, "b.dxf", "CIRCLE"));
    export_with(driver, "dxf", "c", (const char *[]){"Face", "holes.end", NULL});
    driver_answer("goes right through", "Close");

    const char *const marks[][2] = {
        {"3mf", "PK"},   {"glb", "glTF"}, {"gltf", "POSITION"}, {"json", "plate.side_edges"},
        {"pdf", "%PDF"}, {"svg", "<svg"}, {"png", "PNG"}};
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *name = g_strconcat("a.", marks[i][0], NULL);
        export_with(driver, marks[i][0], "a", (const char *[]){NULL});
        g_assert_true(driver_file_has(driver, name, marks[i][1]));
    }
}

static void test_mesh_quality(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    GStatBuf files[2];
    for (int i = 0; i < 2; i++) {
        g_autofree char *path = driver_path(driver, i ? "fine.stl" : "coarse.stl");
        export_with(driver, "stl", i ? "fine" : "coarse",
                    (const char *[]){"Quality", i ? "Fine (0.002 mm)" : "Coarse (0.1 mm)", NULL});
        g_assert_cmpint(g_stat(path, &files[i]), ==, 0);
    }
    g_assert_cmpint(files[1].st_size, >, 4 * files[0].st_size);
}

static void test_doubt_about_a_file(void)
{
    g_autoptr(Driver) driver =
        driver_new(PLATE_PLAN "step ease\n  size = 1 mm\n  chamfer size plate.top_edges\n", NULL);
    export_with(driver, "dxf", "a", (const char *[]){NULL});
    driver_answer("does not make the whole part", "Close");
    g_assert_true(driver_file_has(driver, "a.dxf", "CIRCLE"));
}

static void test_bad_edits(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    driver_enter(driver, "length", "95");

    driver_enter(driver, "width", "wide");
    g_assert_true(field_is_in_error(driver, "width"));
    driver_press(driver, "ctrl+s");
    driver_answer("Not Saved", "Close");
    driver_press(driver, "Escape");
    g_assert_cmpstr(field_text(driver, "width"), ==, "50 mm");

    driver_enter(driver, "corner_radius", "400");
    g_assert_true(field_is_in_error(driver, "corner_radius"));
    g_assert_nonnull(find_label(find_row(driver->window, "corner_radius"), "corners"));
    g_assert_nonnull(find_label(driver->window, "95 × 50 × 6 mm"));
    g_assert_nonnull(find_label(driver->window, "Last good solid"));
    driver_press(driver, "ctrl+e");
    driver_answer("Not Exported", "Close");

    driver_press(driver, "ctrl+z");
    driver_settle(driver);
    g_assert_false(field_is_in_error(driver, "corner_radius"));
    driver_press(driver, "ctrl+z");
    WAIT_FOR(find_label(driver->window, "80 × 50 × 6 mm"));
    driver_press(driver, "ctrl+shift+z");
    WAIT_FOR(find_label(driver->window, "95 × 50 × 6 mm"));
}

static void test_viewport(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    GtkWidget *scene = find_type(driver->window, PF_TYPE_SCENE);
    const PfCamera *camera = pf_scene_camera(PF_SCENE(scene));
    WAIT_FOR(driver_part_coverage(driver) > 0.15);
    double fitted = driver_part_coverage(driver);
    g_assert_cmpfloat(fitted, <, 0.4);

    PfCamera before = *camera;
    driver_enter(driver, "length", "60");
    g_assert_cmpfloat(camera->reach, ==, before.reach);
    WAIT_FOR(driver_part_coverage(driver) < 0.85 * fitted);

    /* The part follows the pointer, whatever the display's scale. */
    double at[3];
    driver_drag(scene, 2, 100, 0);
    pf_camera_project(camera, before.target, at);
    g_assert_cmpfloat_with_epsilon(at[0] * gtk_widget_get_height(scene) / 2, 100, 1);
    driver_drag(scene, 1, 60, 0);
    g_assert_cmpfloat(camera->azimuth, <, before.azimuth);
    driver_scroll_up(scene);
    driver_scroll_up(scene);
    g_assert_cmpfloat(camera->reach, <, before.reach);
    driver_press(driver, "ctrl+0");
    g_assert_cmpfloat_with_epsilon(camera->target[0], before.target[0], 1e-3);
}

static void test_doubts(void)
{
    g_autoptr(Driver) driver = driver_new("planform 1\ndoubt \"" DOUBT "\"\n" PLATE_STEPS, NULL);
    g_assert_nonnull(find_label(driver->window, DOUBT));
    driver_press(driver, "ctrl+e");
    driver_answer(DOUBT, "Export Anyway");
    g_assert_cmpfloat_with_epsilon(driver_finish_export(driver, "part.step"), plate_volume(80),
                                   VOLUME_TOLERANCE);

    driver_click(find_button(driver->window, "I Have Checked"));
    g_assert_null(find_label(driver->window, DOUBT));
    driver_press(driver, "ctrl+shift+e");
    driver_choose(driver, "mesh");
    g_autofree char *mesh = driver_path(driver, "mesh.stl");
    WAIT_FOR(g_file_test(mesh, G_FILE_TEST_EXISTS));
    driver_settle(driver);
}

static void test_plan_that_does_not_build(void)
{
    g_autoptr(GString) plan = g_string_new(PLATE_PLAN);
    g_string_replace(plan, "corner_radius = 4", "corner_radius = 400", 1);
    g_autoptr(Driver) driver = driver_new(plan->str, NULL);
    g_assert_nonnull(find_label(driver->window, "The plan is not built"));
    driver_enter(driver, "corner_radius", "4");
    g_assert_null(find_label(driver->window, "The plan is not built"));
    g_assert_nonnull(find_label(driver->window, "80 × 50 × 6 mm"));
}

static void test_unsaved_work(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    driver_fill(driver, "length", "90");
    driver_press(driver, "ctrl+w");
    driver_answer("Save Changes?", "Cancel");
    driver_press(driver, "ctrl+shift+s");
    driver_choose(driver, "copy");
    WAIT_FOR(driver_file_has(driver, "copy.plan", "length = 90 mm"));

    driver_enter(driver, "length", "70");
    driver_press(driver, "ctrl+o");
    driver_answer("Save Changes?", "Discard");
    driver_choose(driver, "part.plan");
    WAIT_FOR(find_label(driver->window, "80 × 50 × 6 mm"));

    driver_fill(driver, "length", "95");
    driver_press(driver, "ctrl+w");
    driver_answer("Save Changes?", "Save");
    WAIT_FOR(!driver->window);
    g_assert_true(driver_file_has(driver, "part.plan", "length = 95 mm"));
}

static void test_prompt_without_a_model(void)
{
    g_autoptr(Driver) driver = driver_new(NULL, "/nonexistent/model");
    GtkTextView *view = GTK_TEXT_VIEW(find_type(driver->window, GTK_TYPE_TEXT_VIEW));
    driver_type(driver, "a plate");
    driver_press(driver, "shift+Return");
    driver_type(driver, "6 mm thick");
    driver_press(driver, "Return");
    WAIT_FOR(find_label(driver->window, "/nonexistent/model"));

    g_autofree char *kept = NULL;
    g_object_get(gtk_text_view_get_buffer(view), "text", &kept, NULL);
    g_assert_cmpstr(kept, ==, "a plate\n6 mm thick");

    driver_click(find_label(driver->window, PLATE_PROMPT));
    g_autofree char *example = NULL;
    g_object_get(gtk_text_view_get_buffer(view), "text", &example, NULL);
    g_assert_cmpstr(example, ==, PLATE_PROMPT);
    driver_settle(driver);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/window/edit-and-export", test_edit_and_export);
    g_test_add_func("/window/export-at-once", test_export_at_once);
    g_test_add_func("/window/formats", test_formats);
    g_test_add_func("/window/mesh-quality", test_mesh_quality);
    g_test_add_func("/window/doubt-about-a-file", test_doubt_about_a_file);
    g_test_add_func("/window/bad-edits", test_bad_edits);
    g_test_add_func("/window/viewport", test_viewport);
    g_test_add_func("/window/doubts", test_doubts);
    g_test_add_func("/window/plan-that-does-not-build", test_plan_that_does_not_build);
    g_test_add_func("/window/unsaved-work", test_unsaved_work);
    g_test_add_func("/window/prompt-without-a-model", test_prompt_without_a_model);
    return driver_run();
}
