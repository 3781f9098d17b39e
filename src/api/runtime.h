/* What stands behind gyre_runtime. */
#ifndef GYRE_API_RUNTIME_H
#define GYRE_API_RUNTIME_H

#include <gyre.h>

#include "agent/agent.h"
#include "platform/posix/pipe_guard.h"

/* What gyre_step() last found. */
typedef enum Stepping {
    STEP_DUE, /* other script has run since */
    STEP_WAITING,
    STEP_IDLE
} Stepping;

/* Why a call failed. Only the message is set, unless script threw. */
typedef struct Failure {
    Bytes message, file, stack;
    int line, column;
} Failure;

/* A function of the embedder's. */
typedef struct Definition {
    gyre_function *function;
    void *context;
    bool answers_bytes; /* a string that it answers is not decoded */
} Definition;

struct gyre_runtime {
    Settings settings;
    Agent *agent;
    Failure failure;
    gyre_exception details; /* of `failure`, for gyre_error_details() */
    gyre_catcher *catcher;
    void *catcher_context;
    void (*write)(void *context, gyre_stream stream, const char *text, size_t size);
    void *write_context;
    bool has_loaded;
    bool running;      /* inside a call that runs script */
    bool may_reenter;  /* directly inside a gyre_function or a gyre_task */
    bool has_finished; /* by gyre_run() */
    bool is_awaiting;  /* inside gyre_await() */
    PipeGuard pipe_guard;

    struct Replay *replay; /* NULL without a schedule */

    Stepping stepping;
    Time advanced_to;  /* where gyre_advance() meant to stop */
    gyre_value result; /* the last result, if it has data */
    gyre_value lent;   /* the last result, whose handle the next one releases; see Caller */
    Table *handles;    /* of ObjectHandle; NULL until gyre_use_handles() */
    Definition loader;
    struct Mailbox *mailbox; /* made by the first asynchronous function */
    Wait posts;              /* holds the loop while `post_count` is above zero */
    atomic_size_t post_count;

    /* Called by gyre_free() after the agent has gone, for whatever observes it. May be NULL. */
    void (*release_observer)(Observer *observer);
};

/* Only for the main thread's contexts. */
static inline gyre_runtime *runtime_of(JSContext *ctx) {
    return container_of(agent_of(ctx)->settings, gyre_runtime, settings);
}

/* Records the reason for gyre_error(), and returns `status`. */
gyre_status runtime_fail(gyre_runtime *runtime, gyre_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Checks all options but the `schedule`. */
bool options_are_valid(const gyre_options *options);
/* gyre_new() with a scheduler of the caller's, which the runtime then owns, also on failure. */
gyre_status runtime_new(const gyre_options *options, Scheduler *scheduler, gyre_runtime **result);

/* Bracket every call that may run script. `runtime_enter` refuses NULL, nesting and a program that
 * has ended; `runtime_leave` gives GYRE_ERROR_STOPPED in place of `status` if it ends meanwhile. */
gyre_status runtime_enter(gyre_runtime *runtime);
gyre_status runtime_leave(gyre_runtime *runtime, gyre_status status);
/* runtime_enter() without a system call: SIGPIPE is blocked only once something is written. */
gyre_status runtime_enter_briefly(gyre_runtime *runtime);

/* What a callback puts aside, so that its own calls leave its caller's result alone. */
typedef struct Caller {
    bool may_reenter;
    gyre_value lent;
} Caller;

/* Bracket a gyre_function or a gyre_task. */
Caller runtime_begin_callback(gyre_runtime *runtime);
void runtime_end_callback(gyre_runtime *runtime, const Caller *caller);

/* replaying.c: gyre_new() with a schedule; and the exit code, given the program's own. */
gyre_status runtime_new_replay(const gyre_options *options, gyre_runtime **runtime);
int replay_exit_code(const struct Replay *replay, int exit_code);

/* exceptions.c: takes the pending exception as the reason, and returns GYRE_ERROR_SCRIPT. */
gyre_status runtime_fail_with_exception(gyre_runtime *runtime);
/* The same where it can only be for lack of memory; returns GYRE_ERROR_MEMORY. */
gyre_status runtime_fail_for_memory(gyre_runtime *runtime);
void failure_free(Failure *failure);
/* turning.c: one turn. False once nothing is left to do, or the program has ended. */
bool runtime_turn(gyre_runtime *runtime, Time deadline);
/* posting.c: before a turn, lets posted tasks keep the loop alive. False if there are none. */
bool runtime_hold_for_posts(gyre_runtime *runtime);
/* functions.c: whether virtual time follows real time for the requests that are unanswered. */
void runtime_await_answers(gyre_runtime *runtime, bool awaited);

#endif
