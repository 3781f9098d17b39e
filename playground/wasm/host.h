/* All that gyre asks of the page's worker. playground/worker/process.js implements it. */
#ifndef GYRE_PLAYGROUND_HOST_H
#define GYRE_PLAYGROUND_HOST_H

#include <stdbool.h>
#include <stddef.h>

/* Times are in milliseconds. */
double host_monotonic_time(void);
double host_date(void);
void host_random(void *bytes, size_t size);
void host_write(int descriptor, const void *bytes, size_t size);
_Noreturn void host_exit(int code);
/* Whether the program's time is up, or all its threads wait for ever. */
bool host_must_stop(void);

/* The thread runs once the caller waits. False if this browser cannot suspend WebAssembly. */
bool host_start_thread(void (*run)(void *), void *argument, void *stack_top);
/* Lets the other threads run, until host_wake() with that key or the timeout, which may be
 * infinite. It leaves the stack pointer as the last of them did. */
void host_wait(const void *key, double timeout);
void host_wake(const void *key);

enum {
    HOST_TIMED_OUT = -1,
    HOST_CRASHED = -2
};

/* Calls `run` in a copy of this process, and gives its exit code or one of the above. All
 * memory that is in use lies below `heap_end`. */
int host_fork(void (*run)(void *), void *argument, void *heap_end, double timeout);
/* The size of what that copy wrote to the descriptor. It is copied to `bytes`, unless NULL. */
size_t host_forked_output(int descriptor, void *bytes);
/* A copy's changes to this memory come back when it ends. A size of 0 undoes that. */
void host_share(void *memory, size_t size);

#endif
