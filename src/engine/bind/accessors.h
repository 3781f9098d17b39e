/* Properties that one C function both reads and writes. A runtime starts with hundreds that stand
 * for what is not made yet, so these cost a third of the engine's own functions. */
#ifndef GYRE_ENGINE_BIND_ACCESSORS_H
#define GYRE_ENGINE_BIND_ACCESSORS_H

#include "engine/core/engine.h"

typedef struct Accessor Accessor;

/* `value` is what is being written, or NULL for a read. */
typedef JSValue AccessorCall(JSContext *ctx, const Accessor *accessor, JSValueConst self,
                             JSValueConst *value);

struct Accessor {
    AccessorCall *call;
    const void *data;
    JSValue holder; /* the object that it was defined on */
    JSAtom name;
    int flags;
};

/* `data` is static, and `flags` are the engine's. False with an exception pending. */
bool accessor_define(JSContext *ctx, JSValueConst holder, const char *name, AccessorCall *call,
                     const void *data, int flags);
/* Makes it a plain property with `value`, and hands that on. Takes JS_EXCEPTION. */
JSValue accessor_settle(JSContext *ctx, const Accessor *accessor, JSValue value);

#endif
