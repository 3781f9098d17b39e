#include "platform/posix/interrupt_key.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

/* A signal's handler belongs to the whole process, and so do these. */
static atomic_bool has_come;
static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
static unsigned catchers;
static struct sigaction earlier;

static void on_signal(int number) {
    has_come = true;
}

void interrupt_key_catch(void) {
    pthread_mutex_lock(&guard);
    if (catchers++ == 0)
        sigaction(SIGINT, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART},
                  &earlier);
    pthread_mutex_unlock(&guard);
}

void interrupt_key_release(void) {
    pthread_mutex_lock(&guard);
    if (--catchers == 0) {
        sigaction(SIGINT, &earlier, NULL);
        if (interrupt_key_take()) raise(SIGINT); /* it came too late to be taken */
    }
    pthread_mutex_unlock(&guard);
}

bool interrupt_key_take(void) {
    return atomic_exchange(&has_come, false);
}
