/* What the fuzz targets share. */
#define _GNU_SOURCE
#include "tests/fuzz/fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

/* GLib answers a call with bad arguments with only a message. */
__attribute__((constructor)) static void make_warnings_fatal(void)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
}

const char *fuzz_file(const uint8_t *data, size_t size)
{
    static int fd;
    static char *path;
    if (!path) {
        fd = memfd_create("input", MFD_CLOEXEC);
        path = g_strdup_printf("/proc/self/fd/%d", fd);
    }
    g_assert_true(ftruncate(fd, 0) == 0 && pwrite(fd, data, size, 0) == (ssize_t)size);
    return path;
}

PfPlan *fuzz_plate(void)
{
    static PfPlan *plate;
    if (!plate)
        plate = pf_plan_load(PF_SOURCE_DIR "/resources/examples/plate.plan", NULL);
    return plate;
}

const PfPartOptions *fuzz_without_building(void)
{
    static PfPartOptions options;
    if (!options.cancellable) {
        options.cancellable = g_cancellable_new();
        g_cancellable_cancel(options.cancellable);
    }
    return &options;
}

void fuzz_check(gconstpointer result, const GError *error)
{
    g_assert_true(!result != !error);
}
