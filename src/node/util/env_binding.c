#include <string.h>

#include "base/env_text.h"
#include "engine/bind/objects.h"

static JSValue parse(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *text = JS_ToCString(ctx, argv[0]);
    if (!text) return JS_EXCEPTION;
    Bytes variables = {0};
    env_text_parse(text, &variables);
    JS_FreeCString(ctx, text);

    JSValue object = variables.failed ? JS_ThrowOutOfMemory(ctx) : JS_NewObject(ctx);
    for (size_t at = 0; at < variables.size && !JS_IsException(object);) {
        const char *name = variables.data + at, *value = name + strlen(name) + 1;
        if (!object_set(ctx, object, name, JS_NewString(ctx, value)))
            value_replace(ctx, &object, JS_EXCEPTION);
        at += strlen(name) + strlen(value) + 2;
    }
    bytes_free(&variables);
    return object;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("parse", 1, parse),
};

JSValue env_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
