/* Accessor properties whose getter and setter are one C function. A runtime starts with hundreds of
 * them, as placeholders for globals that are made on first use. Each costs a third as much as an
 * accessor made of the engine's own functions. */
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
    JSValue make;   /* only for accessor_define_made() */
    JSAtom name;
    int flags;
};

/* `data` is static, and `flags` are the engine's. With JS_PROP_WRITABLE it is a placeholder, whose
 * `call` ends in accessor_settle(): script never sees it as an accessor. False with an exception
 * pending. */
bool accessor_define(JSContext *ctx, JSValueConst holder, const char *name, AccessorCall *call,
                     const void *data, int flags);
/* An enumerable placeholder for the result of the function `make`. */
bool accessor_define_made(JSContext *ctx, JSValueConst holder, JSAtom name, JSValueConst make);
/* Replaces the accessor with a plain property that holds `value`, and returns `value`. If that is
 * JS_EXCEPTION, the accessor stays. */
JSValue accessor_settle(JSContext *ctx, const Accessor *accessor, JSValue value);

#endif
