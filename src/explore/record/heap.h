/* Records what the code of one thread does to its variables and objects. */
#ifndef GYRE_EXPLORE_RECORD_HEAP_H
#define GYRE_EXPLORE_RECORD_HEAP_H

#include "explore/record/writer.h"
#include "observe/trace/values/peek.h"

typedef enum Author {
    AUTHOR_GYRE, /* or the engine */
    AUTHOR_PACKAGE,
    AUTHOR_USER
} Author;

enum {
    EMIT_LIMIT = 16
};

/* An event whose listeners are being called. */
typedef struct Emit {
    uintptr_t depth; /* the address of the JSAccess of its call, which is on the C stack */
    Text event;
} Emit;

/* It keeps what it has seen alive, so that an address never stands for two things. */
typedef struct HeapRecorder {
    JSAccessWatcher watcher;
    Writer *writer;
    Peeker peeker;
    Table things, sites, names; /* by address, by instruction and by atom */
    uint32_t task;              /* the one that is running */
    Emit emits[EMIT_LIMIT];
    size_t emit_count;
    bool skips_packages; /* while the program starts, which is much work and has no races */
} HeapRecorder;

/* What an access does, as far as its instruction decides that. */
typedef struct Action {
    SubjectKind kind;
    const char *verb;
    JSAtom method; /* named after the verb, unless it is JS_ATOM_NULL */
    bool reads, writes;
} Action;

/* It lasts as long as the engine. NULL when out of memory. */
HeapRecorder *heap_recorder_begin(Engine *engine, Writer *writer);

/* The rest is for calls.c. */

/* Records `action` on a part of the access's object, or with no `key` on all of it. `value` is what
 * it saw or wrote, and may be JS_UNINITIALIZED. */
void heap_record(HeapRecorder *heap, const JSAccess *access, Action action, Text key,
                 JSValueConst value);
Author heap_author_of(HeapRecorder *heap, JSAtom file);
Text heap_name(HeapRecorder *heap, JSAtom name);
/* A primitive as it would be written in code. */
Text heap_literal(HeapRecorder *heap, JSValueConst primitive);

#endif
