/* What an agent, and the web APIs in it, may ask of Node or of the browser. */
#ifndef GYRE_AGENT_HOST_H
#define GYRE_AGENT_HOST_H

#include "engine/core/engine.h"

typedef struct Agent Agent;

typedef enum HostKind {
    HOST_NODE,
    HOST_NODE10,
    HOST_BROWSER
} HostKind;

/* Something to run. The strings are borrowed for the call. */
typedef struct Program {
    const char *path; /* a file; with `text`, only its name */
    const char *text; /* NULL to read `path` */
    size_t size;
} Program;

/* Where the web APIs of two hosts differ. Modules are named by their built-in ids. */
typedef struct WebRules {
    const char *module; /* has the rules for APIs in JavaScript; see web_host.d.ts */

    const char *console_module; /* prints all but a line of primitives, which C does */
    /* Adds members to the global `console`. May be NULL. */
    bool (*complete_console)(JSContext *ctx, JSValueConst console);
    bool colours_console; /* on a terminal */
    Time clock_grain;     /* performance.now() is rounded up to this */

    bool has_error_codes;  /* errors have Node's codes and words, and otherwise Chromium's words */
    bool shows_interfaces; /* events and signals tell util.inspect() how to show them */
    /* Unless this is NULL, an EventTarget works like an EventEmitter: an event has no path, no
     * microtask runs between listeners, and this module deals with their errors and warnings. */
    const char *emitter_module;
    const char *abort_message, *timeout_message; /* of an AbortSignal's usual reasons */

    bool main_thread_may_block; /* in Atomics.wait() */
    bool workers_stay_open;     /* when they have nothing to do, and without holding their parent */
} WebRules;

/* What a host does for its agent: above all, it chooses which queue goes next. */
typedef struct Host {
    HostKind kind;
    const char *name;
    EnginePolicy policy;
    /* Sets `host_state` and makes the global object. */
    bool (*install)(Agent *agent);
    /* Runs a program's first task, or queues it. May be called again: programs share globals. */
    void (*start)(Agent *agent, const Program *program);
    /* One turn, which waits no later than `deadline`. False once nothing is left to do. */
    bool (*turn)(Agent *agent, Time deadline);
    /* When a turn will next have work, I/O aside: TIME_AT_ONCE, a moment, or TIME_NEVER. */
    Time (*next_deadline)(Agent *agent);
    /* Nothing is left to do, and nothing more will be started: Node's 'exit' event. May be NULL. */
    void (*finish)(Agent *agent);
    /* Queues an ordinary task, which the scheduler cannot delay. Node runs it in the poll phase, as
     * it does a port's message. The task keeps the loop alive, unless it has a `wait`, which then
     * decides. */
    void (*queue_task)(Agent *agent, Task *task, const Wait *wait);
    /* Calls `function` after `delay` ms, from a timer that scripts cannot clear. On Node it does
     * not hold the loop. */
    bool (*start_hidden_timer)(Agent *agent, JSValueConst function, double delay);
    const struct PortRules *ports; /* when messages are delivered */
    const WebRules *web;
} Host;

#endif
