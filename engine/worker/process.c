/* Starting and ending the worker's process. */
#define _GNU_SOURCE
#include "engine/worker/process.h"

#include "engine/io/file.h"

#include <errno.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static gboolean spawn(int socket, int cancels, int memory, GPid *pid, GError **error)
{
    g_autofree char *path = pf_program_find("planform-kernel", error);
    return path && g_spawn_async_with_pipes_and_fds(
                       NULL, (const char *[]){path, NULL}, NULL,
                       G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, cancels,
                       -1, -1, (int[]){socket, memory}, (int[]){PF_WORKER_SOCKET, PF_WORKER_GAUGE},
                       2, pid, NULL, NULL, NULL, error);
}

PfProcess *pf_process_start(GError **error)
{
    /* Of each pair, the first is this end. */
    int ends[5] = {-1, -1, -1, -1, memfd_create("gauge", MFD_CLOEXEC)};
    int *socket = ends, *cancels = ends + 2, memory = ends[4];
    PfGauge *gauge =
        memory >= 0 && ftruncate(memory, sizeof *gauge) == 0 ? pf_gauge_map(memory) : NULL;
    GPid pid;
    PfProcess *process = NULL;
    if (!gauge || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, socket) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, cancels) != 0) {
        g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(errno), g_strerror(errno));
    } else if (spawn(socket[1], cancels[1], memory, &pid, error)) {
        process = g_new(PfProcess, 1);
        *process = (PfProcess){pid, pf_connection_new(g_steal_fd(socket)), g_steal_fd(cancels),
                               g_steal_pointer(&gauge)};
    }
    for (gsize i = 0; i < G_N_ELEMENTS(ends); i++)
        if (ends[i] >= 0)
            close(ends[i]);
    if (gauge)
        munmap(gauge, sizeof *gauge);
    if (!process)
        g_prefix_error(error, "the geometry kernel could not be started: ");
    return process;
}

int pf_process_end(PfProcess *process)
{
    int status = 0;
    kill(process->pid, SIGKILL);
    while (waitpid(process->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    g_object_unref(process->connection);
    close(process->cancels);
    munmap(process->gauge, sizeof *process->gauge);
    g_free(process);
    return status;
}
