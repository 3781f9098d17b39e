/* Structured clone: a value as bytes that belong to no engine. Neither direction recurses, so a
 * value may be as deep as memory allows. Functions that fail leave an exception pending. */
#ifndef GYRE_ENGINE_CLONE_CLONE_H
#define GYRE_ENGINE_CLONE_CLONE_H

#include "engine/core/engine.h"

/* All zeroes is empty. */
typedef struct Clone {
    Bytes data;
    Bytes shared; /* of SharedRange: the SharedArrayBuffers that it keeps alive */
} Clone;

typedef struct SharedRange {
    void *bytes;
    size_t size;
} SharedRange;

/* How the caller clones host objects: those, such as ports, that are not part of the language. */
typedef struct CloneDelegate CloneDelegate;
struct CloneDelegate {
    /* Called for every object. For a host object, it returns the object's parts: an array of
     * primitives and buffers. For any other, it returns JS_UNDEFINED. */
    JSValue (*pack)(JSContext *ctx, CloneDelegate *delegate, JSValueConst object);
    JSValue (*unpack)(JSContext *ctx, CloneDelegate *delegate, JSValueConst parts);
    /* Throws a DataCloneError. */
    void (*refuse)(JSContext *ctx, CloneDelegate *delegate, const char *reason);

    /* The rest is for a clone that leaves the process, and is otherwise NULL. */

    /* These give host objects a format of the delegate's own. The first writes what `pack` gave,
     * and the second takes the place of `unpack`. */
    bool (*write_host_object)(JSContext *ctx, CloneDelegate *delegate, JSValueConst packed);
    JSValue (*read_host_object)(JSContext *ctx, CloneDelegate *delegate);
    /* The number that stands for a buffer, or JS_UNDEFINED; and the way back. A SharedArrayBuffer
     * with no number is refused. */
    JSValue (*number_of_buffer)(JSContext *ctx, CloneDelegate *delegate, JSValueConst buffer);
    JSValue (*buffer_of_number)(JSContext *ctx, CloneDelegate *delegate, uint32_t number);
};

/* `clone` is empty, and is the caller's to free, also on failure. */
bool clone_write(JSContext *ctx, Clone *clone, JSValueConst value, CloneDelegate *delegate);
/* Malformed data gives an exception, and never a crash. */
JSValue clone_read(JSContext *ctx, const Clone *clone, CloneDelegate *delegate);

/* Fills the empty `copy`, which is the caller's to free. False when out of memory. */
bool clone_duplicate(Clone *copy, const Clone *clone);
void clone_free(Clone *clone);

#endif
