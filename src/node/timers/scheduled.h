/* What a Timeout and an Immediate share: a call to make, and the object that scripts hold. */
#ifndef GYRE_NODE_TIMERS_SCHEDULED_H
#define GYRE_NODE_TIMERS_SCHEDULED_H

#include "node/state.h"

/* The first member of a larger struct, which the call's arguments follow. It lies within its
 * object, which is pinned while the call is pending. */
typedef struct Scheduled {
    JSValue callback;
    void *object;
    void *scope; /* an object, while it is pending and the program uses async_hooks; else NULL */
    int argc;
    uint16_t size; /* of the larger struct */
    bool pending;
} Scheduled;

typedef struct ScheduledDefinition {
    const char *name;
    const JSCFunctionListEntry *members;
    size_t member_count;
    JSCFunction *dispose; /* becomes Symbol.dispose */
} ScheduledDefinition;

/* `id` is a static variable. The class's constructor only names it. */
bool scheduled_class_define(JSContext *ctx, SharedClassId *id,
                            const ScheduledDefinition *definition);

/* A pending call, in `size` bytes whose rest the caller sets, and its object for the script.
 * NULL, with an exception pending, when out of memory. */
void *scheduled_new(Engine *engine, JSClassID id, size_t size, JSValueConst callback, int argc,
                    JSValueConst *argv, JSValue *object);
/* Once it is pending and fit for scripts to see: gives it an async scope, unless it has one. `type`
 * is its class's name. False, with an exception pending, on failure. */
bool scheduled_track(NodeHost *node, Scheduled *scheduled, const char *type);
/* Makes the call pending again. */
void scheduled_hold(Engine *engine, Scheduled *scheduled);
/* It is no longer pending. May free it. */
void scheduled_release(Engine *engine, Scheduled *scheduled);
/* Makes the call, and returns its `this`, which keeps `scheduled` alive until it is freed. */
JSValue scheduled_call(Engine *engine, Scheduled *scheduled);

/* Throws Node's error for a callback that is not a function. */
COLD JSValue throw_bad_callback(JSContext *ctx, JSValueConst callback);

#endif
