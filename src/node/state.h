/* What the Node hosts keep for an agent. */
#ifndef GYRE_NODE_STATE_H
#define GYRE_NODE_STATE_H

#include "node/node.h"

typedef struct NodeHost NodeHost;

/* Where versions of Node differ. */
typedef struct NodeRules {
    void (*run_turn)(NodeHost *node, Time deadline);
    const struct TimeoutRules *timeouts;
    int startup_callbacks; /* that Node's own start-up leaves for the first poll */
    bool await_wraps_promises;
} NodeRules;

extern const NodeRules node_rules, node10_rules;

/* In the order of a turn. Node 10 has only the first timers. */
typedef enum Phase {
    PHASE_FIRST_TIMERS,
    PHASE_PENDING,
    PHASE_IDLE,
    PHASE_POLL,
    PHASE_CHECK,
    PHASE_CLOSE,
    PHASE_TIMERS
} Phase;

/* A turn is paused when the agent's budget is spent, and the next turn is the rest of it. */
typedef struct Pause {
    TaskQueue tasks; /* what the paused phase has yet to run; else empty */
    Phase next_phase;
} Pause;

struct NodeHost {
    Agent *agent;
    Engine *engine;
    Loop *loop;
    const NodeRules *rules;
    struct AsyncTracker *async; /* NULL until the program loads async_hooks */

    TaskQueue script, ticks, timers, pending, immediates, closing;
    TaskQueue posted, messages; /* both for the poll phase; only the first holds the loop */
    const struct Timeout *running_timeout;
    Pause pause;

    bool has_looped;
    bool looping;    /* between the start of the loop and 'beforeExit' */
    bool wound_down; /* 'beforeExit' has left nothing to do */
    bool unwound;    /* a callback threw and was handled, so its checkpoint is skipped */
    bool undrained;  /* an error has left ticks and jobs for a later checkpoint */
    /* For eventLoopUtilization(), which a worker's parent can call too. `idle_since` is 0 unless
     * the loop is waiting. */
    _Atomic Time loop_start, idle_time, idle_since;
    size_t operations_answered; /* the loop's `operations_ended`, as of the last finished task */
    Time timer_time;            /* what node_timer_clock() gave last; it never gives less */
    Time running_list; /* the duration of the list whose timers run; 0 once a clear removes it */
    Time cleared_deadline; /* of a cleared timer for which Node would still wake; else 0 */
    Time shared_list;      /* the duration of Node 10's running list; 0 if one timer owns it */

    bool has_process; /* until a script uses `process`, nobody listens to it */
    bool is_in_main_script;
    bool main_unsettled;
    Bytes main_path; /* process.argv[1]; empty for text without a file */
    Bytes eval_text; /* of -e or -p, which process.execArgv shows */
};

static inline NodeHost *node_of(JSContext *ctx) {
    return agent_of(ctx)->host_state;
}

static inline NodeHost *node_of_loop(Loop *loop) {
    return agent_of_loop(loop)->host_state;
}

/* Whether the running task is the callback of a thread-pool operation. */
static inline bool node_is_in_pool_callback(const NodeHost *node) {
    return node->loop->operations_ended != node->operations_answered;
}

/* phases.c */
bool node_is_alive(const NodeHost *node);
Time node_next_deadline(Agent *agent);
/* The clock of timers, in whole milliseconds. See loop_now_for_timer(). */
Time node_timer_clock(NodeHost *node, Time duration);

/* checkpoint.c */
/* `argv` is a function and its arguments. False, with an exception pending, on failure. */
bool node_queue_tick(NodeHost *node, int argc, JSValueConst *argv);
void node_drain(Engine *engine);
/* Promise jobs still run after 'exit', and rejections are reported; ticks do not run. */
void node_drain_after_exit(NodeHost *node);

/* process_events.c */
/* Runs a task that belongs to no phase, without a checkpoint. */
void node_run_at_once(NodeHost *node, Task *task);
/* The same for a task that is no more than its type, such as this one. */
void node_run_lifecycle(NodeHost *node, const TaskType *type);
extern const TaskType node_rejections;
void node_emit_before_exit(NodeHost *node);
void node_emit_exit(NodeHost *node);
void node_report(Engine *engine, JSValueConst error);

/* globals.c */
bool node_globals_install(JSContext *ctx);

#endif
