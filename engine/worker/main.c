/* planform-kernel: the process that planform starts to do its geometry. */
#include "engine/worker/gauge.h"
#include "engine/worker/recent.h"
#include "engine/worker/requests.h"

#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Of the machine's memory. */
#define MEMORY_SHARE 0.5
/* So much freed memory is kept for the next request, which would otherwise fault it in again. */
#define KEPT_BYTES (32 << 20)

typedef struct {
    GSocketConnection *connection;
    PfGauge *gauge;
    GQueue recent;
    guint n_steps; /* of the plan being built */

    GMutex mutex; /* guards the rest */
    guint32 serial, cancelled_serial;
    GCancellable *cancellable;
} Server;

static void confine(void)
{
    /* Out of reach of the terminal's Ctrl+C and Ctrl+Z, which are for the program to handle. */
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifndef PF_SANITIZED /* a sanitizer reserves more than any machine has */
    rlim_t most = MEMORY_SHARE * sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    setrlimit(RLIMIT_DATA, &(struct rlimit){most, most});
#endif
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
}

/* On its own thread, so that it is heard even while the kernel hangs. */
static gpointer hear_cancels(gpointer data)
{
    Server *server = data;
    guint32 serial;
    while (read(STDIN_FILENO, &serial, sizeof serial) == sizeof serial) {
        g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&server->mutex);
        server->cancelled_serial = serial;
        if (serial == server->serial)
            g_cancellable_cancel(server->cancellable);
    }
    _exit(0);
}

/* A cancel may overtake its request. */
static void begin(Server *server, guint32 serial)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&server->mutex);
    server->serial = serial;
    g_cancellable_reset(server->cancellable);
    if (serial == server->cancelled_serial)
        g_cancellable_cancel(server->cancellable);
}

static void on_step(const char *sentence, double fraction, gpointer data)
{
    Server *server = data;
    int step = (int)round(fraction * server->n_steps);
    g_atomic_int_compare_and_exchange(&server->gauge->first, -1, step);
    g_atomic_int_set(&server->gauge->latest, step);
    g_atomic_int_set(&server->gauge->running, step);
}

static const PfBuild *find_or_build(Server *server, const char *text, GError **error)
{
    PfBuild *build = pf_recent_find(&server->recent, text);
    if (build)
        return build;
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, error);
    if (!plan)
        return NULL;
    server->n_steps = plan->steps->len;
    PfBuildOptions options = {pf_recent_nearest(&server->recent, text), server->cancellable,
                              on_step, server};
    build = pf_build_new(plan, &options, error);
    g_atomic_int_set(&server->gauge->running, -1);
    if (build)
        pf_recent_add(&server->recent, build);
    return build;
}

static gboolean serve(Server *server, GVariant *asked)
{
    guint32 serial;
    const char *name, *text;
    g_autoptr(GVariant) arguments = NULL;
    g_variant_get(asked, "(u&s&sv)", &serial, &name, &text, &arguments);
    begin(server, serial);

    g_autoptr(GError) error = NULL;
    g_auto(PfMessage) answer = {PF_MESSAGE_ANSWER};
    PfRequest request = {*text ? find_or_build(server, text, &error) : NULL, arguments,
                         server->cancellable, answer.blocks};
    GVariant *value = error ? NULL : pf_request_answer(name, &request, &error);
    if (!value) {
        g_autofree char *message = g_utf8_make_valid(error->message, -1);
        answer.kind = PF_MESSAGE_ERROR;
        value = g_variant_new("(sis)", g_quark_to_string(error->domain), error->code, message);
    }
    answer.value = g_variant_ref_sink(value);
    return pf_message_send(server->connection, &answer, NULL, NULL);
}

int main(void)
{
    static Server server;
    server.gauge = pf_gauge_map(PF_WORKER_GAUGE);
    struct stat status;
    if (!server.gauge || fstat(PF_WORKER_SOCKET, &status) != 0 || !S_ISSOCK(status.st_mode)) {
        fputs("planform-kernel is started by planform, and has no use by itself.\n", stderr);
        return 2;
    }
    confine();
    server.connection = pf_connection_new(PF_WORKER_SOCKET);
    server.cancellable = g_cancellable_new();
    g_thread_unref(g_thread_new("cancels", hear_cancels, &server));
    g_auto(PfMessage) request = {0};
    while (pf_message_receive(server.connection, &request, NULL, NULL) &&
           serve(&server, request.value))
        continue;
    _exit(0);
}
