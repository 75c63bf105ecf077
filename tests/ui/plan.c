/* Work in the real window's plan panel: dragging, renaming, rearranging and the source. */
#include "tests/ui/driver.h"
#include "tests/ui/plate.h"
#include "ui/source-view.h"
#include "ui/step-card.h"

static const char *plan_text(const Driver *driver)
{
    return pf_document_plan(driver->document)->text;
}

static void test_dragging_is_one_undo(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    driver_drag(find_label(find_row(driver->window, "length"), "length"), 1, 52, 0);
    driver_press(driver, "Up Up shift+Up");
    driver_settle(driver);
    g_assert_cmpfloat_with_epsilon(pf_document_preview(driver->document)->measures.volume,
                                   plate_volume(102), VOLUME_TOLERANCE);
    driver_press(driver, "ctrl+z");
    g_assert_cmpstr(plan_text(driver), ==, PLATE_PLAN);
}

static void test_rename(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    driver_click(find_field(driver->window, "hole_diameter"));
    driver_press(driver, "F2");
    WAIT_FOR(find_window(ADW_TYPE_MESSAGE_DIALOG));
    driver_type(driver, "width");
    g_assert_nonnull(find_label(find_window(ADW_TYPE_MESSAGE_DIALOG), "is taken"));
    driver_type(driver, "2");
    driver_press(driver, "Return");
    WAIT_FOR(find_row(driver->window, "width2"));
    g_assert_nonnull(strstr(plan_text(driver), "inset = width2 + 3 mm"));
}

static void choose_from_card(const Driver *driver, const char *sentence, const char *item)
{
    GtkWidget *card =
        gtk_widget_get_ancestor(find_label(driver->window, sentence), PF_TYPE_STEP_CARD);
    driver_click(find_type(card, GTK_TYPE_MENU_BUTTON));
    WAIT_FOR(find_label(card, item));
    driver_click(find_label(card, item));
    driver_settle(driver);
}

static void test_rearrange(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    choose_from_card(driver, "Four mounting holes", "Suppress");
    WAIT_FOR(find_label(driver->window, "suppressed"));
    g_assert_cmpuint(pf_document_plan(driver->document)->steps->len, ==, 2);
    choose_from_card(driver, "Four mounting holes", "Restore");
    WAIT_FOR(g_str_equal(plan_text(driver), PLATE_PLAN));

    driver_click(find_field(driver->window, "corner_radius"));
    driver_press(driver, "alt+Up");
    g_assert_cmpint(pf_plan_step(pf_document_plan(driver->document), "corners")->index, ==, 1);
    driver_press(driver, "alt+Up");
    driver_answer("uses plate.side_edges", "Close");

    /* The export is asked for at once. */
    choose_from_card(driver, "Four mounting holes", "Delete");
    driver_press(driver, "ctrl+e");
    g_assert_cmpfloat_with_epsilon(driver_finish_export(driver, "a.step"),
                                   plate_volume(80) + G_PI * 25 * 6, VOLUME_TOLERANCE);
}

static void test_source(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    driver_enter(driver, "length", "95");
    driver_press(driver, "ctrl+t ctrl+End");
    driver_type(driver, "step size ");
    WAIT_FOR(find_label(find_type(driver->window, PF_TYPE_SOURCE_VIEW), "line 18, column 1"));
    driver_press(driver, "ctrl+s");
    driver_answer("Not Saved", "Close");

    driver_press(driver, "Return k equal 2 Return");
    driver_type(driver, "scale k");
    driver_press(driver, "ctrl+s");
    WAIT_FOR(driver_file_has(driver, "part.plan", "length = 95 mm") &&
             driver_file_has(driver, "part.plan", "scale k"));
    g_assert_nonnull(find_label(driver->window, "190 × 100 × 12 mm"));
    driver_press(driver, "ctrl+t");
    g_assert_nonnull(find_row(driver->window, "k"));
    driver_press(driver, "ctrl+z");
    WAIT_FOR(find_label(driver->window, "95 × 50 × 6 mm"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/plan/dragging", test_dragging_is_one_undo);
    g_test_add_func("/plan/rename", test_rename);
    g_test_add_func("/plan/rearrange", test_rearrange);
    g_test_add_func("/plan/source", test_source);
    return driver_run();
}
