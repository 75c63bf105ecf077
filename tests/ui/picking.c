/* Work in the real window's viewport: views, picks, measures, dimensions and steps by hand. */
#include "tests/ui/driver.h"
#include "tests/ui/plate.h"
#include "ui/dimension-layer.h"
#include "ui/settings.h"

static void assert_volume(const Driver *driver, double volume)
{
    driver_settle(driver);
    g_assert_cmpfloat_with_epsilon(pf_selection_preview(driver->selection)->measures.volume, volume,
                                   VOLUME_TOLERANCE);
}

static void test_measures(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    driver_click_point(driver, pf_vec(0, -25, 6), NULL);
    g_assert_nonnull(find_label(driver->window, "plate.front_edges.top"));
    g_assert_nonnull(find_label(driver->window, "Length 72 mm"));
    driver_click_point(driver, pf_vec(32, -19.5, 6), NULL);
    g_assert_nonnull(find_label(driver->window, "Diameter 5 mm"));
    g_assert_cmpstr(pf_selection_step(driver->selection), ==, "holes");
    driver_click_point(driver, pf_vec(-32, -19.5, 6), "ctrl");
    g_assert_nonnull(find_label(driver->window, "Between centres 64 mm"));
    driver_click_point(driver, pf_vec(38.83, -23.83, 3), NULL);
    g_assert_cmpstr(pf_selection_step(driver->selection), ==, "corners");

    /* This edge is under the plate. */
    driver_click_point(driver, pf_vec(0, 25, 0), NULL);
    g_assert_nonnull(find_label(driver->window, "plate.top"));
    g_assert_null(find_label(driver->window, "Length"));
    driver_press(driver, "Escape");
    g_assert_cmpuint(pf_selection_picks(driver->selection)->len, ==, 0);
    driver_press(driver, "Page_Down shift+Page_Down");
    g_assert_cmpuint(pf_selection_picks(driver->selection)->len, ==, 2);
}

static void test_steps_by_hand(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    driver_click_point(driver, pf_vec(10, 5, 6), NULL);
    driver_click(find_button(driver->window, "Hole"));
    driver_type(driver, "8");
    driver_press(driver, "Return");
    assert_volume(driver, plate_volume(80) - G_PI * 16 * 6);
    g_assert_cmpfloat(pf_plan_parameter(pf_document_plan(driver->document), "hole_x")->value, ==,
                      10);
    g_assert_cmpfloat(pf_plan_parameter(pf_document_plan(driver->document), "hole_y")->value, ==,
                      5);

    driver_click_point(driver, pf_vec(10, 1, 6), NULL);
    driver_press(driver, "c");
    assert_volume(driver, plate_volume(80) - G_PI * (16 * 6 + 4 + 1.0 / 3));
    /* The first removes the field that has the focus, and the others come before the next frame. */
    driver_press(driver, "--delay 0 ctrl+z ctrl+z ctrl+z");
    assert_volume(driver, plate_volume(80));
}

static void test_dimension_on_the_part(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    GtkWidget *layer = find_type(driver->window, PF_TYPE_DIMENSION_LAYER);
    driver_click(find_field(driver->window, "length"));
    WAIT_FOR(find_field(layer, "length"));
    driver_click(find_field(layer, "length"));
    driver_press(driver, "ctrl+a");
    driver_type(driver, "95");
    driver_press(driver, "ctrl+e");
    g_assert_cmpfloat_with_epsilon(driver_finish_export(driver, "a.step"), plate_volume(95),
                                   VOLUME_TOLERANCE);
    driver_click_point(driver, pf_vec(0, 10, 6), NULL);
    g_assert_null(find_field(layer, "length"));
}

static void choose(const char *setting, const char *choice)
{
    g_action_group_activate_action(pf_settings(), setting, g_variant_new_string(choice));
}

static void test_views(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    const PfCamera *camera = pf_scene_camera(driver->scene);
    driver_press(driver, "ctrl+k 2");
    WAIT_FOR(camera->elevation == G_PI_2 && camera->azimuth == 0);
    double from_above = driver_part_coverage(driver);
    driver_press(driver, "s");
    WAIT_FOR(fabs(driver_part_coverage(driver) / from_above - 0.5) < 0.05);
    driver_press(driver, "s 0 p");
    g_assert_true(camera->perspective);
    driver_click_point(driver, pf_vec(-32, 14.5, 6), NULL);
    g_assert_nonnull(find_label(driver->window, "Diameter 5 mm"));
    driver_press(driver, "p");

    choose("navigation", "solidworks");
    driver_drag(GTK_WIDGET(driver->scene), 1, 60, 0);
    g_assert_cmpfloat(camera->azimuth, ==, pf_camera_default().azimuth);
    driver_drag(GTK_WIDGET(driver->scene), 2, 60, 0);
    g_assert_cmpfloat(camera->azimuth, <, pf_camera_default().azimuth);
    choose("navigation", "planform");
    g_assert_nonnull(find_label(driver->window, "63.3 g in aluminium"));
    choose("material", "steel");
    g_assert_nonnull(find_label(driver->window, "184 g in steel"));
}

static void test_scrubbing(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    gtk_widget_grab_focus(find_type(driver->window, GTK_TYPE_SCALE));
    driver_press(driver, "Home");
    assert_volume(driver, 80 * 50 * 6);
    g_assert_nonnull(find_label(driver->window, "Only up to step 1"));
    driver_enter(driver, "length", "95");
    assert_volume(driver, 95 * 50 * 6);
    driver_press(driver, "ctrl+e");
    g_assert_cmpfloat_with_epsilon(driver_finish_export(driver, "a.step"), plate_volume(95),
                                   VOLUME_TOLERANCE);
    assert_volume(driver, plate_volume(95));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/picking/measures", test_measures);
    g_test_add_func("/picking/steps-by-hand", test_steps_by_hand);
    g_test_add_func("/picking/dimension-on-the-part", test_dimension_on_the_part);
    g_test_add_func("/picking/views", test_views);
    g_test_add_func("/picking/scrubbing", test_scrubbing);
    return driver_run();
}
