#include "platform/native/pool.h"

#include <signal.h>
#include <stdlib.h>

#include "platform/native/calls.h"

enum {
    THREAD_STACK_SIZE = 512 * 1024
};

struct Pool {
    Loop *loop;
    Thread threads[POOL_THREADS];
    size_t thread_count;
    atomic_bool has_finished;

    Lock lock; /* guards the rest */
    Condition changed;
    TaskQueue waiting, finished;
    TaskQueue held_back; /* slow operations that wait: only half of the threads may run them */
    size_t slow_count;   /* unfinished slow operations that are not held back */
    size_t unfinished, asleep;
    bool is_waking; /* a thread has been told to wake, and has not yet */
    bool closing;
};

Pool *pool_new(Loop *loop) {
    Pool *pool = calloc(1, sizeof *pool);
    if (!pool) return NULL;
    pool->loop = loop;
    lock_init(&pool->lock);
    condition_init(&pool->changed);
    queue_init(&pool->waiting, "waiting");
    queue_init(&pool->finished, "finished");
    queue_init(&pool->held_back, "held back");
    return pool;
}

/* Waking a thread takes longer than most effects. So only one is woken at a time, and it wakes the
 * next if there is still work waiting: an effect that blocks must not hold up the others. */
static void unlock_and_wake(Pool *pool) {
    bool wakes = pool->asleep > 0 && !pool->is_waking && !queue_is_empty(&pool->waiting);
    pool->is_waking |= wakes;
    lock_release(&pool->lock);
    if (wakes) condition_signal(&pool->changed);
}

static void sleep_until_woken(Pool *pool) {
    pool->asleep++;
    condition_wait(&pool->changed, &pool->lock, TIME_NEVER);
    pool->asleep--;
    pool->is_waking = false;
}

static void enqueue(Pool *pool, Operation *operation) {
    bool is_held_back = operation->is_slow && pool->slow_count == POOL_THREADS / 2;
    list_append(&(is_held_back ? &pool->held_back : &pool->waiting)->tasks, &operation->task.link);
    pool->slow_count += operation->is_slow && !is_held_back;
}

static void end_slow_operation(Pool *pool) {
    pool->slow_count--;
    Task *next = queue_shift(&pool->held_back);
    if (next) enqueue(pool, container_of(next, Operation, task));
}

static void *work(void *argument) {
    Pool *pool = argument;
    lock_acquire(&pool->lock);
    while (!pool->closing) {
        Task *task = queue_shift(&pool->waiting);
        if (!task) {
            sleep_until_woken(pool);
            continue;
        }
        unlock_and_wake(pool);
        Operation *operation = container_of(task, Operation, task);
        operation->effect(operation);

        lock_acquire(&pool->lock);
        list_append(&pool->finished.tasks, &task->link);
        pool->unfinished--;
        if (operation->is_slow) end_slow_operation(pool);
        if (atomic_exchange(&pool->has_finished, true)) continue;
        lock_release(&pool->lock);
        pool->loop->poller->wake(pool->loop->poller);
        lock_acquire(&pool->lock);
    }
    lock_release(&pool->lock);
    return NULL;
}

/* The thread blocks all signals: they would only interrupt an effect. */
static void add_thread(Pool *pool) {
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    if (native_start_thread(&pool->threads[pool->thread_count], THREAD_STACK_SIZE, work, pool) == 0)
        pool->thread_count++;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

bool pool_submit(Pool *pool, Operation *operation) {
    lock_acquire(&pool->lock);
    if (pool->unfinished >= pool->thread_count && pool->thread_count < POOL_THREADS)
        add_thread(pool);
    if (pool->thread_count) {
        enqueue(pool, operation);
        pool->unfinished++;
    }
    unlock_and_wake(pool);
    return pool->thread_count > 0;
}

void pool_deliver(Pool *pool) {
    if (!pool->has_finished) return;
    TaskQueue finished;
    queue_init(&finished, "finished");
    lock_acquire(&pool->lock);
    list_splice(&finished.tasks, &pool->finished.tasks);
    pool->has_finished = false;
    lock_release(&pool->lock);

    for (Task *task; (task = queue_shift(&finished));)
        operation_deliver(pool->loop, container_of(task, Operation, task));
}

void pool_forget_threads(Pool *pool) {
    lock_init(&pool->lock);
    condition_init(&pool->changed);
    pool->thread_count = pool->asleep = 0;
    pool->is_waking = false;
    if (!queue_is_empty(&pool->waiting)) add_thread(pool);
}

void pool_free(Pool *pool) {
    lock_acquire(&pool->lock);
    pool->closing = true;
    condition_signal_all(&pool->changed);
    lock_release(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++)
        native_join_thread(&pool->threads[i]);

    queue_drop_all(pool->loop, &pool->finished);
    queue_drop_all(pool->loop, &pool->waiting);
    queue_drop_all(pool->loop, &pool->held_back);
    condition_destroy(&pool->changed);
    lock_destroy(&pool->lock);
    free(pool);
}
