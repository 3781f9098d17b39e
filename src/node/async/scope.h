/* An async scope is what a callback inherits from the code that asked for it: the stores of
 * AsyncLocalStorage, and an id for async_hooks. It is an object, or undefined for as long as the
 * program has not loaded async_hooks; then all of this costs one test. */
#ifndef GYRE_NODE_ASYNC_SCOPE_H
#define GYRE_NODE_ASYNC_SCOPE_H

#include "node/state.h"

/* In the order of HOOK_NAMES in hooks.js. */
typedef enum AsyncEvent {
    ASYNC_INIT,
    ASYNC_BEFORE,
    ASYNC_AFTER,
    ASYNC_DESTROY
} AsyncEvent;

typedef struct AsyncScope {
    int64_t id, trigger_id;
    JSValue context;  /* the engine's async context when it was made */
    JSValue resource; /* what hooks are shown */
    bool is_destroyed;
    bool outlives_object; /* only async_scope_destroy() destroys it, and not the collector */
} AsyncScope;

/* From now on, scopes are made. */
bool async_start_tracking(NodeHost *node);
/* `emit(event, id, type, triggerId, resource)` is called for the events whose bits are set. */
void async_set_hooks(NodeHost *node, JSValueConst emit, unsigned events);

static inline bool async_is_tracked(const NodeHost *node) {
    return node->async != NULL;
}

/* NULL unless the value is a scope. */
AsyncScope *async_scope_of(JSValueConst scope);
/* The innermost scope that has been entered; NULL if there is none. */
const AsyncScope *async_current_scope(const NodeHost *node);
int64_t async_current_id(const NodeHost *node);

/* For the running code. An undefined `resource` stands for a new object. May be JS_EXCEPTION. */
JSValue async_scope_new(NodeHost *node, JSValueConst resource);
/* Tells the `init` hooks, once the resource is fit for scripts to see. `type` is Node's name. */
void async_scope_announce(NodeHost *node, JSValueConst object, const char *type);
/* Its callback will not be called again. The `destroy` hooks hear of that later. */
void async_scope_destroy(NodeHost *node, JSValueConst object);

/* Enters a scope, and returns the depth to pass to async_leave(). Stops the engine when out of
 * memory. */
size_t async_enter(NodeHost *node, JSValueConst object);
void async_leave(NodeHost *node, size_t depth);
/* engine_call_for_result() within a scope. An uncaught error is handled there too. */
JSValue async_call(NodeHost *node, JSValueConst scope, JSValueConst function, JSValueConst self,
                   int argc, JSValueConst *argv);

/* Runs the `destroy` hooks that are due, as a task. */
void async_report_destroyed(NodeHost *node);

#endif
