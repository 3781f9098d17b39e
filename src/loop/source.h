/* Where results come from: operations, which finish once, and sources, which deliver in order.
 * Both reach the loop's `ready` queue only through the scheduler, which may hold them back. */
#ifndef GYRE_LOOP_SOURCE_H
#define GYRE_LOOP_SOURCE_H

#include "loop/wait.h"

/* How far away a source is, which decides what the scheduler may do with it. */
typedef enum Reach {
    REACH_THREAD,  /* this thread (two ports of a channel): never late */
    REACH_PROCESS, /* this process (a worker, a loopback socket, a file): may be late */
    REACH_OUTSIDE  /* a child, another host, a terminal: may be late, and takes real time */
} Reach;

/* The tasks of one source keep their order, whatever the scheduler does. */
typedef struct Source {
    Wait wait;
    Reach reach;
    bool awaited;
    uint32_t serial; /* counts the loop's sources in the order they were made */
    const char *label;
} Source;

/* Call it where the script asks for the thing: the explorer blames that line. `label` is static. */
void source_init(Loop *loop, Source *source, Reach reach, const char *label);
/* Marks a source as owing a result from outside, as a running child or a sent request does.
 * Meanwhile virtual time follows real time, so that a timeout does not fire at once. A listening or
 * idle socket owes nothing. Clear the mark when the result has arrived. */
void source_set_awaited(Loop *loop, Source *source, bool awaited);
/* Hands over a result, on the loop's thread. The source may be gone before the task runs.
 * task_cancel() takes the task back. */
void source_deliver(Loop *loop, Source *source, Task *task);

/* A result that another thread hands over. */
typedef struct PostedResult {
    Task task;
    Source source; /* if it is marked as awaited, the arrival clears that mark */
} PostedResult;

/* From any thread, for as long as `loop` lives. The result cannot be taken back. */
void loop_post(Loop *loop, PostedResult *result);

/* A blocking call that runs off the loop's thread, which is its effect, and then its callback. The
 * explorer may make either one late. */
typedef struct Operation {
    Task task;
    Source source;
    void (*effect)(struct Operation *operation); /* on any thread: must not touch the engine */
    /* NULL, or the first step of an effect that others can see half done. The explorer may call it
     * once, before `effect`. */
    void (*begin_effect)(struct Operation *operation);
    /* Files only, else NULL: lets the explorer tell operations that cannot affect each other. */
    const char *path;
    bool read_only;
    bool may_block; /* without limit, as on a pipe, so it never runs on the loop's thread */
    bool is_slow;   /* it may wait for the network, so it leaves half of the pool to the others */
} Operation;

/* Set `task` (task_init) and `effect` first, and zero the rest. The task's `run` begins with
 * wait_end(loop, &operation->source.wait). Its `drop` may come with or without the effect. */
void operation_submit(Loop *loop, Operation *operation, WaitKind kind, const char *label);
/* For a poller: the effect is over. */
void operation_deliver(Loop *loop, Operation *operation);
bool operation_is_on_files(const Operation *operation);
/* Whether the order of their effects can matter. A NULL `b` is a blocking call, which might do
 * anything. */
bool operations_may_conflict(const Operation *a, const Operation *b);

#endif
