/* Describes variables, and the objects that they lead to, as docs/trace.md says. It runs no getter,
 * no proxy trap and no other code of the program's, and keeps no object alive. */
#ifndef GYRE_OBSERVE_TRACE_VALUES_PREVIEW_H
#define GYRE_OBSERVE_TRACE_VALUES_PREVIEW_H

#include "observe/trace/values/peek.h"

typedef struct Previewer Previewer;

/* Valid until the next one. Each string may be NULL. */
typedef struct Preview {
    const char *variables; /* JSON */
    uint64_t hash;         /* of `variables`; 0 if there are none */
    const char *objects;   /* JSON: those that are new or have changed */
    const char *brief;     /* for people: count = 4, drink = 'tea', cups = Array */
} Preview;

/* Before the program can change the built-in objects. NULL on failure. */
Previewer *previewer_new(JSContext *ctx);
/* Takes NULL. */
void previewer_free(Previewer *previewer);

const Peeker *previewer_peeker(const Previewer *previewer);
/* `brief` is NULL unless it is asked for. */
Preview preview_variables(Previewer *previewer, const JSWatchLocal *locals, int count,
                          bool with_brief);

#endif
