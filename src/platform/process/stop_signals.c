#include "platform/process/stop_signals.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/macros.h"

/* In seconds. */
#define NO_LIMIT 1e9
#define GRACE 3

enum {
    LONGEST_HOLD_MS = 200
};

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static struct sigaction earlier_actions[countof(stop_signals)];

/* A signal handler has no other way to its state. */
static sem_t wakeup;
static atomic_int caught_signal;
static atomic_bool awaits_interrupt; /* a program is running, and has not been interrupted */

typedef struct Watch {
    const Stoppable *work;
    struct timespec deadline;
    atomic_bool is_over;
} Watch;

/* Ctrl-C also kills the program's children. The handler holds its thread until the program has been
 * interrupted. Otherwise the program would see them end, and there would be nothing left to report.
 */
static void on_signal(int number) {
    int error = errno;
    caught_signal = number;
    sem_post(&wakeup);
    for (int held = 0; awaits_interrupt && held < LONGEST_HOLD_MS; held++)
        poll(NULL, 0, 1);
    errno = error;
}

void catch_stop_signals(void) {
    sem_init(&wakeup, 0, 0);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < countof(stop_signals); i++)
        sigaction(stop_signals[i], &action, &earlier_actions[i]);
}

void release_stop_signals(void) {
    for (size_t i = 0; i < countof(stop_signals); i++)
        sigaction(stop_signals[i], &earlier_actions[i], NULL);
}

int stop_signal(void) {
    return caught_signal;
}

static struct timespec after(double seconds) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double whole, fraction = modf(seconds + (double)now.tv_nsec / 1e9, &whole);
    return (struct timespec){now.tv_sec + (time_t)whole, (long)(fraction * 1e9)};
}

/* False once the deadline has passed. */
static bool wait_for_wakeup(const struct timespec *deadline) {
    while (sem_clockwait(&wakeup, CLOCK_MONOTONIC, deadline) < 0)
        if (errno != EINTR) return false;
    return true;
}

/* One Ctrl-C can arrive twice, as under timeout(1), so a second signal ends the process only after
 * the program has had its chance to stop. */
static void *interrupt_when_due(void *context) {
    Watch *watch = context;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, NULL);
    awaits_interrupt = true;
    wait_for_wakeup(&watch->deadline);
    if (!watch->is_over) watch->work->interrupt(watch->work->context);
    awaits_interrupt = false;
    if (watch->is_over) return NULL;
    struct timespec grace = after(GRACE);
    while (wait_for_wakeup(&grace))
        if (watch->is_over) return NULL;
    (void)fputs("gyre: the program stops once the call that blocks it returns; Ctrl-C gives up\n",
                stderr);
    release_stop_signals();
    return NULL;
}

bool run_until_stopped(const Stoppable *work, double seconds) {
    Watch watch = {.work = work, .deadline = after(seconds > 0 ? seconds : NO_LIMIT)};
    catch_stop_signals();
    pthread_t thread;
    if (pthread_create(&thread, NULL, interrupt_when_due, &watch) != 0) return false;
    work->run(work->context);
    watch.is_over = true;
    sem_post(&wakeup);
    pthread_join(thread, NULL);
    return true;
}

const char *signal_description(int number) {
    return strsignal(number);
}
