/* AbortController and AbortSignal. */
#ifndef GYRE_WEB_EVENTS_ABORT_H
#define GYRE_WEB_EVENTS_ABORT_H

#include "web/events/target.h"

typedef struct Signal Signal;

/* A C function to call when a signal aborts, before any listener runs. It must not run script. It
 * keeps nothing alive, and list_remove() unregisters it. */
typedef struct AbortHook {
    Link link;
    void (*run)(JSContext *ctx, struct AbortHook *hook);
} AbortHook;

extern const Interface abort_controller_interface, abort_signal_interface;

/* NULL, with no exception, if `value` is not an AbortSignal. */
Signal *signal_of(JSContext *ctx, JSValueConst value);
bool signal_is_aborted(const Signal *signal);
void signal_add_hook(JSContext *ctx, Signal *signal, AbortHook *hook);
/* The same for a JavaScript function. Returns a function that unregisters it. */
JSValue signal_add_callback(JSContext *ctx, Signal *signal, JSValueConst function);

#endif
