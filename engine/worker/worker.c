/* Sends a request to the worker's process, and watches over it until the answer comes. */
#include "engine/worker/worker.h"

#include "engine/plan/command.h"
#include "engine/worker/process.h"

#include <sys/socket.h>
#include <sys/wait.h>

#define STEP_SECONDS 120
/* Work on the whole part, such as an export, may take as long as this many steps. */
#define WHOLE_PART_STEPS 5
/* A process that has not obeyed a cancel by then is killed, and what it had built is lost. */
#define CANCEL_MICROSECONDS 250000
/* Between looks at the gauge. */
#define LOOK_MICROSECONDS 20000

struct PfWorker {
    GMutex mutex; /* guards @busy, which guards the rest */
    GCond changed;
    gboolean busy;
    PfProcess *process;
    guint32 serial;
};

static PfWorker shared;

PfWorker *pf_worker_new(void)
{
    PfWorker *worker = g_new0(PfWorker, 1);
    g_mutex_init(&worker->mutex);
    g_cond_init(&worker->changed);
    return worker;
}

void pf_worker_free(PfWorker *worker)
{
    g_clear_pointer(&worker->process, pf_process_end);
    g_mutex_clear(&worker->mutex);
    g_cond_clear(&worker->changed);
    g_free(worker);
}

/* It would end by itself, but with no parent to wait for it. */
__attribute__((destructor)) static void end_shared(void)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&shared.mutex);
    if (!shared.busy)
        g_clear_pointer(&shared.process, pf_process_end);
}

static void wake(GCancellable *cancellable, gpointer data)
{
    PfWorker *worker = data;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&worker->mutex);
    g_cond_broadcast(&worker->changed);
}

static gboolean take_turn(PfWorker *worker, GCancellable *cancellable, GError **error)
{
    gulong handler =
        cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(wake), worker, NULL) : 0;
    g_mutex_lock(&worker->mutex);
    while (worker->busy && !g_cancellable_is_cancelled(cancellable))
        g_cond_wait(&worker->changed, &worker->mutex);
    gboolean taken = !g_cancellable_set_error_if_cancelled(cancellable, error);
    worker->busy |= taken;
    g_mutex_unlock(&worker->mutex);
    g_cancellable_disconnect(cancellable, handler);
    return taken;
}

static void end_turn(PfWorker *worker)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&worker->mutex);
    worker->busy = FALSE;
    g_cond_broadcast(&worker->changed);
}

static guint seconds_allowed(const PfStep *step)
{
    const char *setting = g_getenv("PLANFORM_STEP_SECONDS");
    guint64 seconds = STEP_SECONDS;
    if (setting)
        g_ascii_string_to_unsigned(setting, 10, 1, 100000, &seconds, NULL);
    return seconds * (step ? 1 : WHOLE_PART_STEPS);
}

static GSocket *socket_of(const PfWorker *worker)
{
    return g_socket_connection_get_socket(worker->process->connection);
}

/* Passes a cancel on. Returns whether the process then answered in time, and so can be kept. */
static gboolean call_off(PfWorker *worker, PfMessage *message)
{
    send(worker->process->cancels, &worker->serial, sizeof worker->serial,
         MSG_NOSIGNAL | MSG_DONTWAIT);
    g_socket_set_timeout(socket_of(worker), 1);
    return g_socket_condition_timed_wait(socket_of(worker), G_IO_IN, CANCEL_MICROSECONDS, NULL,
                                         NULL) &&
           pf_message_receive(worker->process->connection, message, NULL, NULL);
}

typedef struct {
    const PfStep *step; /* that is running, if any is */
    int n_told;         /* steps before this one need no more telling */
    gint64 since;       /* when the step or the other work was first seen */
} Watch;

static void look(const PfWorker *worker, const PfCall *call, Watch *watch)
{
    if (!call->plan)
        return;
    PfGauge *gauge = worker->process->gauge;
    int running = g_atomic_int_get(&gauge->running), latest = g_atomic_int_get(&gauge->latest);
    const PfStep *step = running < 0 ? NULL : call->plan->steps->pdata[running];
    if (step != watch->step)
        watch->since = g_get_monotonic_time();
    watch->step = step;
    for (int i = MAX(watch->n_told, g_atomic_int_get(&gauge->first)); call->progress && i <= latest;
         i++)
        call->progress(((PfStep *)call->plan->steps->pdata[i])->sentence,
                       (double)i / call->plan->steps->len, call->user_data);
    watch->n_told = latest + 1;
}

