/* A block's threads as coroutines. Each runs alone from one barrier to the next, in rising order in
 * one block and falling order in the next, so a missing barrier gives a wrong result. */

/* Its checked longjmp() refuses to change stacks, and swapcontext() costs a system call. */
#undef _FORTIFY_SOURCE

#include <csetjmp>
#include <cuda_runtime.h>
#include <ucontext.h>

dim3 threadIdx, blockIdx;

namespace
{

constexpr unsigned MAX_THREADS = 1024, MAX_GRID_HEIGHT = 65535;
constexpr size_t STACK_BYTES = 33 << 10;

struct Thread {
    jmp_buf resume;
    bool exists, waits;
    char stack[STACK_BYTES];
};

Thread threads[MAX_THREADS];
jmp_buf scheduler;
const std::function<void()> *current_kernel;

void yield(bool waits)
{
    Thread &thread = threads[threadIdx.x];
    thread.waits = waits;
    if (!_setjmp(thread.resume))
        _longjmp(scheduler, 1);
}

void thread_main()
{
    for (;;) {
        (*current_kernel)();
        yield(false);
    }
}

/* Runs the current thread until it ends or comes to a barrier. */
void resume()
{
    if (_setjmp(scheduler))
        return;
    Thread &thread = threads[threadIdx.x];
    if (thread.exists)
        _longjmp(thread.resume, 1);
    thread.exists = true;
    static ucontext_t context;
    getcontext(&context);
    context.uc_stack = {thread.stack, 0, sizeof thread.stack};
    makecontext(&context, thread_main, 0);
    setcontext(&context);
}

void run_block(unsigned n_threads, bool falling)
{
    for (unsigned n_waiting = n_threads; n_waiting > 0;) {
        n_waiting = 0;
        for (unsigned i = 0; i < n_threads; i++) {
            threadIdx.x = falling ? n_threads - 1 - i : i;
            resume();
            n_waiting += threads[threadIdx.x].waits;
        }
        /* A barrier that only some threads reach may hang a GPU. */
        PF_ASSERT(n_waiting == 0 || n_waiting == n_threads);
    }
}

} // namespace

void __syncthreads()
{
    yield(true);
}

void emulator::run_grid(dim3 blocks, dim3 block, const std::function<void()> &kernel)
{
    PF_ASSERT(blocks.x > 0 && blocks.y > 0 && blocks.y <= MAX_GRID_HEIGHT && blocks.z == 1);
    PF_ASSERT(block.x > 0 && block.x <= MAX_THREADS && block.y == 1 && block.z == 1);
    current_kernel = &kernel;
    static bool falling;
    for (blockIdx.y = 0; blockIdx.y < blocks.y; blockIdx.y++) {
        for (blockIdx.x = 0; blockIdx.x < blocks.x; blockIdx.x++)
            run_block(block.x, falling = !falling);
    }
}
