/* How a tracer sees what the loop's observer cannot: the inside of the engine. */
#ifndef GYRE_ENGINE_CORE_ENGINE_HOOKS_H
#define GYRE_ENGINE_CORE_ENGINE_HOOKS_H

#include "engine/modules/source.h"

struct EngineHooks {
    /* Stands in for source_compile_as(), which it calls. */
    JSValue (*compile)(EngineHooks *hooks, const SourceText *source);
    /* gyre itself is about to queue a job, for this (static) reason. NULL if the next one is. */
    void (*before_enqueue)(EngineHooks *hooks, const char *label);
    /* Stands in for JS_ExecutePendingJob(), with the same results. May be NULL. */
    int (*run_job)(EngineHooks *hooks);
    /* That job is over, and what it threw has been reported. */
    void (*after_job)(EngineHooks *hooks);
    /* At each of the engine's interrupt polls: script has been running for a while. */
    void (*busy)(EngineHooks *hooks);
    /* A page is about to be parsed. May be NULL. */
    void (*see_markup)(EngineHooks *hooks, const char *url, const Bytes *html);
};

#endif
