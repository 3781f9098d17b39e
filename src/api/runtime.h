/* What stands behind gyre_runtime. */
#ifndef GYRE_API_RUNTIME_H
#define GYRE_API_RUNTIME_H

#include <gyre.h>

#include "web/agent.h"

struct gyre_runtime {
    Settings settings;
    Agent *agent;
    Bytes error;
    void (*write)(void *context, gyre_stream stream, const char *text, size_t size);
    void *write_context;
    bool has_loaded;
    bool running; /* inside a call that runs script */
    /* Called by gyre_free() after the agent has gone, for whatever observes it. May be NULL. */
    void (*release_observer)(Observer *observer);
};

/* Records the reason for gyre_error(), and returns `status`. */
gyre_status runtime_fail(gyre_runtime *runtime, gyre_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* gyre_new() with a chooser of the caller's, which the runtime then owns, also on failure. */
gyre_status runtime_new(const gyre_options *options, Chooser *chooser, gyre_runtime **runtime);

/* Bracket every call that may run script. `runtime_enter` refuses NULL, nesting and a program that
 * has ended; `runtime_leave` gives GYRE_ERROR_STOPPED in place of `status` if it has ended since.
 */
gyre_status runtime_enter(gyre_runtime *runtime);
gyre_status runtime_leave(gyre_runtime *runtime, gyre_status status);

#endif
