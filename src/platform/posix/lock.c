#include "platform/posix/lock.h"

#include <time.h>

void lock_init(Lock *lock) {
    pthread_mutex_init(&lock->mutex, NULL);
}

void lock_init_recursive(Lock *lock) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&lock->mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

void lock_destroy(Lock *lock) {
    pthread_mutex_destroy(&lock->mutex);
}

void lock_acquire(Lock *lock) {
    pthread_mutex_lock(&lock->mutex);
}

void lock_release(Lock *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

void condition_init(Condition *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&condition->variable, &attributes);
    pthread_condattr_destroy(&attributes);
}

void condition_destroy(Condition *condition) {
    pthread_cond_destroy(&condition->variable);
}

void condition_wait(Condition *condition, Lock *lock, Time deadline) {
    if (deadline == TIME_NEVER)
        pthread_cond_wait(&condition->variable, &lock->mutex);
    else
        pthread_cond_timedwait(&condition->variable, &lock->mutex,
                               &(struct timespec){deadline / SECOND, deadline % SECOND});
}

void condition_signal(Condition *condition) {
    pthread_cond_signal(&condition->variable);
}

void condition_signal_all(Condition *condition) {
    pthread_cond_broadcast(&condition->variable);
}

const void *thread_identity(void) {
    static _Thread_local char mark;
    return &mark;
}
