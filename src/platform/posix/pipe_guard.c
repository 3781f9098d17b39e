#include "platform/posix/pipe_guard.h"

#include <signal.h>
#include <stddef.h>
#include <time.h>

#include "base/macros.h"

static _Thread_local PipeGuard *current_guard;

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
    guard->outer = current_guard;
    current_guard = guard;
}

void pipe_guard_block(void) {
    PipeGuard *guard = current_guard;
    if (!guard || !guard->needed || guard->has_blocked) return;
    sigset_t sigpipe = only_sigpipe(), before;
    pthread_sigmask(SIG_BLOCK, &sigpipe, &before);
    guard->has_blocked = true;
    guard->must_unblock = !sigismember(&before, SIGPIPE);
}

OUT_OF_LINE static void discard_and_unblock(void) {
    sigset_t sigpipe = only_sigpipe();
    sigtimedwait(&sigpipe, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_UNBLOCK, &sigpipe, NULL);
}

void pipe_guard_end(PipeGuard *guard) {
    current_guard = guard->outer;
    if (guard->must_unblock) discard_and_unblock();
    guard->has_blocked = guard->must_unblock = false;
}
