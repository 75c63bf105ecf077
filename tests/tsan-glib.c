/* Tells ThreadSanitizer how GLib orders threads, which it does with futexes that are not seen.
 * The linker's --wrap sends the program's calls here. */
#include <glib.h>

void __tsan_acquire(void *address);
void __tsan_release(void *address);

#define WRAP(name) __typeof__(name) __real_##name, __wrap_##name
WRAP(g_mutex_lock);
WRAP(g_mutex_unlock);
WRAP(g_cond_wait);
WRAP(g_once_impl);
WRAP(g_once_init_enter);
WRAP(g_once_init_leave);
WRAP(g_thread_pool_new);
WRAP(g_thread_pool_push);
WRAP(g_thread_pool_free);

typedef struct {
    GFunc func;
    gpointer user_data;
} PoolWork;

typedef struct {
    GOnce *once;
    GThreadFunc func;
    gpointer argument;
} OnceWork;

/* Its own calls of malloc() and the like would be seen without the locks around them. GdkPixbuf
 * is then seen to unlock what it was not seen to lock. */
const char *__tsan_default_suppressions(void)
{
    return "called_from_lib:libglib-2.0.so\ncalled_from_lib:libgobject-2.0.so\n"
           "called_from_lib:libgio-2.0.so\nmutex:libgdk_pixbuf-2.0.so\n";
}

void __wrap_g_mutex_lock(GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

void __wrap_g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

void __wrap_g_cond_wait(GCond *cond, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_cond_wait(cond, mutex);
    __tsan_acquire(mutex);
}

static gpointer run_once(gpointer data)
{
    OnceWork *work = data;
    gpointer result = work->func(work->argument);
    __tsan_release((void *)&work->once->status);
    return result;
}

gpointer __wrap_g_once_impl(GOnce *once, GThreadFunc func, gpointer argument)
{
    gpointer result = __real_g_once_impl(once, run_once, &(OnceWork){once, func, argument});
    __tsan_acquire((void *)&once->status);
    return result;
}

gboolean __wrap_g_once_init_enter(volatile void *location)
{
    gboolean first = __real_g_once_init_enter(location);
    __tsan_acquire((void *)location);
    return first;
}

void __wrap_g_once_init_leave(volatile void *location, gsize result)
{
    __tsan_release((void *)location);
    __real_g_once_init_leave(location, result);
}

/* A job follows its push, and the pool's end follows every job. */
static void run_job(gpointer job, gpointer data)
{
    __tsan_acquire(job);
    PoolWork *work = data;
    work->func(job, work->user_data);
    __tsan_release(work);
}

GThreadPool *__wrap_g_thread_pool_new(GFunc func, gpointer user_data, int n_threads,
                                      gboolean exclusive, GError **error)
{
    PoolWork *work = g_new(PoolWork, 1);
    *work = (PoolWork){func, user_data};
    return __real_g_thread_pool_new(run_job, work, n_threads, exclusive, error);
}

gboolean __wrap_g_thread_pool_push(GThreadPool *pool, gpointer job, GError **error)
{
    __tsan_release(job);
    return __real_g_thread_pool_push(pool, job, error);
}

void __wrap_g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait)
{
    PoolWork *work = pool->user_data;
    __real_g_thread_pool_free(pool, immediate, wait);
    __tsan_acquire(work);
    if (wait)
        g_free(work);
}
