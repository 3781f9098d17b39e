/* Writing to a closed pipe or socket raises SIGPIPE, which would end the embedder's process. Its
 * handlers are not gyre's to change, so the signal is blocked while gyre runs, and then discarded.
 * The threads that gyre starts meanwhile inherit the block; child processes do not. */
#ifndef GYRE_PLATFORM_POSIX_PIPE_GUARD_H
#define GYRE_PLATFORM_POSIX_PIPE_GUARD_H

#include <stdbool.h>

typedef struct PipeGuard {
    bool needed;
    bool blocking;
} PipeGuard;

/* With leave to handle signals, ignores SIGPIPE once and for all, as Node does. */
void pipe_guard_init(PipeGuard *guard, bool may_handle_signals);
void pipe_guard_begin(PipeGuard *guard);
void pipe_guard_end(PipeGuard *guard);

#endif
