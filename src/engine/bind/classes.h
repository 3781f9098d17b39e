/* The members of the engine's own classes, such as Map, reached without the global names that
 * scripts can replace. */
#ifndef GYRE_ENGINE_BIND_CLASSES_H
#define GYRE_ENGINE_BIND_CLASSES_H

#include <quickjs.h>
#include <stdbool.h>

/* These look `name` up on the class's original prototype, even if the object has been given another
 * one. */
JSValue class_member(JSContext *ctx, JSClassID class, const char *name);
JSValue class_get(JSContext *ctx, JSValueConst object, const char *name);
JSValue class_invoke(JSContext *ctx, JSValueConst object, const char *name, int argc,
                     JSValueConst *argv);
/* Calls the class's constructor. */
JSValue class_call(JSContext *ctx, JSClassID class, bool with_new, int argc, JSValueConst *argv);

#endif
