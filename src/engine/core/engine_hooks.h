/* What gyre tells an observer of its use of the engine, which the loop cannot see. The steps of
 * scripts come from the engine itself: see JS_SetWatcher(). */
#ifndef GYRE_ENGINE_CORE_ENGINE_HOOKS_H
#define GYRE_ENGINE_CORE_ENGINE_HOOKS_H

#include "engine/core/engine.h"

struct SourceText;

/* What only the code of an API can see. */
typedef enum Notice {
    NOTICE_UNHEARD,  /* (emitter, type): it emits an event for which it has no listener */
    NOTICE_LISTENER, /* (emitter, type): it gets its first listener for that event */
    NOTICE_RELAY,    /* the running task passes on what a worker has printed */
    NOTICE_DOCUMENT  /* the page's document may have changed */
} Notice;

struct EngineHooks {
    /* Around source_compile(), in any context. */
    void (*before_compile)(EngineHooks *hooks, const struct SourceText *source);
    void (*after_compile)(EngineHooks *hooks, const struct SourceText *source, bool succeeded);
    /* gyre itself is about to queue a job, for this (static) reason. May be NULL. */
    void (*before_enqueue)(EngineHooks *hooks, const char *label);
    /* The first job of the queue is about to run. May be NULL. */
    void (*before_job)(EngineHooks *hooks);
    /* That job is over, and what it threw has been reported. */
    void (*after_job)(EngineHooks *hooks);
    /* At each of the engine's interrupt polls: script has been running for a while. */
    void (*busy)(EngineHooks *hooks);
    /* A page is about to be parsed. May be NULL. */
    void (*see_markup)(EngineHooks *hooks, const char *url, const Bytes *html);
    /* See engine_hooks_note_uncaught(). May be NULL. */
    void (*uncaught)(EngineHooks *hooks, JSValueConst error);
    /* `argv` has what the Notice names. May be NULL. */
    void (*notice)(EngineHooks *hooks, Notice notice, JSValueConst *argv);
};

/* For a host: nothing has handled this error, so the program has failed. */
static inline void engine_hooks_note_uncaught(Engine *engine, JSValueConst error) {
    if (engine->hooks && engine->hooks->uncaught) engine->hooks->uncaught(engine->hooks, error);
}

static inline void engine_hooks_notify(Engine *engine, Notice notice, JSValueConst *argv) {
    if (engine->hooks && engine->hooks->notice) engine->hooks->notice(engine->hooks, notice, argv);
}

#endif