/* Until there is something to read. */
static gboolean await(PfWorker *worker, const PfCall *call, Watch *watch, GError **error)
{
    for (;;) {
        gboolean ready = g_socket_condition_timed_wait(socket_of(worker), G_IO_IN,
                                                       LOOK_MICROSECONDS, call->cancellable, error);
        look(worker, call, watch);
        gint64 seconds = (g_get_monotonic_time() - watch->since) / G_USEC_PER_SEC;
        if (!g_error_matches(*error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT) ||
            seconds >= seconds_allowed(watch->step))
            return ready;
        g_clear_error(error);
    }
}

/* Fails if the process is lost. */
static gboolean exchange(PfWorker *worker, const PfCall *call, GVariant *arguments,
                         PfMessage *answer, Watch *watch, GError **error)
{
    GSocketConnection *connection = worker->process->connection;
    g_auto(PfMessage) request = {
        PF_MESSAGE_REQUEST,
        g_variant_ref_sink(g_variant_new("(ussv)", ++worker->serial, call->name,
                                         call->plan ? call->plan->text : "", arguments))};
    *worker->process->gauge = (PfGauge){-1, -1, -1};
    g_socket_set_timeout(socket_of(worker), seconds_allowed(NULL));
    if (!pf_message_send(connection, &request, call->cancellable, error))
        return FALSE;
    if (await(worker, call, watch, error))
        return pf_message_receive(connection, answer, call->cancellable, error);
    if (!g_cancellable_is_cancelled(call->cancellable) || !call_off(worker, answer))
        return FALSE;
    g_clear_error(error);
    return TRUE;
}

static void explain_loss(const PfCall *call, const PfStep *step, const GError *loss, int status,
                         GError **error)
{
    g_autofree char *cause =
        g_error_matches(loss, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)
            ? g_strdup_printf("was stopped at its time limit of %u s", seconds_allowed(step))
        : WIFSIGNALED(status) ? g_strdup_printf("crashed (%s)", g_strsignal(WTERMSIG(status)))
                              : g_strdup_printf("quit with status %d", WEXITSTATUS(status));
    if (!step) {
        g_set_error(error, PF_ERROR, PF_ERROR_GEOMETRY, "the geometry kernel %s while %s", cause,
                    call->doing);
        return;
    }
    const PfCommand *last = step->commands->pdata[step->commands->len - 1];
    g_set_error(
        error, PF_ERROR, PF_ERROR_GEOMETRY,
        "line %d, column %d: step %s: the geometry kernel %s; try a slightly different size",
        last->line, last->column, step->name, cause);
}

static gboolean ask(PfWorker *worker, const PfCall *call, GVariant *arguments, PfMessage *answer,
                    GError **error)
{
    /* An idle process says nothing, so anything to read is its end. */
    if (worker->process && g_socket_condition_check(socket_of(worker), G_IO_IN))
        g_clear_pointer(&worker->process, pf_process_end);
    if (!worker->process)
        worker->process = pf_process_start(error);
    if (!worker->process)
        return FALSE;
    Watch watch = {.since = g_get_monotonic_time()};
    g_autoptr(GError) loss = NULL;
    int status = exchange(worker, call, arguments, answer, &watch, &loss)
                     ? 0
                     : pf_process_end(g_steal_pointer(&worker->process));
    if (g_cancellable_set_error_if_cancelled(call->cancellable, error))
        return FALSE;
    if (loss) {
        explain_loss(call, watch.step, loss, status, error);
    } else if (answer->kind == PF_MESSAGE_ERROR) {
        const char *domain, *message;
        int code;
        g_variant_get(answer->value, "(&si&s)", &domain, &code, &message);
        g_set_error_literal(error, g_quark_from_string(domain), code, message);
    }
    return !loss && answer->kind == PF_MESSAGE_ANSWER;
}

gboolean pf_worker_call(PfWorker *worker, const PfCall *call, PfMessage *answer, GError **error)
{
    g_autoptr(GVariant) arguments =
        g_variant_ref_sink(call->arguments ? call->arguments : g_variant_new("()"));
    worker = worker ? worker : &shared;
    if (!take_turn(worker, call->cancellable, error))
        return FALSE;
    gboolean answered = ask(worker, call, arguments, answer, error);
    end_turn(worker);
    return answered;
}
