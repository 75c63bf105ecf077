/* Parts from pictures, in the real window with the real picture model. */
#include "engine/io/export.h"
#include "engine/picture/photo.h"
#include "tests/ui/driver.h"
#include "tests/ui/plate.h"
#include "ui/plan-panel.h"

#define MODEL_PATIENCE 1500 /* seconds, with the download */
#define NO_MODEL "/nonexistent/model"

#define BLOCK_PLAN                                                              \
    "planform 1\nstep block \"Block\"\n  a = 60 mm\n  b = 40 mm\n  c = 20 mm\n" \
    "  sketch XY\n  rectangle a b\n  extrude c new\n"

static void write_block(const Driver *driver)
{
    g_autofree char *path = driver_path(driver, "block.png");
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = pf_plan_parse(BLOCK_PLAN, -1, NULL);
    g_autoptr(PfPart) part = pf_part_build(plan, NULL, NULL);
    pf_export(part, path, NULL, NULL, &error);
    g_assert_no_error(error);
}

static void write_blank(const Driver *driver)
{
    g_autofree char *path = driver_path(driver, "blank.jpg");
    g_autoptr(PfPhoto) photo = pf_photo_new(300, 200);
    g_assert_true(pf_photo_save(photo, path, NULL));
}

static GtkWidget *wait_for_question(void)
{
    WAIT_FOR(find_label(find_window(ADW_TYPE_MESSAGE_DIALOG), "Longest side"));
    GtkWidget *dialog = find_window(ADW_TYPE_MESSAGE_DIALOG);
    WAIT_FOR(gtk_image_get_paintable(GTK_IMAGE(find_type(dialog, GTK_TYPE_IMAGE))));
    return dialog;
}

static void make_part(const Driver *driver)
{
    driver_answer("Longest side", "Make Part");
    WAIT_SECONDS_FOR(MODEL_PATIENCE, pf_document_activity(driver->document) == PF_ACTIVITY_NONE);
}

static double longest_side(const Driver *driver)
{
    graphene_vec3_t size;
    graphene_box_get_size(&pf_document_preview(driver->document)->bounds, &size);
    return MAX(MAX(graphene_vec3_get_x(&size), graphene_vec3_get_y(&size)),
               graphene_vec3_get_z(&size));
}

static void look_at_fit(const Driver *driver)
{
    WAIT_FOR(find_button(driver->window, "Fit "));
    driver_click(find_button(driver->window, "Fit "));
    WAIT_FOR(find_label(find_window(ADW_TYPE_WINDOW), "% of the Edges Agree"));
    g_assert_nonnull(find_label(find_window(ADW_TYPE_WINDOW), "Red: only in the part"));
    g_assert_nonnull(find_type(find_window(ADW_TYPE_WINDOW), GTK_TYPE_PICTURE));
    driver_press(driver, "Escape");
    WAIT_FOR(!find_window(ADW_TYPE_WINDOW));
}

static void type_over_an_estimate(const Driver *driver)
{
    GtkWidget *panel = find_type(driver->window, PF_TYPE_PLAN_PANEL);
    const PfStep *step = pf_document_plan(driver->document)->steps->pdata[0];
    g_autofree char *name = g_strdup(((PfParameter *)step->parameters->pdata[0])->name);
    g_assert_nonnull(find_label(find_row(panel, name), "estimated"));
    driver_enter(driver, name, "55");
    g_assert_nonnull(find_label(find_row(panel, name), "stated"));
}

static void test_drop_to_part(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NO_MODEL);
    write_block(driver);
    driver_fill(driver, "length", "90");
    driver_drop(driver, "block.png");
    GtkWidget *dialog = wait_for_question();
    driver_type(driver, "big");
    WAIT_FOR(find_label(dialog, "must be a length"));
    g_assert_false(gtk_widget_is_sensitive(find_button(dialog, "Make Part")));
    driver_press(driver, "ctrl+a");
    driver_type(driver, "2 1/2 in");
    make_part(driver);

    g_assert_cmpfloat_with_epsilon(longest_side(driver), 63.5, 0.01);
    double volume = 60 * 40 * 20 * pow(63.5 / 60, 3);
    g_assert_cmpfloat_with_epsilon(pf_document_preview(driver->document)->measures.volume, volume,
                                   0.1 * volume);
    g_assert_null(pf_document_path(driver->document));
    g_assert_nonnull(find_label(driver->window, "The model runs on: "));
    look_at_fit(driver);
    type_over_an_estimate(driver);
    g_assert_nonnull(find_button(driver->window, "Fit "));

    /* The half-typed edit is behind the part, and the fit belongs to the part. */
    driver_press(driver, "ctrl+z ctrl+z");
    WAIT_FOR(find_label(driver->window, "90 × 50"));
    g_assert_null(find_button(driver->window, "Fit "));
    driver_press(driver, "ctrl+shift+z");
    WAIT_FOR(find_button(driver->window, "Fit "));
    driver_press(driver, "ctrl+w");
    driver_answer("Discard Another Part", "Discard");
    driver_answer("Save Changes?", "Discard");
    WAIT_FOR(!driver->window);
}

