/* A crash or a hang in the worker costs one request. */
#include "tests/engine/faults.h"
#include "tests/engine/support.h"

#include <sys/wait.h>

#define PLAN                                 \
    PF_PLAN_HEADER "step plate \"Plate\"\n"  \
                   "  side = 100 mm\n"       \
                   "  thickness = 5 mm\n"    \
                   "  sketch XY\n"           \
                   "  rectangle side side\n" \
                   "  extrude thickness new\n" RINGS_STEP
#define VOLUME (100 * 100 * 5 + G_PI * 20 * G_PI * 1.5 * 1.5 / 2)

typedef struct {
    int signal;                /* sent as the rings begin, unless it is 0 */
    GCancellable *cancellable; /* cancelled then too */
    int n_steps_run;
} Fault;

static void on_step(const char *sentence, double fraction, gpointer data)
{
    Fault *fault = data;
    fault->n_steps_run++;
    if (g_str_equal(sentence, RINGS_SENTENCE)) {
        signal_worker(fault->signal);
        g_cancellable_cancel(fault->cancellable);
    }
}

static PfPart *build_with(const char *name, const char *value, Fault *fault, GError **error)
{
    g_autoptr(PfPlan) plan = pf_plan_parse(PLAN, -1, NULL);
    g_autoptr(PfPlan) edited = pf_plan_set(plan, name, value, NULL);
    return pf_part_build(edited, &(PfPartOptions){fault->cancellable, on_step, fault}, error);
}

static gpointer assert_measures(gpointer part)
{
    PfMeasures measures;
    g_assert_true(pf_part_measure(part, &measures, NULL, NULL));
    assert_close(measures.volume, VOLUME);
    return NULL;
}

/* A part from before the fault still answers after it. */
static GError *suffer(Fault fault)
{
    g_autoptr(PfPart) before = build_with("n_rings", "1", &(Fault){0}, NULL);
    GError *error = NULL;
    g_assert_null(build_with("n_rings", "12", &fault, &error));
    assert_measures(before);
    return error;
}

static void test_crash(void)
{
    g_autoptr(GError) error = suffer((Fault){SIGSEGV});
    assert_says(error, "line 14, column 3: step rings: the geometry kernel crashed (Segmentation");
}

static void test_hang(void)
{
    g_setenv("PLANFORM_STEP_SECONDS", "2", TRUE);
    g_autoptr(GError) error = suffer((Fault){SIGSTOP});
    g_unsetenv("PLANFORM_STEP_SECONDS");
    assert_says(error, "step rings: the geometry kernel was stopped at its time limit of 2 s");
}

static void test_cancel(gconstpointer signal)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = suffer((Fault){GPOINTER_TO_INT(signal), cancellable});
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_death_while_idle(void)
{
    g_autoptr(PfPart) part = build_with("n_rings", "1", &(Fault){0}, NULL);
    pid_t worker = find_worker();
    signal_worker(SIGKILL);
    g_assert_cmpint(waitid(P_PID, worker, &(siginfo_t){0}, WEXITED | WNOWAIT), ==, 0);
    assert_measures(part);
}

static void test_reuses_steps(void)
{
    const struct {
        const char *name, *value;
        int n_steps_run;
    } edits[] = {{"side", "90", 2}, {"side", "100", 0}, {"tube", "2", 1}, {"side", "90", 0}};
    pf_part_unref(build_with("side", "100", &(Fault){0}, NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
        Fault none = {0};
        pf_part_unref(build_with(edits[i].name, edits[i].value, &none, NULL));
        g_assert_cmpint(none.n_steps_run, ==, edits[i].n_steps_run);
    }
}

/* The process also outlives the thread that started it. */
static void test_threads_share_a_worker(void)
{
    g_autoptr(PfPart) part = build_with("n_rings", "1", &(Fault){0}, NULL);
    g_assert_null(build_with("n_rings", "12", &(Fault){SIGKILL}, NULL));
    GThread *threads[8];
    for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new(NULL, assert_measures, part);
    for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
        g_thread_join(threads[i]);
    pid_t worker = find_worker();
    assert_measures(part);
    g_assert_cmpint(find_worker(), ==, worker);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/worker/crash", test_crash);
    g_test_add_func("/worker/hang", test_hang);
    g_test_add_data_func("/worker/cancel", NULL, test_cancel);
    g_test_add_data_func("/worker/cancel-a-hang", GINT_TO_POINTER(SIGSTOP), test_cancel);
    g_test_add_func("/worker/death-while-idle", test_death_while_idle);
    g_test_add_func("/worker/reuses-steps", test_reuses_steps);
    g_test_add_func("/worker/threads", test_threads_share_a_worker);
    return g_test_run();
}
