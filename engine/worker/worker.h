/* Geometry runs in a child process, so that a crash or a hang there costs only one request.
 *
 * A request carries all that it needs, so the process is simply started again by the next one.
 * Any thread may call; a worker answers one request at a time. */
#pragma once

#include "engine/plan/plan.h"
#include "engine/worker/message.h"

typedef struct PfWorker PfWorker;

/* A worker of one's own, for work in parallel. Its process starts with the first request. */
PfWorker *pf_worker_new(void);
void pf_worker_free(PfWorker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfWorker, pf_worker_free)

typedef struct {
    const char *name;    /* of a row in the table in requests.c */
    const char *doing;   /* for messages, such as "measuring the part" */
    GVariant *arguments; /* floating, or NULL for none */
    const PfPlan *plan;  /* built first, unless it is NULL */
    GCancellable *cancellable;
    PfProgressFunc progress; /* called for each step, soon after it begins */
    gpointer user_data;
} PfCall;

/* Fills the zeroed @answer, which the caller clears either way. A NULL @worker is the one that the
 * whole program shares. A fault in a step reads "line 9, column 3: step holes: cause". */
gboolean pf_worker_call(PfWorker *worker, const PfCall *call, PfMessage *answer, GError **error);
