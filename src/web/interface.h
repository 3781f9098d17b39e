/* Web IDL interfaces as tables. An interface's objects are made on first use, once for each engine.
 * Functions that fail leave an exception pending. */
#ifndef GYRE_WEB_INTERFACE_H
#define GYRE_WEB_INTERFACE_H

#include "agent/host.h"
#include "engine/bind/objects.h"

typedef struct Members {
    const JSCFunctionListEntry *entries;
    size_t count;
} Members;

#define MEMBERS(array)                                                                             \
    { array, countof(array) }

/* QuickJS's own entries, but enumerable, as Web IDL asks. */
#define MEMBER_FLAGS (JS_PROP_CONFIGURABLE | JS_PROP_ENUMERABLE)
#define METHOD(name, length, function)                                                             \
    {                                                                                              \
        name, MEMBER_FLAGS | JS_PROP_WRITABLE, JS_DEF_CFUNC, 0, .u.func = {                        \
            length,                                                                                \
            JS_CFUNC_generic,                                                                      \
            {.generic = (function)}                                                                \
        }                                                                                          \
    }
#define METHOD_MAGIC(name, length, function, magic)                                                \
    {                                                                                              \
        name, MEMBER_FLAGS | JS_PROP_WRITABLE, JS_DEF_CFUNC, magic, .u.func = {                    \
            length,                                                                                \
            JS_CFUNC_generic_magic,                                                                \
            {.generic_magic = (function)}                                                          \
        }                                                                                          \
    }
#define ATTRIBUTE(name, get, set)                                                                  \
    {                                                                                              \
        name, MEMBER_FLAGS, JS_DEF_CGETSET, 0, .u.getset = {                                       \
            {.getter = (get)},                                                                     \
            {.setter = (set)}                                                                      \
        }                                                                                          \
    }
#define ATTRIBUTE_MAGIC(name, get, set, magic)                                                     \
    {                                                                                              \
        name, MEMBER_FLAGS, JS_DEF_CGETSET_MAGIC, magic, .u.getset = {                             \
            {.getter_magic = (get)},                                                               \
            {.setter_magic = (set)}                                                                \
        }                                                                                          \
    }
#define CONSTANT(name, value) JS_PROP_INT32_DEF(name, value, JS_PROP_ENUMERABLE)

typedef struct Interface Interface;
struct Interface {
    const char *name;
    const Interface *parent;
    /* NULL if scripts cannot construct it. `prototype` is that of `new.target`; `argv` has at least
     * `length` values. */
    JSValue (*construct)(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                         int argc, JSValueConst *argv);
    int length;
    Members members;
    Members statics;
    Members constants; /* of both the constructor and the prototype */
    /* Adds what the tables cannot say, such as `on…` handlers. May be NULL. */
    bool (*complete)(JSContext *ctx, const Interface *interface, JSValueConst prototype);
};

JSValue interface_constructor(JSContext *ctx, const Interface *interface);
/* Borrowed: it lives until teardown. */
JSValueConst interface_prototype(JSContext *ctx, const Interface *interface);
bool interface_inherits(const Interface *interface, const Interface *ancestor);
/* Gives `object` a property for each constructor, made when it is first read. `interfaces`
 * ends with NULL. */
bool interfaces_expose(JSContext *ctx, JSValueConst object, const Interface *const *interfaces);
bool members_define(JSContext *ctx, JSValueConst object, Members members);
/* Serves as the `complete` of an interface that Node's util.inspect() shows in a special way. */
bool interface_make_inspectable(JSContext *ctx, const Interface *interface, JSValueConst prototype);

static inline bool is_nullish(JSValueConst value) {
    return JS_IsUndefined(value) || JS_IsNull(value);
}

/* A member of a dictionary, which may itself be left out. */
JSValue dictionary_get(JSContext *ctx, JSValueConst dictionary, const char *name);
/* The same as a boolean: 1, 0, or -1 on failure. */
int dictionary_get_flag(JSContext *ctx, JSValueConst dictionary, const char *name);
/* `value` as a string; JS_ATOM_NULL on failure. */
JSAtom atom_from_string(JSContext *ctx, JSValueConst value);
/* A new array of what an iterable object gives. */
JSValue sequence_from(JSContext *ctx, JSValueConst iterable, uint32_t *length);

const WebRules *web_rules(JSContext *ctx);

/* TypeErrors, in each host's words and, on Node, with its codes. */
JSValue throw_illegal_invocation(JSContext *ctx, const Interface *interface);
JSValue throw_wrong_type(JSContext *ctx, const char *name, const char *type, JSValueConst value);
bool require_arguments(JSContext *ctx, const char *function, int argc, int required);

#endif
