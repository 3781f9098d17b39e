/* What JS_GetClassID() gives for the engine's own classes. QuickJS keeps these numbers private, and
 * has no other test of an object's brand that scripts cannot fool. */
#ifndef GYRE_ENGINE_BIND_CLASSES_H
#define GYRE_ENGINE_BIND_CLASSES_H

#include <quickjs.h>
#include <stdbool.h>

enum {
    CLASS_OBJECT = 1,
    CLASS_ARRAY = 2,
    CLASS_ERROR = 3,
    CLASS_NUMBER = 4,
    CLASS_STRING = 5,
    CLASS_BOOLEAN = 6,
    CLASS_SYMBOL = 7,
    CLASS_DATE = 10,
    CLASS_FUNCTION = 13,
    CLASS_REGEXP = 18,
    CLASS_ARRAY_BUFFER = 19,
    CLASS_SHARED_ARRAY_BUFFER = 20,
    CLASS_FIRST_TYPED_ARRAY = 21, /* they follow in the order of JSTypedArrayEnum */
    CLASS_DATA_VIEW = 33,
    CLASS_BIG_INT = 34,
    CLASS_MAP = 35,
    CLASS_SET = 36,
    CLASS_WEAK_SET = 38,
    CLASS_GENERATOR = 48,
    CLASS_PROXY = 50,
    CLASS_ASYNC_GENERATOR = 59
};

/* Mirrors the engine's own struct. The tests of util.inspect fail if a release changes it. */
typedef struct ProxyParts {
    JSValue target, handler;
    uint8_t is_function, is_revoked;
} ProxyParts;

/* NULL unless the value is a proxy. */
static inline const ProxyParts *proxy_parts(JSValueConst value) {
    return JS_GetOpaque(value, CLASS_PROXY);
}

/* These go by the class's own prototype, whatever the object inherits and whatever has become of
 * the global that names the class. */
JSValue class_member(JSContext *ctx, JSClassID class, const char *name);
JSValue class_get(JSContext *ctx, JSValueConst object, const char *name);
JSValue class_invoke(JSContext *ctx, JSValueConst object, const char *name, int argc,
                     JSValueConst *argv);
/* Calls the class's constructor. */
JSValue class_call(JSContext *ctx, JSClassID class, bool with_new, int argc, JSValueConst *argv);

#endif
