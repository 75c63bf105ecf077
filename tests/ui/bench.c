/* Times the real window: bench-window PLAN PARAMETER N_EDITS [PROMPT], under xvfb-run.
 *
 * Painting is counted apart, since without a graphics card it is done on the main thread. */
#include "tests/ui/driver.h"
#include "ui/document/amounts.h"

#include <stdio.h>

typedef struct {
    gint64 woke, painting_since, painted; /* µs */
    gint64 longest, longest_paint;
} Clock;

static Clock timer;
static char **arguments;

static int timed_poll(GPollFD *files, guint n_files, int timeout)
{
    if (timer.woke)
        timer.longest = MAX(timer.longest, g_get_monotonic_time() - timer.woke - timer.painted);
    int result = g_poll(files, n_files, timeout);
    timer.woke = g_get_monotonic_time();
    timer.painted = 0;
    return result;
}

static void on_paint(void)
{
    timer.painting_since = g_get_monotonic_time();
}

static void on_painted(void)
{
    timer.painted += timer.painting_since ? g_get_monotonic_time() - timer.painting_since : 0;
    timer.longest_paint = MAX(timer.longest_paint, timer.painted);
    timer.painting_since = 0;
}

static void finish(const Driver *driver)
{
    timer.woke = g_get_monotonic_time();
    while (pf_document_activity(driver->document) != PF_ACTIVITY_NONE)
        g_main_context_iteration(NULL, TRUE);
}

static void report(const char *work)
{
    printf("%s: the main loop was held for %.1f ms at most, and a frame took %.0f ms\n", work,
           timer.longest / 1e3, timer.longest_paint / 1e3);
    timer = (Clock){0};
}

static double resident_megabytes(void)
{
    g_autofree char *status = NULL;
    g_file_get_contents("/proc/self/status", &status, NULL, NULL);
    return g_ascii_strtod(strstr(status, "VmRSS:") + strlen("VmRSS:"), NULL) / 1024;
}

static int compare_times(gconstpointer a, gconstpointer b)
{
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

/* The values come round only after the worker has forgotten them. */
static void edit(const Driver *driver, const char *name, guint n_edits)
{
    g_autofree char *first =
        g_strdup(pf_plan_parameter(pf_document_plan(driver->document), name)->text);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(gint64));
    for (guint i = 0; i < n_edits; i++) {
        g_autofree char *text = pf_amount_nudge(first, 1 + (int)(i % 12));
        gint64 began = g_get_monotonic_time();
        pf_document_edit(driver->document, name, text, 0);
        timer.longest = MAX(timer.longest, g_get_monotonic_time() - began);
        finish(driver);
        g_assert_true(pf_document_is_built(driver->document));
        g_array_append_vals(times, &(gint64){g_get_monotonic_time() - began}, 1);
        while (g_main_context_iteration(NULL, FALSE))
            continue;
        if (i % 1000 == 999)
            printf("%.0f MB after %u edits\n", resident_megabytes(), i + 1);
    }
    g_array_sort(times, compare_times);
    gint64 median = g_array_index(times, gint64, n_edits / 2);
    printf("from an edit to its mesh: median %.1f ms\n", median / 1e3);
}

static void run(void)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(arguments[1], &text, NULL, NULL));
    g_autoptr(Driver) driver = driver_new(text, NULL);
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(driver->window));
    driver_press(driver, "ctrl+k");
    g_signal_connect_after(clock, "layout", on_paint, NULL);
    g_signal_connect(clock, "after-paint", on_painted, NULL);
    g_main_context_set_poll_func(NULL, timed_poll);
    edit(driver, arguments[2], g_ascii_strtoull(arguments[3], NULL, 10));
    report("editing");
    g_autofree char *path = driver_path(driver, "part.step");
    g_assert_true(pf_document_export(driver->document, path, &(PfExportOptions){0}, NULL));
    finish(driver);
    report("exporting");
    if (arguments[4]) {
        pf_document_generate(driver->document, arguments[4]);
        finish(driver);
        report("generating");
    }
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_assert_cmpint(argc, >=, 4);
    arguments = argv;
    g_test_add_func("/bench/window", run);
    return driver_run();
}
