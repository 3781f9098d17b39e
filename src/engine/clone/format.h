/* The bytes of a clone. They never leave the process, so numbers are in the machine's own order.
 *
 * A value is a tag and what its comment lists. A `count` is 32 bits; `text` is a count and that
 * many bytes. Objects are numbered in the order they are made, for TAG_SEEN. */
#ifndef GYRE_ENGINE_CLONE_FORMAT_H
#define GYRE_ENGINE_CLONE_FORMAT_H

#include "engine/bind/classes.h"
#include "engine/clone/clone.h"

typedef enum Tag {
    TAG_UNDEFINED,
    TAG_NULL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER, /* count */
    TAG_DOUBLE,  /* 8 bytes */
    TAG_STRING,  /* text */
    TAG_BIG_INT, /* text */

    TAG_SEEN,             /* count */
    TAG_BUFFER,           /* text */
    TAG_RESIZABLE_BUFFER, /* text, count: the most that it may hold */
    TAG_SHARED_BUFFER,    /* count: its place in the clone's `shared` */

    /* Made from parts: a count, and that many values of the tags above. */
    TAG_INSTANCE, /* the first part is the class; the rest are its constructor's arguments */
    TAG_BOXED,    /* the primitive */
    TAG_DELEGATED,

    /* Filled once they are made, from members that go on until TAG_END. */
    TAG_OBJECT, /* key and value */
    TAG_ARRAY,  /* count: the length; key and value */
    TAG_ERROR,  /* count: its place in `clone_error_names`; key and value */
    TAG_MAP,    /* two values */
    TAG_SET,    /* a value */
    TAG_END,

    TAG_NEXT_INDEX /* a key that equals the number of members before it; any other is TAG_STRING */
} Tag;

enum {
    MAX_PARTS = 4,
    ERROR_KIND_COUNT = 7
};

extern const char *const clone_error_names[ERROR_KIND_COUNT];

#endif
