/* Property names for bindings that use them often. Each engine turns them into atoms once. */
#ifndef GYRE_ENGINE_BIND_KEYS_H
#define GYRE_ENGINE_BIND_KEYS_H

#include "engine/core/engine.h"

typedef struct KeyList {
    StateType state; /* the atoms, and then JS_ATOM_NULL */
    const char *const *names;
    size_t count;
} KeyList;

void keys_close(JSContext *ctx, void *atoms);

/* The value of a static KeyList, for an array of names. */
#define KEY_LIST(names)                                                                            \
    { {sizeof(JSAtom) * (countof(names) + 1), NULL, keys_close}, names, countof(names) }

/* The atoms, in the order of the names. The engine owns them. NULL on failure. */
const JSAtom *keys_of(JSContext *ctx, const KeyList *list);

typedef struct Assignment {
    JSAtom key;
    JSValue value;
} Assignment;

/* Does `object[key] = value` for each, up to the first that fails or is JS_EXCEPTION. Consumes all
 * the values. */
bool keys_assign(JSContext *ctx, JSValueConst object, const Assignment *fields, size_t count);

#endif
