/* Threads as coroutines, and platform/posix/lock.h for them. One gives way to another only while it
 * waits for a condition, so a lock has nothing to do. */
#include "coroutines.h"

#include <errno.h>
#include <math.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

#include "budget.h"
#include "host.h"
#include "platform/posix/clock.h"

/* Emscripten's access to the stack pointer. */
void *emscripten_stack_get_current(void);
void set_stack_pointer(void *pointer) __asm__("_emscripten_stack_restore");

typedef struct Coroutine {
    alignas(16) char stack[THREAD_STACK_SIZE];
    void *(*run)(void *);
    void *argument;
    bool has_ended;
} Coroutine;

static const void *current = &current;

static void wait_for(const void *key, double timeout) {
    const void *self = current;
    void *stack_pointer = emscripten_stack_get_current();
    host_wait(key, timeout);
    set_stack_pointer(stack_pointer);
    current = self;
    budget_check();
}

static void enter(void *context) {
    Coroutine *coroutine = context;
    current = coroutine;
    coroutine->run(coroutine->argument);
    coroutine->has_ended = true;
    host_wake(coroutine);
}

int coroutine_start(Thread *thread, size_t stack_size, void *(*run)(void *), void *argument) {
    Coroutine *coroutine = aligned_alloc(alignof(Coroutine), sizeof *coroutine);
    if (!coroutine) return -ENOMEM;
    coroutine->run = run;
    coroutine->argument = argument;
    coroutine->has_ended = false;
    thread->id = (pthread_t)coroutine;
    if (host_start_thread(enter, coroutine, coroutine->stack + THREAD_STACK_SIZE)) return 0;
    free(coroutine);
    (void)fputs("gyre: Workers need a browser that can suspend WebAssembly (JSPI).\n", stderr);
    return -ENOSYS;
}

void coroutine_join(Thread *thread) {
    Coroutine *coroutine = (Coroutine *)thread->id;
    while (!coroutine->has_ended)
        wait_for(coroutine, INFINITY);
    free(coroutine);
}

const void *thread_identity(void) {
    return current;
}

void condition_wait(Condition *condition, Lock *lock, Time deadline) {
    wait_for(condition,
             deadline == TIME_NEVER ? INFINITY : time_to_ms(deadline - clock_monotonic()));
}

void condition_signal(Condition *condition) {
    host_wake(condition);
}

void condition_signal_all(Condition *condition) {
    host_wake(condition);
}

void condition_init(Condition *condition) {}
void condition_destroy(Condition *condition) {}
void lock_init(Lock *lock) {}
void lock_init_recursive(Lock *lock) {}
void lock_destroy(Lock *lock) {}
void lock_acquire(Lock *lock) {}
void lock_release(Lock *lock) {}
