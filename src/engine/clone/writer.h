/* Writes values into a clone, one after another. A later value may refer to the objects of an
 * earlier one. Functions that return false leave an exception pending. */
#ifndef GYRE_ENGINE_CLONE_WRITER_H
#define GYRE_ENGINE_CLONE_WRITER_H

#include "base/table.h"
#include "engine/clone/clone.h"
#include "engine/clone/format.h"

/* Set the first three, and zero the rest. */
typedef struct CloneWriter {
    JSContext *ctx;
    Clone *clone;
    CloneDelegate *delegate;
    Bytes frames;  /* the containers that are open */
    Table seen;    /* from an object's address to its number, plus one */
    Bytes objects; /* of JSValue: kept alive, so that no address is used twice */
} CloneWriter;

/* The delegate may call this again for the parts of a host object. */
bool clone_writer_add(CloneWriter *writer, JSValueConst value);
void clone_writer_free(JSRuntime *rt, CloneWriter *writer);

/* These report no failure. A lack of memory is remembered, and clone_writer_add() throws for it. */
void clone_put_tag(CloneWriter *writer, Tag tag);
void clone_put_count(CloneWriter *writer, uint64_t count);

/* Between write.c, which has the containers, and write_simple.c. */

/* Writes a value that is no object. */
bool clone_write_primitive(CloneWriter *writer, JSValueConst value);
/* Writes an object that is no container and has not been seen, and numbers it. */
bool clone_write_simple_object(CloneWriter *writer, JSValueConst object);
/* A container is only opened; clone_writer_add() goes on with its members. */
bool clone_write_value(CloneWriter *writer, JSValueConst value);
/* Gives the object the next number, for TAG_SEEN. The reader must number objects in the same
 * order. */
bool clone_writer_remember(CloneWriter *writer, JSValueConst object);

#endif
