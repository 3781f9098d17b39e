/* Looks at values without running any of the program's code. Nothing here throws: what cannot be
 * read is undefined, or empty. */
#ifndef GYRE_OBSERVE_TRACE_VALUES_PEEK_H
#define GYRE_OBSERVE_TRACE_VALUES_PEEK_H

#include "engine/core/engine.h"

/* The language's own functions that it calls, and one weak map. They are taken before the program
 * could replace them. */
#define INTRINSICS(X)                                                                              \
    X(UNHEARD_EVENTS, "new WeakMap()")                                                             \
    X(WEAK_MAP_GET, "WeakMap.prototype.get")                                                       \
    X(WEAK_MAP_SET, "WeakMap.prototype.set")                                                       \
    X(MAP_SIZE, "Map.prototype.__lookupGetter__('size')")                                          \
    X(MAP_ENTRIES, "Map.prototype.entries")                                                        \
    X(MAP_NEXT, "new Map().entries().next")                                                        \
    X(SET_SIZE, "Set.prototype.__lookupGetter__('size')")                                          \
    X(SET_ENTRIES, "Set.prototype.entries")                                                        \
    X(SET_NEXT, "new Set().entries().next")                                                        \
    X(TYPED_ARRAY_LENGTH, "Uint8Array.prototype.__lookupGetter__('length')")                       \
    X(DATE_TO_TEXT, "Date.prototype.toISOString")                                                  \
    X(REGEXP_SOURCE, "RegExp.prototype.__lookupGetter__('source')")                                \
    X(STRING_SLICE, "String.prototype.slice")

#define INTRINSIC_ENUMERATOR(name, code) name,
typedef enum Intrinsic {
    INTRINSICS(INTRINSIC_ENUMERATOR) INTRINSIC_COUNT
} Intrinsic;

typedef struct Peeker {
    JSContext *ctx;
    JSValue intrinsics[INTRINSIC_COUNT];
    JSAtom constructor_key, name_key; /* read for every object, so made only once */
} Peeker;

/* False with an exception pending. Call peeker_free() either way. */
bool peeker_init(Peeker *peeker, JSContext *ctx);
void peeker_free(Peeker *peeker);

JSValue peek_call(const Peeker *peeker, Intrinsic function, JSValueConst self, int argc,
                  JSValueConst *argv);
/* The value of an own property that is no accessor. */
JSValue peek_own(const Peeker *peeker, JSValueConst object, const char *name);

/* Appends the start of a string, and … if there is more. Consumes it; other values add nothing. */
void peek_text(const Peeker *peeker, JSValue string, Bytes *text);
/* Appends a function's own `name`, in the same way. */
void peek_name(const Peeker *peeker, JSValueConst function, Bytes *text);
/* Appends a primitive as it would be written in code. */
void peek_primitive(const Peeker *peeker, JSValueConst value, Bytes *text);
/* Appends the name of an object's constructor. */
void peek_class(const Peeker *peeker, JSValueConst object, Bytes *text);

#endif
