/* Functions that the interpreter calls directly, for the few that a script calls once for every
 * task. An ordinary C function first gets a stack frame and padded arguments, which takes about as
 * long as queueing the task. */
#ifndef GYRE_ENGINE_BIND_DIRECT_H
#define GYRE_ENGINE_BIND_DIRECT_H

#include "engine/core/engine.h"

typedef struct DirectFunction {
    const char *name;
    int length;
    JSClassCall *call;      /* the call hook of a class made for it; gets the caller's context */
    SharedClassId class_id; /* set at first use, so the table must be static and writable */
} DirectFunction;

/* Adds the functions to `object`, as JS_SetPropertyFunctionList() would. Their `argv` is not
 * padded, so they read every argument with optional_argument(). */
bool direct_functions_define(JSContext *ctx, JSValueConst object, DirectFunction *functions,
                             size_t count);

#endif
