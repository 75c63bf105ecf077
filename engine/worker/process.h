/* A running planform-kernel, as the program that started it sees it. For one thread at a time. */
#pragma once

#include "engine/worker/gauge.h"
#include "engine/worker/message.h"

typedef struct {
    GPid pid;
    GSocketConnection *connection;
    int cancels; /* its standard input */
    PfGauge *gauge;
} PfProcess;

/* Starts the planform-kernel that is beside the running program. */
PfProcess *pf_process_start(GError **error);

/* Kills it, unless it has already ended, and frees @process. Returns the status from waitpid(). */
int pf_process_end(PfProcess *process);
