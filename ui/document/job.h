/* Work on another thread, whose progress and result are heard on the main thread. */
#pragma once

#include "engine/error.h"

G_BEGIN_DECLS

typedef struct PfJob PfJob;

typedef struct {
    const char *message; /* shown until the work reports its own */
    /* On the working thread. Returns the result, or NULL with @error set. */
    gpointer (*run)(PfJob *job, gpointer input, GError **error);
    GDestroyNotify free_input;
    GDestroyNotify free_result;
} PfWork;

/* Called on the main thread. Results are lent for the call. */
typedef struct {
    void (*progress)(gpointer owner);
    void (*partial)(gpointer owner, gpointer result);
    void (*done)(gpointer owner, gpointer result, const GError *error);
} PfJobListener;

/* For the main thread. */

/* Takes @input. @work and @listener must be static. The caller drops the job, done or not. */
PfJob *pf_job_start(const PfWork *work, gpointer input, const PfJobListener *listener,
                    gpointer owner);
/* Cancels the work and lets go of the job. Its listener hears no more, so nothing stale lands. */
void pf_job_drop(PfJob *job);
/* Returns a copy of the latest message. @fraction is as in PfProgressFunc. */
char *pf_job_progress(PfJob *job, double *fraction);

/* For any thread. */

GCancellable *pf_job_cancellable(PfJob *job);
/* A PfProgressFunc, whose @data is the job. */
void pf_job_report(const char *message, double fraction, gpointer data);
/* Takes a result so far, for the listener's partial(). */
void pf_job_publish(PfJob *job, gpointer result);

G_END_DECLS
