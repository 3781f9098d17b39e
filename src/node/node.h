/* The hosts `node` and `node10`. */
#ifndef GYRE_NODE_NODE_H
#define GYRE_NODE_NODE_H

#include "agent/agent.h"

extern const Host node_host, node10_host;

/* Queues a task for the pending phase. libuv reports there the results that it knew at once, such
 * as a write that went through or a refused connection. */
void node_queue_pending(Loop *loop, Task *task, const Wait *wait);
/* Queues a task for the close phase, where the handle that was closed last is called first. The
 * task keeps the loop alive until it has run. */
void node_queue_closing(Loop *loop, Task *task, const Wait *wait);

/* Treats `error` as an uncaught exception whose origin is 'unhandledRejection'. */
void node_report_rejection(Agent *agent, JSValueConst error);
/* While the main module's top-level await is unsettled, running out of work exits with 13. */
void node_set_main_unsettled(Agent *agent, bool unsettled);

/* Loads and runs the program. Called inside its task; errors are reported, not left pending.
 * `has_options` tells whether the thread has any of Node's options to act on first. */
void node_load_main(Agent *agent, const Program *program, bool has_options);

#endif
