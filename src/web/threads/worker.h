/* A thread with an agent of its own. What runs there, and what it says to its parent, is left to
 * each host's Worker class. */
#ifndef GYRE_WEB_THREADS_WORKER_H
#define GYRE_WEB_THREADS_WORKER_H

#include "web/messaging/message.h"

typedef struct Worker {
    Cluster *cluster;
    Agent *parent;
    uint32_t id;
    Agent *agent;    /* under the cluster's lock; NULL once it has run its last script */
    Link in_cluster; /* for as long as it has that agent */

    /* For the parent's thread. */
    Link link;
    Thread thread;
    Source source; /* of all that the worker sends */
    JSValue on_exit;

    /* For the worker's thread. */
    char *entry;
    Message *first_message;
    Task first_task;
    Wait lifeline; /* holds its loop until the first task, and in a browser for good */
    bool busy, closing;

    /* Handed back as it ends. */
    PostedResult exit;
    int exit_code;
    bool ran_out_of_memory;
    Time ended_at;
    atomic_bool has_ended;
} Worker;

/* In bytes. 0 stands for the runtime's memory limit, and for the usual stack. */
typedef struct WorkerLimits {
    size_t memory, stack;
} WorkerLimits;

/* Starts a thread, whose first task calls `start(value)` of the built-in module `entry` with the
 * value of `message`, which is consumed. `on_exit(code, ranOutOfMemory)` is called from a task,
 * last. NULL, with an exception pending, on failure. */
Worker *worker_start(JSContext *ctx, const char *entry, Message *message, WorkerLimits limits,
                     JSValueConst on_exit);
/* One of this agent's workers; NULL once `on_exit` has been called. */
Worker *worker_find(JSContext *ctx, uint32_t id);
/* Which of this agent's workers is the thread `id`, or has started it, however indirectly. Gives 0
 * for a thread that is elsewhere, and -1 if there is none. */
int64_t worker_next_towards(JSContext *ctx, uint32_t id);
/* Stops its script, wherever that is. */
void worker_terminate(Worker *worker);

/* On the thread of `agent`, a worker: see Cluster's `work`. */
void worker_set_busy(Agent *agent, bool busy);

#endif
