/* What a Timeout and an Immediate share: a call to make, and the object that scripts hold.
 *
 * Most scripts drop that object at once, and it would cost more than all the rest. So an object
 * that has been left untouched is handed on to the next call, and its own call gets another only
 * when it needs a `this`. */
#ifndef GYRE_NODE_TIMERS_SCHEDULED_H
#define GYRE_NODE_TIMERS_SCHEDULED_H

#include "node/state.h"

/* The first member of a larger struct, which the call's arguments follow. While it is pending it
 * holds its object, if it has one; afterwards its object owns it. */
typedef struct Scheduled {
    JSValue callback;
    void *object; /* NULL if it has been handed on */
    int argc;
    uint16_t size; /* of the larger struct */
    bool pending;
} Scheduled;

/* One engine's Timeouts, or its Immediates. */
typedef struct ScheduledClass {
    Engine *engine;
    JSClassID id;
    JSValue model;     /* see object_is_untouched() */
    JSValue spare;     /* an object without a call, or undefined */
    JSValue cancelled; /* see scheduled_cancel(); may be undefined */
    Scheduled *latest; /* the pending call whose object was last returned to a script, or NULL */
} ScheduledClass;

typedef struct ScheduledDefinition {
    const char *name;
    const JSCFunctionListEntry *members;
    size_t member_count;
    JSCFunction *dispose; /* becomes Symbol.dispose */
} ScheduledDefinition;

/* `id` is a static variable. The class's constructor only names it. */
bool scheduled_class_init(JSContext *ctx, ScheduledClass *class, JSClassID *id,
                          const ScheduledDefinition *definition);
void scheduled_class_close(JSContext *ctx, void *state);

/* A pending call, in `size` bytes whose rest the caller sets, and its object for the script.
 * NULL, with an exception pending, when out of memory. */
void *scheduled_new(ScheduledClass *class, size_t size, JSValueConst callback, int argc,
                    JSValueConst *argv, JSValue *object);
/* Makes the call pending again. */
void scheduled_hold(ScheduledClass *class, Scheduled *scheduled);
/* It is no longer pending. May free it. */
void scheduled_release(ScheduledClass *class, Scheduled *scheduled);
/* Before it is released: the call will never be made. */
void scheduled_cancel(ScheduledClass *class, Scheduled *scheduled);
/* Makes the call, and returns its `this`, which keeps `scheduled` alive until it is put back. */
JSValue scheduled_call(ScheduledClass *class, Scheduled *scheduled);
/* Gives up a reference to an object of the class. Does nothing with a value that is no object. */
void scheduled_put_object(ScheduledClass *class, JSValue object);

/* Throws Node's error for a callback that is not a function. */
COLD JSValue throw_bad_callback(JSContext *ctx, JSValueConst callback);

#endif
