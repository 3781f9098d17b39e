/* The short way for a callback to keep its async scope: see scope.h. */
#ifndef GYRE_NODE_ASYNC_BIND_H
#define GYRE_NODE_ASYNC_BIND_H

#include <quickjs.h>

/* In place of JS_DupValue() on a callback that a later task calls once. The result calls it within
 * a new scope, whose `type` is Node's name for the request, such as "FSREQCALLBACK". May run hooks,
 * and be JS_EXCEPTION. */
JSValue async_bind(JSContext *ctx, JSValueConst callback, const char *type);

#endif
