/* Describes variables, and the objects that they lead to, as docs/trace.md says. It runs no getter,
 * no proxy trap and no other code of the program's, and keeps no object alive. */
#ifndef GYRE_OBSERVE_TRACE_INSTRUMENT_PREVIEW_H
#define GYRE_OBSERVE_TRACE_INSTRUMENT_PREVIEW_H

#include "engine/core/engine.h"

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

/* `names` is a string: "a,b". */
Preview preview_variables(Previewer *previewer, JSValueConst names, int count,
                          JSValueConst *values);

#endif
