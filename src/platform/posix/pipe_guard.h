/* Writing to a closed pipe or socket raises SIGPIPE, which would end the embedder's process. Its
 * handlers are not gyre's to change, so the signal is blocked while gyre runs, and then discarded.
 * The threads that gyre starts meanwhile inherit the block; child processes do not. */
#ifndef GYRE_PLATFORM_POSIX_PIPE_GUARD_H
#define GYRE_PLATFORM_POSIX_PIPE_GUARD_H

#include <stdbool.h>

typedef struct PipeGuard {
    bool needed;
    bool has_blocked;
    bool must_unblock;       /* the embedder had not blocked it */
    struct PipeGuard *outer; /* that of the runtime whose callback has called this one */
} PipeGuard;

/* If gyre may handle signals, this ignores SIGPIPE for the whole process, as Node does, and the
 * guard has nothing more to do. */
void pipe_guard_init(PipeGuard *guard, bool may_handle_signals);
/* Makes it the calling thread's guard, which costs no system call until pipe_guard_block(). */
void pipe_guard_begin(PipeGuard *guard);
void pipe_guard_end(PipeGuard *guard);
/* Before anything that may write to a pipe or a socket, and before starting a thread. */
void pipe_guard_block(void);

#endif
