/* QuickJS on a loop, and the one door through which tasks enter script. */
#ifndef GYRE_ENGINE_CORE_ENGINE_H
#define GYRE_ENGINE_CORE_ENGINE_H

#include <quickjs.h>

#include "base/bytes.h"
#include "loop/loop.h"

typedef struct Engine Engine;
typedef struct EngineHooks EngineHooks;

/* A class's number, in a static variable. It is 0 until some thread defines the class, and other
 * threads may read it meanwhile. */
typedef _Atomic JSClassID SharedClassId;

static inline JSClassID class_id_assign(JSRuntime *rt, SharedClassId *id) {
    return JS_NewClassID(rt, (JSClassID *)id);
}

/* What the door leaves to the host. */
typedef struct EnginePolicy {
    /* The microtask checkpoint. Called with an empty stack, and never from within itself. */
    void (*drain)(Engine *engine);
    /* An exception reached the bottom of the stack. */
    void (*report)(Engine *engine, JSValueConst error);
} EnginePolicy;

/* See engine_state(). */
typedef struct EngineState {
    const struct StateType *type; /* NULL if its `init` failed: only the memory remains */
    void *data;
} EngineState;

enum {
    RECENT_STATE_COUNT = 128
};

struct Engine {
    Loop loop;
    JSRuntime *rt;
    JSContext *ctx;
    const EnginePolicy *policy;
    EngineHooks *hooks; /* NULL unless traced */

    int depth; /* calls into script that have not returned */
    bool draining;
    bool tasks_start_without_context; /* see JS_GetAsyncContext() */
    bool stopped;                     /* no more script will run */
    bool out_of_memory;               /* it was stopped for that, or for passing `memory_limit` */
    atomic_bool stop_requested;
    const Engine *leader; /* usually NULL; else a request to stop it stops this engine too */

    size_t memory_limit;
    struct Rejections *rejections;
    Bytes states;                                  /* in the order of their making */
    EngineState recent_states[RECENT_STATE_COUNT]; /* a cache of those, by type */
};

static inline Engine *engine_of(JSContext *ctx) {
    return JS_GetContextOpaque(ctx);
}

static inline Engine *engine_of_loop(Loop *loop) {
    return container_of(loop, Engine, loop);
}

static inline Loop *loop_of(JSContext *ctx) {
    return &engine_of(ctx)->loop;
}

/* Measures the stack limit from the caller's position, on the calling thread. */
void engine_restart_stack(Engine *engine);
void engine_resize_stack(Engine *engine, size_t size);
/* Passing the limit stops the engine, and sets `out_of_memory`. */
void engine_limit_memory(Engine *engine, size_t limit);
/* The first and the last step of teardown; see agent_free(). */
void engine_close_states(Engine *engine);
void engine_free_states(Engine *engine);

typedef enum Drain {
    DRAIN_AFTER,
    DRAIN_LATER /* the host calls engine_checkpoint() itself */
} Drain;

/* The door: runs a task that was taken from a queue, between the observer's start and end. Drops
 * the task instead if the engine has stopped. May be nested. */
void engine_run_task(Engine *engine, Task *task, Drain drain);

/* Inside a task: calls script, and reports what it throws. False if it threw or was stopped. */
bool engine_call(Engine *engine, JSValueConst function, JSValueConst self, int argc,
                 JSValueConst *argv);
/* The same, for the result (owned by the caller); JS_EXCEPTION once the error has been reported. */
JSValue engine_call_for_result(Engine *engine, JSValueConst function, JSValueConst self, int argc,
                               JSValueConst *argv);
/* Calls one of gyre's own functions that calls the program. If it returns a function, the
 * microtasks run and then that function is called, and so on. This gives the order of a host whose
 * native code makes several callbacks in a row. */
void engine_call_in_steps(Engine *engine, JSValueConst function, int argc, JSValueConst *argv);
/* As engine_call_for_result(), for what source_compile() returned, which it consumes. */
JSValue engine_evaluate(Engine *engine, JSValue compiled);
/* Takes the context's pending exception and reports it, unless the engine has stopped. */
void engine_report_exception(Engine *engine);

/* Drains the microtasks if the stack is empty, and otherwise does nothing. A task that makes
 * several callbacks calls this between them. */
void engine_checkpoint(Engine *engine);

/* Ends all script: no `catch`, `finally` or job runs after it. Returns JS_EXCEPTION, for a binding
 * to return. */
JSValue engine_stop(Engine *engine);
/* The same where no exception can be returned. */
void engine_halt(Engine *engine);
/* The same for a lack of memory that cannot be thrown, where going on would give a wrong answer. */
void engine_halt_for_memory(Engine *engine);
/* The same from any thread, at the engine's next interrupt poll or turn. */
void engine_request_stop(Engine *engine);
/* Honours a requested stop, and tells whether the engine has stopped. */
bool engine_has_stopped(Engine *engine);

/* What a part of gyre keeps for each engine, in place of global variables. */
typedef struct StateType {
    size_t size; /* 0 if it is only there for its `init` or its `close` */
    /* On zeroed memory, at first use. May be NULL. False, with an exception pending, on failure. */
    bool (*init)(JSContext *ctx, void *state);
    /* At teardown, last made first: release JavaScript values, drop queued tasks, close handles.
     * The memory itself outlives every finalizer and close callback. May be NULL. */
    void (*close)(JSContext *ctx, void *state);
} StateType;

/* NULL, with an exception pending, if it cannot be made. */
void *engine_state(JSContext *ctx, const StateType *type);

#endif
