/* Reads the values of a clone, one after another. It is safe on any bytes. Functions that fail
 * leave an exception pending. */
#ifndef GYRE_ENGINE_CLONE_READER_H
#define GYRE_ENGINE_CLONE_READER_H

#include "engine/clone/clone.h"
#include "engine/clone/format.h"

/* Set the first three, and zero the rest. */
typedef struct CloneReader {
    JSContext *ctx;
    const Clone *clone;
    CloneDelegate *delegate;
    bool lacks_view_flags; /* the data is of version 13, whose views have no flags */
    bool is_in_host_object;
    size_t position;
    Bytes frames;  /* the containers that are open */
    Bytes objects; /* of JSValue, by number */
} CloneReader;

/* The delegate may call this again for the parts of a host object. */
JSValue clone_reader_next(CloneReader *reader);
void clone_reader_free(JSRuntime *rt, CloneReader *reader);

const uint8_t *clone_take(CloneReader *reader, size_t size);
bool clone_take_varint(CloneReader *reader, uint64_t *number);

/* Between read.c, which has the containers, and read_simple.c. */

JSValue clone_reader_refuse(CloneReader *reader);
bool clone_take_tag(CloneReader *reader, Tag *tag);
bool clone_take_count(CloneReader *reader, uint32_t *count);
/* Gives the object the next number, and returns it. JS_EXCEPTION passes through. */
JSValue clone_reader_remember(CloneReader *reader, JSValue object);
/* Takes the tag too. */
JSValue clone_read_string(CloneReader *reader);
/* What follows the tag of a value that is neither a container nor a host object. */
JSValue clone_read_simple(CloneReader *reader, Tag tag);

#endif
