#ifndef GYRE_NODE_VM_TIMEOUT_H
#define GYRE_NODE_VM_TIMEOUT_H

#include "engine/core/engine.h"

/* JS_EvalFunction(), which consumes `script`. After that many milliseconds of the loop's clock, the
 * script is ended in a way that it cannot catch, and the caller gets an error that it can. */
JSValue evaluate_with_timeout(JSContext *ctx, JSValue script, uint32_t milliseconds);

#endif
