/* What a Timeout and an Immediate share: a call to make, and the object that scripts hold. */
#ifndef GYRE_NODE_TIMERS_SCHEDULED_H
#define GYRE_NODE_TIMERS_SCHEDULED_H

#include "node/state.h"

/* The first member of a Timeout or an Immediate. That struct, and the call's arguments after it,
 * are allocated as part of the script's object. While the call is pending, the object is pinned so
 * that it is not collected. */
typedef struct Scheduled {
    JSValue callback;
    void *object;
    void *scope; /* an object, while it is pending and the program uses async_hooks; else NULL */
    int argc;
    uint16_t size; /* of the Timeout or Immediate */
    bool pending;
} Scheduled;

typedef struct ScheduledDefinition {
    const char *name;
    const JSCFunctionListEntry *members;
    size_t member_count;
    JSCFunction *dispose; /* becomes Symbol.dispose */
} ScheduledDefinition;

/* `id` is a static variable. The class has a constructor for the sake of its name; calling it
 * throws. */
bool scheduled_class_define(JSContext *ctx, SharedClassId *id,
                            const ScheduledDefinition *definition);

/* Makes a pending call in a struct of `size` bytes, whose other members the caller must set.
 * `*object` gets the object for the script. NULL, with an exception pending, when out of memory. */
void *scheduled_new(Engine *engine, JSClassID id, size_t size, JSValueConst callback, int argc,
                    JSValueConst *argv, JSValue *object);
/* Gives the call an async scope, if the program uses async_hooks and it has none yet. The `init`
 * hooks see the object, so call this once it is fully set up. `type` is its class's name. False,
 * with an exception pending, on failure. */
bool scheduled_track(NodeHost *node, Scheduled *scheduled, const char *type);
/* Makes the call pending again. */
void scheduled_hold(Engine *engine, Scheduled *scheduled);
/* Marks the call as not pending, and unpins its object. That may free `scheduled`. */
void scheduled_release(Engine *engine, Scheduled *scheduled);
/* Makes the call. Returns a reference to the object, so that `scheduled` stays valid until the
 * caller frees that, even if the callback has cleared it. */
JSValue scheduled_call(Engine *engine, Scheduled *scheduled);

/* Throws Node's error for a callback that is not a function. */
COLD JSValue throw_bad_callback(JSContext *ctx, JSValueConst callback);

#endif
