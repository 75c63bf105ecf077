/* What tests need to bring a real fault on their own worker, in the middle of a step. */
#pragma once

#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* A step, to follow one named "plate", that takes a moment as it is and many seconds with 12
 * rings, which then cross each other. */
#define RINGS_SENTENCE "Rings"
#define RINGS_STEP                        \
    "step rings \"" RINGS_SENTENCE "\"\n" \
    "  n_rings = 1\n"                     \
    "  ring = 20 mm\n"                    \
    "  tube = 3 mm\n"                     \
    "  ring_pitch = 6.1 mm\n"             \
    "  sketch plate.top\n"                \
    "  torus ring tube join grid n_rings n_rings ring_pitch ring_pitch\n"

/* The id of this process's child, or 0 if it has none. */
static inline pid_t find_worker(void)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    g_autofree char *line = g_strdup_printf("\nPPid:\t%d\n", getpid());
    for (const char *name; (name = g_dir_read_name(processes));) {
        g_autofree char *path = g_build_filename("/proc", name, "status", NULL);
        g_autofree char *status = NULL;
        if (g_ascii_isdigit(*name) && g_file_get_contents(path, &status, NULL, NULL) &&
            strstr(status, line))
            return (pid_t)g_ascii_strtoll(name, NULL, 10);
    }
    return 0;
}

static inline void signal_worker(int signal)
{
    pid_t worker = find_worker();
    g_assert_cmpint(worker, >, 0);
    g_assert_cmpint(kill(worker, signal), ==, 0);
}
