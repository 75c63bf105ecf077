/* The real window and its file: changes from outside, crashes, drops and recent plans. */
#include "tests/ui/driver.h"
#include "tests/ui/plate.h"
#include "ui/document/recovery.h"
#include "ui/recent.h"

#include <glib/gstdio.h>

static void write_plate(const Driver *driver, const char *name, const char *length)
{
    g_autofree char *path = driver_path(driver, name);
    g_autoptr(GString) text = g_string_new(PLATE_PLAN);
    g_string_replace(text, "80 mm", length, 1);
    g_assert_true(g_file_set_contents(path, text->str, -1, NULL));
}

static void test_changes_from_outside(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NULL);
    write_plate(driver, "part.plan", "90 mm");
    WAIT_FOR(find_label(driver->window, "90 × 50"));
    g_assert_false(pf_document_is_modified(driver->document));
    write_plate(driver, "part.plan", "nonsense");
    WAIT_FOR(find_label(driver->window, "can no longer be read"));

    driver_enter(driver, "width", "60");
    write_plate(driver, "part.plan", "70 mm");
    WAIT_FOR(find_label(driver->window, "Reloading replaces your changes"));
    g_assert_nonnull(find_label(driver->window, "90 × 60"));
    driver_press(driver, "ctrl+s");
    driver_answer("Replace the Changed File?", "Cancel");
    driver_click(find_button(driver->window, "Reload"));
    WAIT_FOR(find_label(driver->window, "70 × 50"));
    driver_press(driver, "ctrl+z ctrl+s");
    WAIT_FOR(driver_file_has(driver, "part.plan", "width = 60 mm"));

    g_autofree char *path = driver_path(driver, "part.plan");
    g_remove(path);
    WAIT_FOR(pf_document_is_modified(driver->document));
}

/* Run as a child: edits a plan, and is killed with the edit unsaved. */
static int edit_and_hang(const char *path)
{
    PfDocument *document = pf_document_new(NULL);
    pf_recovery_new(document);
    pf_document_open(document, path, NULL);
    pf_document_edit(document, "length", "95", 0);
    g_main_loop_run(g_main_loop_new(NULL, FALSE));
    return 0;
}

static gboolean has_copy(void)
{
    g_autofree char *root = g_build_filename(g_get_user_state_dir(), "planform", "recovery", NULL);
    g_autoptr(GDir) folders = g_dir_open(root, 0, NULL);
    const char *name = folders ? g_dir_read_name(folders) : NULL;
    g_autofree char *copy = name ? g_build_filename(root, name, "parts.ini", NULL) : NULL;
    return copy && g_file_test(copy, G_FILE_TEST_EXISTS);
}

static void test_recovery(void)
{
    g_autoptr(Driver) driver = driver_new(NULL, NULL);
    g_autofree char *path = driver_path(driver, "part.plan");
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    write_plate(driver, "part.plan", "80 mm");
    g_autoptr(GSubprocess) child =
        g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, self, "--edit", path, NULL);
    WAIT_FOR(has_copy());
    pf_window_offer_recovery(driver->window);
    g_assert_null(find_window(ADW_TYPE_MESSAGE_DIALOG));

    g_subprocess_force_exit(child);
    g_subprocess_wait(child, NULL, NULL);
    pf_window_offer_recovery(driver->window);
    driver_answer("part.plan", "Restore");
    WAIT_FOR(find_label(driver->window, "95 × 50"));
    g_assert_true(has_copy() && driver_file_has(driver, "part.plan", "80 mm"));
    driver_press(driver, "ctrl+w");
    driver_answer("Save Changes?", "Save");
    WAIT_FOR(!driver->window && !has_copy());
    g_assert_true(driver_file_has(driver, "part.plan", "95 mm"));
}

static void test_drop_and_recent(void)
{
    g_object_set(gtk_settings_get_default(), "gtk-recent-files-enabled", TRUE, NULL);
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, "/nonexistent/model");
    write_plate(driver, "other_one.plan", "70 mm");
    driver_fill(driver, "length", "90");
    driver_drop(driver, "other_one.plan");
    driver_answer("Save Changes?", "Save");
    WAIT_FOR(find_label(driver->window, "70 × 50"));

    driver_click(find_type(find_type(driver->window, ADW_TYPE_SPLIT_BUTTON), GTK_TYPE_MENU_BUTTON));
    WAIT_FOR(find_label(driver->window, "/other_one.plan"));
    driver_click(find_label(driver->window, "/part.plan"));
    WAIT_FOR(find_label(driver->window, "90 × 50"));

    driver_press(driver, "ctrl+l");
    driver_type(driver, "a rod; 5 mm");
    driver_press(driver, "Return");
    driver_settle(driver);
    driver_press(driver, "ctrl+a BackSpace Up");
    g_autofree char *text = NULL;
    g_object_get(
        gtk_text_view_get_buffer(GTK_TEXT_VIEW(find_type(driver->window, GTK_TYPE_TEXT_VIEW))),
        "text", &text, NULL);
    g_assert_cmpstr(text, ==, "a rod; 5 mm");
}

int main(int argc, char **argv)
{
    if (argc == 3 && g_str_equal(argv[1], "--edit"))
        return edit_and_hang(argv[2]);
    driver_init(&argc, &argv);
    g_test_add_func("/files/recovery", test_recovery);
    g_test_add_func("/files/changes-from-outside", test_changes_from_outside);
    g_test_add_func("/files/drop-and-recent", test_drop_and_recent);
    return driver_run();
}
