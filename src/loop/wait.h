/* What a loop waits for, and which of those waits keep it alive. */
#ifndef GYRE_LOOP_WAIT_H
#define GYRE_LOOP_WAIT_H

#include "loop/task.h"
#include "platform/posix/clock.h"

/* Each kind, and its name in traces. */
#define WAIT_KINDS(X)                                                                              \
    X(WAIT_TIMER, "timer")                                                                         \
    X(WAIT_IMMEDIATE, "immediate")                                                                 \
    X(WAIT_FILE, "file")                                                                           \
    X(WAIT_FILE_PROMISE, "file")                                                                   \
    X(WAIT_WATCHER, "watcher")                                                                     \
    X(WAIT_WORK, "work")                                                                           \
    X(WAIT_LOOKUP, "lookup")                                                                       \
    X(WAIT_CONNECT, "connect")                                                                     \
    X(WAIT_WRITE, "write")                                                                         \
    X(WAIT_SHUTDOWN, "shutdown")                                                                   \
    X(WAIT_SERVER, "server")                                                                       \
    X(WAIT_SOCKET, "socket")                                                                       \
    X(WAIT_PIPE, "pipe")                                                                           \
    X(WAIT_TERMINAL, "terminal")                                                                   \
    X(WAIT_CHILD, "child")                                                                         \
    X(WAIT_SIGNAL, "signal")                                                                       \
    X(WAIT_PORT, "port")                                                                           \
    X(WAIT_WORKER, "worker")                                                                       \
    X(WAIT_FETCH, "fetch")                                                                         \
    X(WAIT_FRAME, "frame")                                                                         \
    X(WAIT_IDLE, "idle")                                                                           \
    X(WAIT_LISTENER, "listener")                                                                   \
    X(WAIT_EMBEDDER, "embedder")

#define WAIT_KIND_ENUMERATOR(kind, name) kind,
typedef enum WaitKind {
    WAIT_KINDS(WAIT_KIND_ENUMERATOR) WAIT_KIND_COUNT
} WaitKind;

/* All zeroes is a wait that has not begun, and that will hold the loop once it does. */
struct Wait {
    uint32_t id;  /* the observer's name for it; kept after the end, for the tasks that answer it */
    uint8_t kind; /* a WaitKind */
    bool active;
    bool unreferenced;
    bool is_operation;
};

/* `label` says what is awaited in the program's terms, and is a static string.
 * `detail` (a path, an address) is only read during the call, and may be NULL. */
void wait_begin(Loop *loop, Wait *wait, WaitKind kind, const char *label, const char *detail);
void wait_begin_until(Loop *loop, Wait *wait, WaitKind kind, const char *label, Time delay,
                      Time deadline);
/* End a wait when its last task runs, not when that task is queued: the scheduler may hold the task
 * back, and the loop must live until then. Harmless if the wait is not active. */
void wait_end(Loop *loop, Wait *wait);
/* A flag, not a count. It may be set at any time, and outlasts wait_end(). */
void wait_set_referenced(Loop *loop, Wait *wait, bool referenced);

const char *wait_kind_name(WaitKind kind);

#endif