static void test_chosen_with_no_size(void)
{
    g_autoptr(Driver) driver = driver_new(NULL, NO_MODEL);
    write_block(driver);
    driver_type(driver, "half a prompt");
    driver_click(find_button(driver->window, "Part from Pictures"));
    driver_choose(driver, "block.png");
    wait_for_question();
    make_part(driver);
    g_assert_cmpfloat_with_epsilon(longest_side(driver), 100, 0.01);
    WAIT_FOR(find_label(driver->window, "No size was given"));
    g_assert_null(find_label(driver->window, "Describe a new part"));

    driver_press(driver, "ctrl+s");
    driver_choose(driver, "block.plan");
    g_assert_true(driver_file_has(driver, "block.plan", " mm estimated\n"));
    g_assert_nonnull(find_button(driver->window, "Fit "));
    driver_drop(driver, "block.plan");
    driver_settle(driver);
    g_assert_null(find_button(driver->window, "Fit "));
}

static void assert_untouched(const Driver *driver)
{
    g_assert_cmpint(pf_document_activity(driver->document), ==, PF_ACTIVITY_NONE);
    g_assert_cmpstr(pf_document_plan(driver->document)->text, ==, PLATE_PLAN);
    g_assert_true(pf_document_is_built(driver->document));
    g_assert_false(pf_document_can_move(driver->document, PF_HISTORY_UNDO));
}

static void test_refusals(void)
{
    static const char heic[] = "\0\0\0\x18"
                               "ftypheic\0\0\0\0mif1heic";
    static const char *const cases[][2] = {
        {"blank.jpg blank.jpg blank.jpg blank.jpg blank.jpg", "at most 4 pictures"},
        {"blank.jpg part.plan", "either one plan, or only pictures"},
        {"blank.jpg phone.HEIC", "phone.HEIC: this is not a PNG or JPEG"},
        {"gone.png", "gone.png"},
    };
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NO_MODEL);
    g_autofree char *path = driver_path(driver, "phone.HEIC");
    g_assert_true(g_file_set_contents(path, heic, sizeof heic - 1, NULL));
    write_blank(driver);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        driver_drop(driver, cases[i][0]);
        driver_answer(cases[i][1], "Close");
        assert_untouched(driver);
    }
    driver_drop(driver, "blank.jpg");
    wait_for_question();
    make_part(driver);
    WAIT_FOR(find_label(driver->window, "blank.jpg: "));
    assert_untouched(driver);

    pf_document_edit_source(driver->document, "no plan");
    driver_drop(driver, "blank.jpg");
    driver_answer("or it would be lost", "Close");
}

static void test_cancel(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, NO_MODEL);
    write_block(driver);
    driver_drop(driver, "block.png");
    driver_answer("Longest side", "Cancel");
    assert_untouched(driver);

    driver_drop(driver, "block.png block.png block.png block.png");
    adw_message_dialog_response(ADW_MESSAGE_DIALOG(wait_for_question()), "make");
    g_assert_cmpint(pf_document_activity(driver->document), ==, PF_ACTIVITY_GENERATING);
    gtk_widget_activate_action(GTK_WIDGET(driver->window), "win.cancel", NULL);
    assert_untouched(driver);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/pictures/cancel", test_cancel);
    g_test_add_func("/pictures/chosen-with-no-size", test_chosen_with_no_size);
    g_test_add_func("/pictures/refusals", test_refusals);
    g_test_add_func("/pictures/drop-to-part", test_drop_to_part);
    return driver_run();
}
