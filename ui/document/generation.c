/* Loads the model and generates off the main thread. */
#include "ui/document/generation.h"

#include "engine/generate/generate.h"
#include "ui/document/preview.h"

struct PfLazyGenerator {
    char *model_dir;
    GMutex mutex; /* a dropped job may still be using the generator when the next one starts */
    PfGenerator *generator;
};

typedef struct {
    PfLazyGenerator *lazy;
    char *prompt;
} Input;

PfLazyGenerator *pf_lazy_generator_new(const char *model_dir)
{
    PfLazyGenerator *lazy = g_atomic_rc_box_new0(PfLazyGenerator);
    lazy->model_dir = g_strdup(model_dir);
    g_mutex_init(&lazy->mutex);
    return lazy;
}

static void lazy_generator_clear(gpointer data)
{
    PfLazyGenerator *lazy = data;
    g_clear_pointer(&lazy->generator, pf_generator_free);
    g_mutex_clear(&lazy->mutex);
    g_free(lazy->model_dir);
}

void pf_lazy_generator_unref(PfLazyGenerator *lazy)
{
    g_atomic_rc_box_release_full(lazy, lazy_generator_clear);
}

static void input_free(gpointer data)
{
    g_autofree Input *input = data;
    pf_lazy_generator_unref(input->lazy);
    g_free(input->prompt);
}

static void on_step_built(PfPart *part, gpointer job)
{
    /* A step that cannot be shown is skipped: only the finished part has to mesh. */
    PfPreview *preview = pf_preview_new(part, pf_job_cancellable(job), NULL);
    if (preview)
        pf_job_publish(job, preview);
}

static PfPart *generate(PfLazyGenerator *lazy, const char *prompt, PfJob *job, GError **error)
{
    PfGenerateOptions options = {
        .cancellable = pf_job_cancellable(job),
        .progress = pf_job_report,
        .step_built = on_step_built,
        .user_data = job,
    };
    if (g_cancellable_set_error_if_cancelled(options.cancellable, error))
        return NULL;
    if (!lazy->generator)
        lazy->generator = pf_generator_new(lazy->model_dir, &options, error);
    return lazy->generator ? pf_generate(lazy->generator, prompt, &options, error) : NULL;
}

static gpointer run(PfJob *job, gpointer data, GError **error)
{
    const Input *input = data;
    g_mutex_lock(&input->lazy->mutex);
    g_autoptr(PfPart) part = generate(input->lazy, input->prompt, job, error);
    g_mutex_unlock(&input->lazy->mutex);
    return part ? pf_preview_new(part, pf_job_cancellable(job), error) : NULL;
}

PfJob *pf_generation_start(PfLazyGenerator *lazy, const char *prompt, const PfJobListener *listener,
                           gpointer owner)
{
    static const PfWork work = {"Planning", run, input_free, (GDestroyNotify)pf_preview_unref};
    Input *input = g_new(Input, 1);
    *input = (Input){g_atomic_rc_box_acquire(lazy), g_strdup(prompt)};
    return pf_job_start(&work, input, listener, owner);
}
