/* The document's rules where timing decides them, which a test through the window cannot hold
 * still: no result lands until the main loop runs. */
#include "ui/document/document.h"

#include "tests/engine/faults.h"
#include "tests/ui/plate.h"

#include <glib/gstdio.h>

static void settle(PfDocument *document)
{
    while (pf_document_activity(document) != PF_ACTIVITY_NONE)
        g_main_context_iteration(NULL, TRUE);
}

static PfDocument *open_text(const char *text)
{
    g_autofree char *path = g_build_filename(g_get_user_data_dir(), "plate.plan", NULL);
    g_mkdir_with_parents(g_get_user_data_dir(), 0700);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    PfDocument *document = pf_document_new("/nonexistent/model");
    g_assert_true(pf_document_open(document, path, NULL));
    settle(document);
    return document;
}

static void assert_shows_plate(PfDocument *document, double length)
{
    g_assert_cmpfloat_with_epsilon(pf_document_preview(document)->measures.volume,
                                   plate_volume(length), VOLUME_TOLERANCE);
}

static void test_last_edit_wins(void)
{
    g_autoptr(PfDocument) document = open_text(PLATE_PLAN);
    pf_document_edit(document, "length", "60", 0);
    pf_document_edit(document, "length", "95", 0);
    g_assert_false(pf_document_check_export(document, NULL));
    settle(document);
    assert_shows_plate(document, 95);
    g_assert_true(pf_document_check_export(document, NULL));
}

static void test_cancelled_rebuild(void)
{
    g_autoptr(PfDocument) document = open_text(PLATE_PLAN);
    pf_document_edit(document, "length", "95", 0);
    pf_document_cancel(document);
    assert_shows_plate(document, 80);
    g_assert_false(pf_document_check_export(document, NULL));
    pf_document_rebuild(document);
    settle(document);
    assert_shows_plate(document, 95);
    g_assert_null(pf_faults_of_plan(pf_document_faults(document)));
}

static void test_another_field_cures_an_edit(void)
{
    g_autoptr(PfDocument) document = open_text(PLATE_PLAN);
    pf_document_edit(document, "corner_radius", "45", 0);
    settle(document);
    g_assert_nonnull(pf_faults_of_parameter(pf_document_faults(document), "corner_radius"));
    g_assert_false(pf_document_check_save(document, NULL));
    pf_document_edit(document, "length", "300", 0);
    pf_document_edit(document, "width", "300", 0);
    pf_document_edit(document, "inset", "60", 0);
    settle(document);
    g_assert_true(pf_document_check_export(document, NULL));
}

static void test_failed_generation_keeps_the_part(void)
{
    g_autoptr(PfDocument) document = open_text(PLATE_PLAN);
    pf_document_generate(document, "a washer");
    pf_document_cancel(document);
    pf_document_generate(document, "a washer");
    g_assert_false(pf_document_check_save(document, NULL));
    settle(document);
    assert_shows_plate(document, 80);
    g_assert_nonnull(pf_document_path(document));
    g_assert_false(pf_document_can_move(document, PF_HISTORY_UNDO));
}

static void wait_for_rings(PfDocument *document)
{
    for (;; g_main_context_iteration(NULL, TRUE)) {
        g_autofree char *message = pf_document_progress(document, &(double){0});
        if (g_str_equal(message, RINGS_SENTENCE))
            return;
    }
}

static void test_kernel_fault(gconstpointer signal)
{
    g_setenv("PLANFORM_STEP_SECONDS", "2", TRUE);
    g_autoptr(PfDocument) document = open_text(PLATE_PLAN RINGS_STEP);
    double volume = pf_document_preview(document)->measures.volume;
    pf_document_edit(document, "n_rings", "12", 0);
    wait_for_rings(document);
    signal_worker(GPOINTER_TO_INT(signal));
    settle(document);
    const char *fault = pf_faults_of_parameter(pf_document_faults(document), "n_rings");
    g_assert_nonnull(strstr(fault, "step rings: the geometry kernel"));
    g_assert_cmpstr(pf_plan_parameter(pf_document_plan(document), "n_rings")->text, ==, "12");
    g_assert_cmpfloat(pf_document_preview(document)->measures.volume, ==, volume);

    g_unsetenv("PLANFORM_STEP_SECONDS");
    pf_document_edit(document, "n_rings", "1", 0);
    pf_document_edit(document, "length", "95", 0);
    settle(document);
    g_assert_cmpfloat_with_epsilon(pf_document_preview(document)->measures.volume,
                                   volume + plate_volume(95) - plate_volume(80), VOLUME_TOLERANCE);
    g_assert_true(pf_document_check_export(document, NULL));
}

static void test_each_part_has_its_own_file(void)
{
    g_autoptr(PfPlan) plan = pf_plan_parse(PLATE_PLAN, -1, NULL);
    PfHistory *history = pf_history_new();
    pf_history_reset(history, plan, "first.plan");
    pf_history_add_part(history, plan);
    g_assert_null(pf_history_path(history));
    g_assert_true(pf_history_is_modified(history));
    pf_history_set_file(history, "second.plan", pf_history_plan(history)->text);

    g_assert_true(pf_history_move(history, PF_HISTORY_UNDO));
    g_assert_cmpstr(pf_history_path(history), ==, "first.plan");
    g_assert_false(pf_history_is_modified(history));
    pf_history_free(history);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/document/last-edit-wins", test_last_edit_wins);
    g_test_add_func("/document/cancelled-rebuild", test_cancelled_rebuild);
    g_test_add_func("/document/another-field-cures-an-edit", test_another_field_cures_an_edit);
    g_test_add_func("/document/failed-generation", test_failed_generation_keeps_the_part);
    g_test_add_data_func("/document/kernel-crash", GINT_TO_POINTER(SIGSEGV), test_kernel_fault);
    g_test_add_data_func("/document/kernel-hang", GINT_TO_POINTER(SIGSTOP), test_kernel_fault);
    g_test_add_func("/document/own-file", test_each_part_has_its_own_file);
    return g_test_run();
}
