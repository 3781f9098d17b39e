/* An agent is one thread of script: an engine, its loop and I/O, and the host that orders them. */
#ifndef GYRE_AGENT_AGENT_H
#define GYRE_AGENT_AGENT_H

#include <gyre.h>

#include "agent/host.h"
#include "agent/wait_kinds.h"
#include "platform/platform.h"

typedef enum OutputStream {
    OUTPUT_STDOUT = 1,
    OUTPUT_STDERR = 2
} OutputStream;

typedef enum Access {
    ACCESS_FILES = 1,
    ACCESS_NETWORK = 2,
    ACCESS_PROCESSES = 4,
    ACCESS_SIGNALS = 8
} Access;

/* What a runtime and its workers have in common. It outlives them all. */
typedef struct Settings {
    const Host *host;
    Scheduler *scheduler;
    Platform *platform;
    unsigned access; /* of Access */
    size_t memory_limit;
    const char *exec_path; /* process.execPath; NULL for the running program */
    /* What follows the script in process.argv, and process.execArgv. Both end with a NULL. */
    char **arguments, **node_options;
    gyre_action *actions;  /* of a page's user, up to one whose text is NULL; never NULL */
    struct Server *server; /* of a page; usually NULL */
    /* Where output goes, from any agent's thread; NULL for descriptors 1 and 2. */
    void (*write)(void *context, OutputStream stream, const char *text, size_t size);
    void *write_context;
} Settings;

/* The real time that the embedder has to spare for turns. All zeroes is no limit. */
typedef struct TimeBudget {
    Time ends_at;      /* by clock_monotonic() */
    bool has_run_task; /* one task runs however little time there is */
} TimeBudget;

struct Agent {
    Engine engine;
    const Settings *settings;
    const Host *host;
    void *host_state;
    struct Worker *worker; /* its parent's record of it; NULL on the main thread */
    int exit_code;
    Time time_origin;  /* of performance.now() */
    Time last_output;  /* by loop_peek_time() */
    TimeBudget budget; /* a host whose turn has many tasks pauses it when this is spent */
    /* Takes an error that the host would otherwise print. Usually NULL. */
    void (*take_uncaught)(Agent *agent, JSValueConst error);
};

static inline Agent *agent_of_engine(Engine *engine) {
    return container_of(engine, Agent, engine);
}

static inline Agent *agent_of_loop(Loop *loop) {
    return agent_of_engine(engine_of_loop(loop));
}

static inline Agent *agent_of(JSContext *ctx) {
    return agent_of_engine(engine_of(ctx));
}

/* True if the embedder has taken an error that no script handled. The program then goes on. */
static inline bool agent_hand_over_uncaught(Agent *agent, JSValueConst error) {
    if (!agent->take_uncaught) return false;
    agent->take_uncaught(agent, error);
    return true;
}

/* A moment as performance.now() gives it. */
static inline double agent_time_stamp(const Agent *agent, Time moment) {
    Time grain = agent->host->web->clock_grain;
    return time_to_ms((moment - agent->time_origin + grain - 1) / grain * grain);
}

/* A worker's agent is made on its parent's thread, with the parent's observer. `stack_size` is what
 * script may use of the thread that will run it. NULL when out of memory or descriptors. */
Agent *agent_new(const Settings *settings, struct Worker *worker, Observer *observer,
                 size_t stack_size);
/* A worker thread's first act. Under virtual time it returns at the thread's first turn. */
void agent_enter_thread(Agent *agent);
/* Turns until nothing is left to do or the engine stops, and then finishes. */
void agent_run(Agent *agent);
/* At any moment outside a task, with any work pending. A worker thread's last act. */
void agent_free(Agent *agent);

/* All that a program prints goes through here. Blocks until it is written; a closed pipe ends a
 * page. */
void agent_write(Agent *agent, OutputStream stream, const char *text, size_t size);
/* The same, but a failure is only returned, as an errno. */
int agent_try_write(Agent *agent, OutputStream stream, const char *text, size_t size);
void agent_printf(Agent *agent, OutputStream stream, const char *format, ...) PRINTF_LIKE(3, 4);

/* False, with an error pending that names `api`, if the embedder has left that access out. */
bool agent_check_access(JSContext *ctx, Access access, const char *api);
/* The same just before the access is used, which the explorer has to know. */
bool agent_require_access(JSContext *ctx, Access access, const char *api);

#endif
