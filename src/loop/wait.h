/* What a loop waits for, and which of those waits keep it alive. */
#ifndef GYRE_LOOP_WAIT_H
#define GYRE_LOOP_WAIT_H

#include "loop/task.h"
#include "platform/posix/clock.h"

/* Each kind, its name in traces, and its name in process.getActiveResourcesInfo(). */
#define WAIT_KINDS(X)                                                                              \
    X(WAIT_TIMER, "timer", "Timeout")                                                              \
    X(WAIT_IMMEDIATE, "immediate", "Immediate")                                                    \
    X(WAIT_FILE, "file", "FSReqCallback")                                                          \
    X(WAIT_FILE_PROMISE, "file", "FSReqPromise")                                                   \
    X(WAIT_WATCHER, "watcher", "FSEventWrap")                                                      \
    X(WAIT_WORK, "work", NULL)                                                                     \
    X(WAIT_LOOKUP, "lookup", "GetAddrInfoReqWrap")                                                 \
    X(WAIT_CONNECT, "connect", "ConnectWrap")                                                      \
    X(WAIT_WRITE, "write", "SimpleWriteWrap")                                                      \
    X(WAIT_SHUTDOWN, "shutdown", "ShutdownWrap")                                                   \
    X(WAIT_SERVER, "server", "TCPServerWrap")                                                      \
    X(WAIT_SOCKET, "socket", "TCPSocketWrap")                                                      \
    X(WAIT_PIPE, "pipe", "PipeWrap")                                                               \
    X(WAIT_TERMINAL, "terminal", "TTYWrap")                                                        \
    X(WAIT_CHILD, "child", "ProcessWrap")                                                          \
    X(WAIT_SIGNAL, "signal", NULL)                                                                 \
    X(WAIT_PORT, "port", "MessagePort")                                                            \
    X(WAIT_WORKER, "worker", "Worker")                                                             \
    X(WAIT_FETCH, "fetch", NULL)                                                                   \
    X(WAIT_FRAME, "frame", NULL)                                                                   \
    X(WAIT_IDLE, "idle", NULL)                                                                     \
    X(WAIT_LISTENER, "listener", NULL)                                                             \
    X(WAIT_EMBEDDER, "embedder", NULL)

#define WAIT_KIND_ENUMERATOR(kind, name, resource) kind,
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

/* `label` says what is awaited in the program's terms ("fs.stat"), and is a static string.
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
const char *wait_kind_resource_name(WaitKind kind); /* NULL if Node does not list it */

#endif
