/* What a Timeout and an Immediate share: a call to make, and the object that scripts hold. */
#ifndef GYRE_NODE_TIMERS_SCHEDULED_H
#define GYRE_NODE_TIMERS_SCHEDULED_H

#include "node/state.h"

/* Owned by its object. While the call is scheduled, it holds that object in turn. */
typedef struct Scheduled {
    JSValue callback;
    void *object;
    JSValue *argv;
    int argc;
    bool holds_object;
} Scheduled;

static inline JSValueConst scheduled_object(const Scheduled *scheduled) {
    return JS_MKPTR(JS_TAG_OBJECT, scheduled->object);
}

/* Makes an object of `class_id` whose opaque is `size` bytes: a Scheduled, and then zeroes. The
 * object is held, and is returned as well. */
JSValue scheduled_new(JSContext *ctx, JSClassID class_id, size_t size, JSValueConst callback,
                      int argc, JSValueConst *argv);
void scheduled_hold(JSContext *ctx, Scheduled *scheduled);
/* May free `scheduled`. */
void scheduled_release(JSContext *ctx, Scheduled *scheduled);
void scheduled_call(Engine *engine, const Scheduled *scheduled);

/* For the classes' definitions. */
void scheduled_finalize(JSRuntime *rt, JSValue object);
void scheduled_mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark);
/* Defines the class, with a constructor that only names it and `dispose` as Symbol.dispose. */
bool scheduled_define_class(JSContext *ctx, JSClassID *id, const JSClassDef *definition,
                            const JSCFunctionListEntry *members, size_t count,
                            JSCFunction *dispose);

/* False, with Node's error pending, if `callback` is not a function. */
bool callback_validate(JSContext *ctx, JSValueConst callback);

#endif
