/* Locks, and conditions to wait for under them. */
#ifndef GYRE_PLATFORM_POSIX_LOCK_H
#define GYRE_PLATFORM_POSIX_LOCK_H

#include <pthread.h>

#include "base/time.h"

typedef struct Lock {
    pthread_mutex_t mutex;
} Lock;

typedef struct Condition {
    pthread_cond_t variable;
} Condition;

typedef struct Thread {
    pthread_t id;
} Thread;

void lock_init(Lock *lock);
/* One that the thread which holds it may take again. */
void lock_init_recursive(Lock *lock);
void lock_destroy(Lock *lock);
void lock_acquire(Lock *lock);
void lock_release(Lock *lock);

void condition_init(Condition *condition);
void condition_destroy(Condition *condition);
/* Releases `lock` until a signal or `deadline`, by clock_monotonic(). May return early. */
void condition_wait(Condition *condition, Lock *lock, Time deadline);
void condition_signal(Condition *condition);
void condition_signal_all(Condition *condition);

/* Differs between any two threads that are alive, and is never NULL. */
const void *thread_identity(void);

#endif
