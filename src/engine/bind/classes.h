/* The members of the engine's own classes, in ways that scripts cannot divert. */
#ifndef GYRE_ENGINE_BIND_CLASSES_H
#define GYRE_ENGINE_BIND_CLASSES_H

#include <quickjs.h>
#include <stdbool.h>

/* These go by the class's own prototype, whatever the object inherits and whatever has become of
 * the global that names the class. */
JSValue class_member(JSContext *ctx, JSClassID class, const char *name);
JSValue class_get(JSContext *ctx, JSValueConst object, const char *name);
JSValue class_invoke(JSContext *ctx, JSValueConst object, const char *name, int argc,
                     JSValueConst *argv);
/* Calls the class's constructor. */
JSValue class_call(JSContext *ctx, JSClassID class, bool with_new, int argc, JSValueConst *argv);

#endif
