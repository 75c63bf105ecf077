/* A work-stealing loop. Nobody waits for a thread that has not begun, and waits spin only briefly,
 * so a core that another process has taken costs no more than its share. */
#include "engine/nn/cpu/pool.h"

#include <stdatomic.h>

/* Longer than the gap between two operations of a pass, and about the cost of a sleep and wake. */
enum {
    SPIN_MICROSECONDS = 50,
    CACHE_LINE_BYTES = 64
};

/* One thread and the steps that it starts with. */
typedef struct {
    _Alignas(CACHE_LINE_BYTES) atomic_int next;
    int end;
    PfPool *pool;
    GThread *thread;
} Share;

/* A number that threads can wait on. */
typedef struct {
    _Alignas(CACHE_LINE_BYTES) atomic_uint value;
    atomic_int n_asleep;
    GMutex lock;
    GCond changed;
} Signal;

struct PfPool {
    Share shares[PF_POOL_MAX_THREADS];
    Signal round;  /* counts the loops begun */
    Signal inside; /* workers that may be reading the loop */
    atomic_bool open, stopping;
    PfPoolFunc func;
    const void *job;
    int n_threads;
};

static void signal_add(Signal *signal, int amount)
{
    atomic_fetch_add(&signal->value, amount);
    if (signal->n_asleep > 0) {
        /* Once the lock is free, whoever saw the old value is waiting and hears the broadcast. */
        g_mutex_lock(&signal->lock);
        g_mutex_unlock(&signal->lock);
        g_cond_broadcast(&signal->changed);
    }
}

/* Returns the value once it is no longer @old. */
static unsigned signal_wait(Signal *signal, unsigned old)
{
    gint64 deadline = g_get_monotonic_time() + SPIN_MICROSECONDS;
    while (signal->value == old && g_get_monotonic_time() < deadline) {
#ifdef __x86_64__
        __builtin_ia32_pause();
#endif
    }
    if (signal->value == old) {
        g_mutex_lock(&signal->lock);
        signal->n_asleep++;
        while (signal->value == old)
            g_cond_wait(&signal->changed, &signal->lock);
        signal->n_asleep--;
        g_mutex_unlock(&signal->lock);
    }
    return signal->value;
}

static void take_steps(PfPool *pool, int thread)
{
    for (int i = 0; i < pool->n_threads; i++) {
        Share *share = &pool->shares[(thread + i) % pool->n_threads];
        for (int step; (step = share->next++) < share->end;)
            pool->func(pool->job, step, thread);
    }
}

static gpointer work(gpointer data)
{
    Share *share = data;
    PfPool *pool = share->pool;
    for (unsigned round = 0; !pool->stopping; round = signal_wait(&pool->round, round)) {
        signal_add(&pool->inside, 1);
        if (pool->open)
            take_steps(pool, share - pool->shares);
        signal_add(&pool->inside, -1);
    }
    return NULL;
}

PfPool *pf_pool_new(int n_threads)
{
    g_assert(n_threads >= 1 && n_threads <= PF_POOL_MAX_THREADS);
    PfPool *pool = g_aligned_alloc0(1, sizeof(PfPool), _Alignof(PfPool));
    pool->n_threads = n_threads;
    g_mutex_init(&pool->round.lock);
    g_mutex_init(&pool->inside.lock);
    g_cond_init(&pool->round.changed);
    g_cond_init(&pool->inside.changed);
    for (int i = 1; i < n_threads; i++) {
        pool->shares[i].pool = pool;
        pool->shares[i].thread = g_thread_new("planform-nn", work, &pool->shares[i]);
    }
    return pool;
}

void pf_pool_free(PfPool *pool)
{
    pool->stopping = TRUE;
    signal_add(&pool->round, 1);
    for (int i = 1; i < pool->n_threads; i++)
        g_thread_join(pool->shares[i].thread);
    g_mutex_clear(&pool->round.lock);
    g_mutex_clear(&pool->inside.lock);
    g_cond_clear(&pool->round.changed);
    g_cond_clear(&pool->inside.changed);
    g_aligned_free(pool);
}

void pf_pool_run(PfPool *pool, PfPoolFunc func, const void *job, int n_steps)
{
    if (n_steps == 1) {
        func(job, 0, 0);
        return;
    }
    pool->func = func;
    pool->job = job;
    for (int i = 0; i < pool->n_threads; i++) {
        pool->shares[i].next = (gint64)n_steps * i / pool->n_threads;
        pool->shares[i].end = (gint64)n_steps * (i + 1) / pool->n_threads;
    }
    pool->open = TRUE;
    signal_add(&pool->round, 1);
    take_steps(pool, 0);
    pool->open = FALSE;
    for (unsigned inside = pool->inside.value; inside > 0;)
        inside = signal_wait(&pool->inside, inside);
}
