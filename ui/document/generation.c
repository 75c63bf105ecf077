/* Loads the model and generates off the main thread. */
#include "ui/document/generation.h"

#include "engine/generate/generate.h"
#include "ui/document/preview.h"

struct PfLazyGenerator {
    char *model_dir;
    GMutex mutex; /* a dropped job may still be using the generator when the next one starts */
    PfGenerator *generator;
    GMutex device_mutex; /* the main thread must not wait for the other */
    char *device;
};

typedef struct {
    PfLazyGenerator *lazy;
    char *prompt, *selection;
    PfPlan *from;
} Input;

PfLazyGenerator *pf_lazy_generator_new(const char *model_dir)
{
    PfLazyGenerator *lazy = g_atomic_rc_box_new0(PfLazyGenerator);
    lazy->model_dir = g_strdup(model_dir);
    g_mutex_init(&lazy->mutex);
    g_mutex_init(&lazy->device_mutex);
    return lazy;
}

static void lazy_generator_clear(gpointer data)
{
    PfLazyGenerator *lazy = data;
    g_clear_pointer(&lazy->generator, pf_generator_free);
    g_mutex_clear(&lazy->mutex);
    g_mutex_clear(&lazy->device_mutex);
    g_free(lazy->device);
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
    g_free(input->selection);
    g_clear_pointer(&input->from, pf_plan_unref);
}

/* Returns NULL unless the first of @parts can be shown. */
static GPtrArray *preview_all(PfPart *const *parts, guint n_parts, PfJob *job, GError **error)
{
    g_autoptr(GPtrArray) previews =
        g_ptr_array_new_with_free_func((GDestroyNotify)pf_preview_unref);
    for (guint i = 0; i < n_parts; i++) {
        PfPreview *preview = pf_preview_new(parts[i], pf_job_cancellable(job), i ? NULL : error);
        if (preview)
            g_ptr_array_add(previews, preview);
        else if (!i)
            return NULL;
    }
    return g_steal_pointer(&previews);
}

static void on_step_built(PfPart *part, gpointer job)
{
    /* A step that cannot be shown is skipped: only the finished part has to mesh. */
    GPtrArray *previews = preview_all(&part, 1, job, NULL);
    if (previews)
        pf_job_publish(job, previews);
}

char *pf_lazy_generator_device(PfLazyGenerator *lazy)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lazy->device_mutex);
    return g_strdup(lazy->device);
}

static void note_device(PfLazyGenerator *lazy)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lazy->device_mutex);
    g_free(lazy->device);
    lazy->device = g_strjoin(". ", pf_generator_device(lazy->generator),
                             pf_generator_notice(lazy->generator), NULL);
}

static PfPart *generate(const Input *input, PfJob *job, GPtrArray *alternatives, GError **error)
{
    PfLazyGenerator *lazy = input->lazy;
    PfGenerateOptions options = {
        .from = input->from,
        .selection = input->selection,
        .cancellable = pf_job_cancellable(job),
        .progress = pf_job_report,
        .step_built = input->from ? NULL : on_step_built,
        .user_data = job,
        .alternatives = alternatives,
    };
    if (g_cancellable_set_error_if_cancelled(options.cancellable, error))
        return NULL;
    if (!lazy->generator)
        lazy->generator = pf_generator_new(lazy->model_dir, &options, error);
    if (!lazy->generator)
        return NULL;
    PfPart *part = pf_generate(lazy->generator, input->prompt, &options, error);
    note_device(lazy);
    return part;
}

static gpointer run(PfJob *job, gpointer data, GError **error)
{
    const Input *input = data;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)pf_part_unref);
    g_mutex_lock(&input->lazy->mutex);
    PfPart *part = generate(input, job, parts, error);
    g_mutex_unlock(&input->lazy->mutex);
    if (!part)
        return NULL;
    g_ptr_array_insert(parts, 0, part);
    return preview_all((PfPart **)parts->pdata, parts->len, job, error);
}

PfJob *pf_generation_start(PfLazyGenerator *lazy, const char *prompt, PfPlan *from,
                           const char *selection, const PfJobListener *listener, gpointer owner)
{
    static const PfWork work = {"Planning", run, input_free, (GDestroyNotify)g_ptr_array_unref};
    Input *input = g_new(Input, 1);
    *input = (Input){g_atomic_rc_box_acquire(lazy), g_strdup(prompt), g_strdup(selection),
                     from ? pf_plan_ref(from) : NULL};
    return pf_job_start(&work, input, listener, owner);
}
