/* Web IDL interfaces as tables. An interface's objects are made on first use, once for each engine.
 * Functions that fail leave an exception pending. */
#ifndef GYRE_WEB_INTERFACE_H
#define GYRE_WEB_INTERFACE_H

#include "engine/engine.h"

typedef struct Members {
    const JSCFunctionListEntry *entries;
    size_t count;
} Members;

#define MEMBERS(array)                                                                             \
    { array, countof(array) }

typedef struct Interface Interface;
struct Interface {
    const char *name;
    const Interface *parent;
    /* NULL if scripts cannot construct it. `prototype` is that of `new.target`; `argv` has at least
     * `length` values, and is padded with `undefined` to two. */
    JSValue (*construct)(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                         int argc, JSValueConst *argv);
    int length;
    Members members; /* made enumerable, as Web IDL asks */
    Members statics;
    Members constants; /* of both the constructor and the prototype */
    /* Adds what the tables cannot say, such as `on…` handlers. May be NULL. */
    bool (*complete)(JSContext *ctx, const Interface *interface, JSValueConst prototype);
};

JSValue interface_constructor(JSContext *ctx, const Interface *interface);
/* Borrowed: it lives until teardown. */
JSValueConst interface_prototype(JSContext *ctx, const Interface *interface);
bool interface_inherits(const Interface *interface, const Interface *ancestor);
/* Gives `object` a property for each constructor, made when it is first read. `interfaces` is
 * static, and ends with NULL. */
bool interfaces_expose(JSContext *ctx, JSValueConst object, const Interface *const *interfaces);
bool members_define(JSContext *ctx, JSValueConst object, Members members);

/* TypeErrors, in each host's words and, on Node, with its codes. */
JSValue throw_illegal_invocation(JSContext *ctx, const Interface *interface);
bool require_arguments(JSContext *ctx, const char *function, int argc, int required);

#endif
