/* The main job, in the real window with the real model: type, generate, edit, export.
 *
 * The model comes from the folder in PLANFORM_TEST_MODEL, or else from the user's cache. */
#include "tests/ui/driver.h"
#include "tests/ui/plate.h"

#define MODEL_PATIENCE 1500 /* seconds, with the download */

typedef struct {
    gboolean ended;
    guint fewest_steps; /* that were on show at some time */
} Watch;

static void on_changed(PfDocument *document, Watch *watch)
{
    const PfPreview *preview = pf_document_preview(document);
    if (preview)
        watch->fewest_steps = MIN(watch->fewest_steps, pf_part_plan(preview->part)->steps->len);
}

static void on_generated(PfDocument *document, const GError *error, Watch *watch)
{
    g_assert_no_error(error);
    watch->ended = TRUE;
}

static void generate(const Driver *driver, const char *prompt)
{
    Watch watch = {.fewest_steps = G_MAXUINT};
    g_signal_connect(driver->document, "changed", G_CALLBACK(on_changed), &watch);
    g_signal_connect(driver->document, "generated", G_CALLBACK(on_generated), &watch);
    driver_type(driver, prompt);
    driver_press(driver, "Return");
    WAIT_FOR(watch.ended || pf_document_activity(driver->document) == PF_ACTIVITY_GENERATING);
    WAIT_SECONDS_FOR(MODEL_PATIENCE, watch.ended);
    g_signal_handlers_disconnect_by_data(driver->document, &watch);

    g_test_message("%s", pf_document_plan(driver->document)->text);
    g_assert_cmpuint(watch.fewest_steps, ==, 1);
}

/* The model names the parameters, so they are found by value. */
static char *name_of_length(const PfPlan *plan, double millimetres)
{
    for (guint i = 0; i < plan->steps->len; i++) {
        const PfStep *step = plan->steps->pdata[i];
        for (guint j = 0; j < step->parameters->len; j++) {
            const PfParameter *parameter = step->parameters->pdata[j];
            if (parameter->type == PF_TYPE_LENGTH && parameter->value == millimetres)
                return g_strdup(parameter->name);
        }
    }
    g_error("No parameter is %g mm", millimetres);
}

static void test_main_job(void)
{
    g_autoptr(Driver) driver = driver_new(NULL, g_getenv("PLANFORM_TEST_MODEL"));
    generate(driver, PLATE_PROMPT);
    g_auto(GStrv) doubts = pf_document_doubts(driver->document);
    g_assert_cmpstr(doubts[0], ==, NULL);
    g_assert_cmpfloat_with_epsilon(pf_document_preview(driver->document)->measures.volume,
                                   plate_volume(80), VOLUME_TOLERANCE);
    WAIT_FOR(driver_part_coverage(driver) > 0.1);

    g_autofree char *length = name_of_length(pf_document_plan(driver->document), 80);
    driver_fill(driver, length, "95");
    driver_press(driver, "Return");
    WAIT_FOR(find_label(driver->window, "95 × "));

    driver_press(driver, "ctrl+e");
    g_assert_cmpfloat_with_epsilon(driver_finish_export(driver, "plate.step"), plate_volume(95),
                                   VOLUME_TOLERANCE);

    /* One undo takes back the edit, and one more the whole prompt. */
    driver_press(driver, "ctrl+z ctrl+z");
    g_assert_null(pf_document_plan(driver->document));
}

static void test_follow_up_is_one_undo(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, g_getenv("PLANFORM_TEST_MODEL"));
    g_autofree char *before = g_strdup(pf_document_plan(driver->document)->text);
    driver_press(driver, "ctrl+l");
    driver_type(driver, "make the length 95");
    driver_press(driver, "ctrl+Return");
    WAIT_SECONDS_FOR(MODEL_PATIENCE, find_label(driver->window, "95 × "));
    g_assert_cmpfloat_with_epsilon(pf_document_preview(driver->document)->measures.volume,
                                   plate_volume(95), VOLUME_TOLERANCE);
    g_assert_nonnull(find_label(driver->window, "Changed: length 80 mm → 95 mm"));
    g_assert_nonnull(pf_document_path(driver->document));
    g_assert_nonnull(find_label(driver->window, "The model runs on: "));
    pf_document_move(driver->document, PF_HISTORY_UNDO);
    g_assert_cmpstr(pf_document_plan(driver->document)->text, ==, before);
}

static void test_follow_up_on_a_pick(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, g_getenv("PLANFORM_TEST_MODEL"));
    driver_click_point(driver, pf_vec(0, -25, 3), NULL);
    driver_press(driver, "ctrl+l");
    driver_type(driver, "a 3 mm hole here, 10 deep");
    driver_press(driver, "Return");
    WAIT_SECONDS_FOR(MODEL_PATIENCE, find_label(driver->window, "Changed: added"));
    g_assert_nonnull(strstr(pf_document_plan(driver->document)->text, "sketch plate.front"));
    g_assert_cmpfloat_with_epsilon(pf_document_preview(driver->document)->measures.volume,
                                   plate_volume(80) - G_PI * 22.5, VOLUME_TOLERANCE);
}

/* Which prompts have several readings is the model's affair, so the first that does is taken. */
static void test_other_readings(void)
{
    static const char *const prompts[] = {
        "60 x 40 x 20 block with a step 10 x 5", "bracket 50 30 4 25 with a slot 6 by 14",
        "disc 50 x 12, hole 8, 15, groove 3", "shaft 20 by 90 with a flat, 4 and 25 and 10"};
    g_autoptr(Driver) driver = driver_new(NULL, g_getenv("PLANFORM_TEST_MODEL"));
    for (gsize i = 0; i < G_N_ELEMENTS(prompts) && !find_button(driver->window, "B: "); i++) {
        driver_press(driver, "ctrl+l ctrl+a");
        generate(driver, prompts[i]);
    }
    g_autofree char *first = g_strdup(pf_document_plan(driver->document)->text);
    driver_click(find_button(driver->window, "B: "));
    driver_settle(driver);
    g_assert_cmpstr(pf_document_plan(driver->document)->text, !=, first);
    g_assert_true(pf_document_is_built(driver->document));
    g_assert_nonnull(find_label(driver->window, "Check this part"));
    driver_click(find_button(driver->window, "A: "));
    g_assert_cmpstr(pf_document_plan(driver->document)->text, ==, first);
}

static void test_edits_behind_a_prompt_are_protected(void)
{
    g_autoptr(Driver) driver = driver_new(PLATE_PLAN, g_getenv("PLANFORM_TEST_MODEL"));
    driver_fill(driver, "length", "90");
    driver_press(driver, "Return ctrl+l");
    generate(driver, "a coaster");
    WAIT_FOR(find_label(driver->window, "Not in the request, so assumed"));

    driver_press(driver, "ctrl+w");
    driver_answer("Discard Another Part", "Discard");
    driver_answer("Save Changes?", "Discard");
    WAIT_FOR(!driver->window);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/main-job/prompt-to-step", test_main_job);
    g_test_add_func("/main-job/follow-up", test_follow_up_is_one_undo);
    g_test_add_func("/main-job/follow-up-on-a-pick", test_follow_up_on_a_pick);
    g_test_add_func("/main-job/other-readings", test_other_readings);
    g_test_add_func("/main-job/edits-behind-a-prompt", test_edits_behind_a_prompt_are_protected);
    return driver_run();
}
