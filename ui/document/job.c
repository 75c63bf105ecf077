/* Jobs on top of GTask. */
#include "ui/document/job.h"

#define PROGRESS_INTERVAL 50 /* ms: reports that come faster are merged */

struct PfJob {
    const PfWork *work;
    gpointer input;
    GCancellable *cancellable;

    /* The main thread's. */
    const PfJobListener *listener; /* NULL once done or dropped */
    gpointer owner;
    GApplication *application;

    GMutex mutex; /* guards the rest */
    char *message;
    double fraction;
    gboolean progress_queued;
};

typedef struct {
    PfJob *job;
    gpointer result;
} Partial;

static void job_clear(gpointer data)
{
    PfJob *job = data;
    g_object_unref(job->cancellable);
    g_mutex_clear(&job->mutex);
    g_free(job->message);
}

static void job_unref(gpointer job)
{
    g_atomic_rc_box_release_full(job, job_clear);
}

static void run_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    PfJob *job = data;
    GError *error = NULL;
    gpointer result = job->work->run(job, job->input, &error);
    g_clear_pointer(&job->input, job->work->free_input);
    if (result)
        g_task_return_pointer(task, result, job->work->free_result);
    else
        g_task_return_error(task, error);
}

static void on_finished(GObject *source, GAsyncResult *task, gpointer data)
{
    PfJob *job = data;
    g_autoptr(GError) error = NULL;
    gpointer result = g_task_propagate_pointer(G_TASK(task), &error);
    const PfJobListener *listener = g_steal_pointer(&job->listener);
    if (listener)
        listener->done(job->owner, result, error);
    g_clear_pointer(&result, job->work->free_result);
    g_clear_pointer(&job->application, g_application_release);
}

PfJob *pf_job_start(const PfWork *work, gpointer input, const PfJobListener *listener,
                    gpointer owner)
{
    PfJob *job = g_atomic_rc_box_new0(PfJob);
    job->work = work;
    job->input = input;
    job->cancellable = g_cancellable_new();
    job->listener = listener;
    job->owner = owner;
    g_mutex_init(&job->mutex);
    job->message = g_strdup(work->message);
    job->fraction = -1;

    /* The program must not exit while a thread is still at work, such as on a file. */
    job->application = g_application_get_default();
    if (job->application)
        g_application_hold(job->application);

    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_finished, job);
    g_task_set_task_data(task, g_atomic_rc_box_acquire(job), job_unref);
    g_task_run_in_thread(task, run_in_thread);
    return job;
}

void pf_job_drop(PfJob *job)
{
    job->listener = NULL;
    g_cancellable_cancel(job->cancellable);
    job_unref(job);
}

char *pf_job_progress(PfJob *job, double *fraction)
{
    g_mutex_lock(&job->mutex);
    char *message = g_strdup(job->message);
    *fraction = job->fraction;
    g_mutex_unlock(&job->mutex);
    return message;
}

GCancellable *pf_job_cancellable(PfJob *job)
{
    return job->cancellable;
}

static gboolean deliver_progress(gpointer data)
{
    PfJob *job = data;
    g_mutex_lock(&job->mutex);
    job->progress_queued = FALSE;
    g_mutex_unlock(&job->mutex);
    if (job->listener)
        job->listener->progress(job->owner);
    return G_SOURCE_REMOVE;
}

void pf_job_report(const char *message, double fraction, gpointer data)
{
    PfJob *job = data;
    g_mutex_lock(&job->mutex);
    g_free(job->message);
    job->message = g_strdup(message);
    job->fraction = fraction;
    if (!job->progress_queued)
        g_timeout_add_full(G_PRIORITY_DEFAULT, PROGRESS_INTERVAL, deliver_progress,
                           g_atomic_rc_box_acquire(job), job_unref);
    job->progress_queued = TRUE;
    g_mutex_unlock(&job->mutex);
}

static gboolean deliver_partial(gpointer data)
{
    g_autofree Partial *partial = data;
    PfJob *job = partial->job;
    if (job->listener)
        job->listener->partial(job->owner, partial->result);
    job->work->free_result(partial->result);
    job_unref(job);
    return G_SOURCE_REMOVE;
}

void pf_job_publish(PfJob *job, gpointer result)
{
    Partial *partial = g_new(Partial, 1);
    *partial = (Partial){g_atomic_rc_box_acquire(job), result};
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver_partial, partial, NULL);
}
