#include "platform/posix/pipe_guard.h"

#include <signal.h>
#include <stddef.h>
#include <time.h>

static sigset_t only_sigpipe(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGPIPE);
    return set;
}

void pipe_guard_init(PipeGuard *guard, bool may_handle_signals) {
    *guard = (PipeGuard){.needed = !may_handle_signals};
    struct sigaction current;
    if (may_handle_signals && sigaction(SIGPIPE, NULL, &current) == 0 &&
        current.sa_handler == SIG_DFL)
        signal(SIGPIPE, SIG_IGN);
}

void pipe_guard_begin(PipeGuard *guard) {
    if (!guard->needed) return;
    sigset_t sigpipe = only_sigpipe(), before;
    pthread_sigmask(SIG_BLOCK, &sigpipe, &before);
    guard->blocking = !sigismember(&before, SIGPIPE);
}

void pipe_guard_end(PipeGuard *guard) {
    if (!guard->blocking) return;
    guard->blocking = false;
    sigset_t sigpipe = only_sigpipe();
    sigtimedwait(&sigpipe, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_UNBLOCK, &sigpipe, NULL);
}
