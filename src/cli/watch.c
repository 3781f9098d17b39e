#include "cli/watch.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define NO_LIMIT 1e9 /* seconds */

/* A signal handler has no other way to its state. */
static sem_t wakeup;
static atomic_int caught_signal;

typedef struct Watch {
    gyre_runtime *runtime;
    struct timespec deadline;
    atomic_bool is_over;
} Watch;

static void on_signal(int number) {
    caught_signal = number;
    sem_post(&wakeup);
}

static void *interrupt_when_due(void *context) {
    Watch *watch = context;
    while (sem_clockwait(&wakeup, CLOCK_MONOTONIC, &watch->deadline) < 0 && errno == EINTR)
        continue;
    if (!watch->is_over) gyre_interrupt(watch->runtime);
    return NULL;
}

static struct timespec after(double seconds) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double whole, fraction = modf(seconds + (double)now.tv_nsec / 1e9, &whole);
    return (struct timespec){now.tv_sec + (time_t)whole, (long)(fraction * 1e9)};
}

void require_program(const Invocation *invocation) {
    if (invocation->text || access(invocation->path, R_OK) == 0) return;
    fprintf(stderr, "gyre: cannot read %s: %s\n", invocation->path, strerror(errno));
    exit(EXIT_FAILURE);
}

WatchedRun watched_run(const Invocation *invocation, gyre_runtime *runtime, double seconds) {
    Watch watch = {.runtime = runtime, .deadline = after(seconds > 0 ? seconds : NO_LIMIT)};
    sem_init(&wakeup, 0, 0);
    pthread_t thread;
    if (pthread_create(&thread, NULL, interrupt_when_due, &watch) != 0)
        exit_failing("cannot start a thread");

    /* A second signal ends the process, in case script is stuck in a call that blocks. */
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);

    int exit_code = invocation_run(invocation, runtime);
    watch.is_over = true;
    sem_post(&wakeup);
    pthread_join(thread, NULL);
    return (WatchedRun){.exit_code = exit_code, .signal = caught_signal};
}
