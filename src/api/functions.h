/* From script into C: the embedder's functions, and their answers. */
#ifndef GYRE_API_FUNCTIONS_H
#define GYRE_API_FUNCTIONS_H

#include "api/runtime.h"

/* Calls the function, and returns or throws its answer. */
JSValue function_call(JSContext *ctx, const Definition *definition, int argc, JSValueConst *argv);
/* Calls it, and returns a promise of its answer. */
JSValue function_call_async(JSContext *ctx, const Definition *definition, int argc,
                            JSValueConst *argv);

/* defining.c: gives `owner` a function of that name. `call` gets a copy of the definition from
 * definition_of(). False, with an exception pending, on failure. */
bool function_define(JSContext *ctx, JSValueConst owner, const char *name, JSCFunctionData *call,
                     const Definition *definition);
const Definition *definition_of(JSContext *ctx, JSValueConst *data);

#endif
