/* A designer's work in the real window, short of what needs the model. */
#include "tests/ui/driver.h"
#include "tests/ui/plate.h"
#include "ui/scene.h"

#include <string.h>

#define DOUBT "The prompt's 12 mm is not used"

static const char *field_text(const Driver *driver, const char *name)
{
    return gtk_editable_get_text(GTK_EDITABLE(find_field(driver->window, name)));
}

static gboolean field_is_in_error(const Driver *driver, const char *name)
{
    return gtk_widget_has_css_class(find_field(driver->window, name), "error");
}

static void enter(const Driver *driver, const char *name, const char *text)
{
    driver_fill(driver, name, text);
    driver_press(driver, "Return");
    driver_settle(driver);
}

static gboolean file_has(const Driver *driver, const char *name, const char *text)
{
    g_autofree char *path = driver_path(driver, name);
    g_autofree char *contents = NULL;
    return g_file_get_contents(path, &contents, NULL, NULL) && strstr(contents, text);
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
    WAIT_FOR(file_has(driver, "part.plan", "length = 90 mm"));

    driver_fill(driver, "length", "95");
    driver_press(driver, "ctrl+e");
    g_assert_cmpfloat_with_epsilon(driver_finish_export(driver, "part.step"), plate_volume(95),
                                   VOLUME_TOLERANCE);
}

static void test_bad_edits(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    enter(driver, "length", "95");

    enter(driver, "width", "wide");
    g_assert_true(field_is_in_error(driver, "width"));
    driver_press(driver, "ctrl+s");
    driver_answer("Not Saved", "Close");
    driver_press(driver, "Escape");
    g_assert_cmpstr(field_text(driver, "width"), ==, "50 mm");

    enter(driver, "corner_radius", "400");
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
    enter(driver, "length", "60");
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
    enter(driver, "corner_radius", "4");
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
    WAIT_FOR(file_has(driver, "copy.plan", "length = 90 mm"));

    enter(driver, "length", "70");
    driver_press(driver, "ctrl+o");
    driver_answer("Save Changes?", "Discard");
    driver_choose(driver, "part.plan");
    WAIT_FOR(find_label(driver->window, "80 × 50 × 6 mm"));

    driver_fill(driver, "length", "95");
    driver_press(driver, "ctrl+w");
    driver_answer("Save Changes?", "Save");
    WAIT_FOR(!driver->window);
    g_assert_true(file_has(driver, "part.plan", "length = 95 mm"));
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
    g_test_add_func("/window/bad-edits", test_bad_edits);
    g_test_add_func("/window/viewport", test_viewport);
    g_test_add_func("/window/doubts", test_doubts);
    g_test_add_func("/window/plan-that-does-not-build", test_plan_that_does_not_build);
    g_test_add_func("/window/unsaved-work", test_unsaved_work);
    g_test_add_func("/window/prompt-without-a-model", test_prompt_without_a_model);
    return driver_run();
}
