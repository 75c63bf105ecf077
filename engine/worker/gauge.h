/* How far the worker is through a plan, in memory that it shares with the program. A message for
 * each step would take longer than most steps do. */
#pragma once

#include <glib.h>
#include <sys/mman.h>

/* The worker has the memory as this file descriptor. */
#define PF_WORKER_GAUGE 4

/* The program sets all three to -1 before a request. They are read and written atomically. */
typedef struct {
    int first;   /* the first step that was not reused */
    int latest;  /* the last step to have begun */
    int running; /* the same, or -1 once the steps are over */
} PfGauge;

/* Returns NULL, with errno set, on failure. */
static inline PfGauge *pf_gauge_map(int fd)
{
    void *memory = mmap(NULL, sizeof(PfGauge), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    return memory == MAP_FAILED ? NULL : (PfGauge *)memory;
}
