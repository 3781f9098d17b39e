/* A wait stands for something that a loop expects, such as a timer or a socket's data. While it is
 * active and referenced, it holds the loop: the program does not end. */
#ifndef GYRE_LOOP_WAIT_H
#define GYRE_LOOP_WAIT_H

#include "loop/task.h"
#include "platform/posix/clock.h"

typedef enum WaitKind {
    WAIT_TIMER,
    WAIT_FILE,
    WAIT_FILE_PROMISE,
    WAIT_WATCHER,
    WAIT_WORK,
    WAIT_LOOKUP,
    WAIT_CONNECT,
    WAIT_WRITE,
    WAIT_SHUTDOWN,
    WAIT_SERVER,
    WAIT_SOCKET,
    WAIT_PIPE,
    WAIT_TERMINAL,
    WAIT_CHILD,
    WAIT_SIGNAL,
    WAIT_PORT,
    WAIT_WORKER,
    WAIT_FETCH,
    WAIT_LISTENER,
    WAIT_EMBEDDER,
    WAIT_OF_HOST, /* the first of five that are left for hosts to name */
    WAIT_KIND_COUNT = WAIT_OF_HOST + 5
} WaitKind;

/* All zeroes is a wait that has not begun, and that will hold the loop once it does. */
struct Wait {
    uint32_t id;  /* for the observer; kept after the end, for tasks that result from it */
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

#endif
