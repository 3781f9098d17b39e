#include "engine/bind/values.h"

#include <unicode/utf8.h>

#include "engine/bind/classes.h"

JSValue object_with(JSContext *ctx, const JSCFunctionListEntry *members, size_t count) {
    JSValue object = JS_NewObject(ctx);
    if (JS_IsException(object) || JS_SetPropertyFunctionList(ctx, object, members, (int)count) >= 0)
        return object;
    JS_FreeValue(ctx, object);
    return JS_EXCEPTION;
}

bool class_define(JSContext *ctx, SharedClassId *id, const JSClassDef *definition,
                  const JSCFunctionListEntry *members, size_t count) {
    JSRuntime *rt = JS_GetRuntime(ctx);
    JSClassID class_id = class_id_assign(rt, id);
    if (!JS_IsRegisteredClass(rt, class_id) && JS_NewClass(rt, class_id, definition) < 0) {
        JS_ThrowOutOfMemory(ctx);
        return false;
    }
    JSValue prototype = object_with(ctx, members, count);
    if (JS_IsException(prototype)) return false;
    JS_SetClassProto(ctx, class_id, prototype);
    return true;
}

JSValue class_constructor(JSContext *ctx, JSClassID id, JSCFunction *construct, const char *name,
                          int length) {
    JSValue constructor = JS_NewCFunction2(ctx, construct, name, length, JS_CFUNC_constructor, 0);
    if (JS_IsException(constructor)) return constructor;
    JSValue prototype = JS_GetClassProto(ctx, id);
    JS_SetConstructor(ctx, constructor, prototype);
    JS_FreeValue(ctx, prototype);
    return constructor;
}

bool object_define_hidden(JSContext *ctx, JSValueConst object, const char *name, JSValue value) {
    int flags = JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE;
    return !JS_IsException(value) &&
           JS_DefinePropertyValueStr(ctx, object, name, value, flags) >= 0;
}

JSAtom symbol_registered(JSContext *ctx, const char *name) {
    JSValue symbol = JS_NewSymbol(ctx, name, true);
    JSAtom key = JS_IsException(symbol) ? JS_ATOM_NULL : JS_ValueToAtom(ctx, symbol);
    JS_FreeValue(ctx, symbol);
    return key;
}

JSValue string_from_utf8(JSContext *ctx, const void *bytes, size_t size) {
    const uint8_t *text = bytes;
    Bytes repaired = {0};
    size_t copied = 0;
    for (size_t at = 0; at < size;) {
        size_t start = at;
        UChar32 character;
        U8_NEXT(text, at, size, character);
        if (character >= 0) continue;
        bytes_append(&repaired, text + copied, start - copied);
        bytes_append_text(&repaired, u8"\uFFFD");
        copied = at;
    }
    if (copied == 0) return JS_NewStringLen(ctx, size ? bytes : "", size);

    bytes_append(&repaired, text + copied, size - copied);
    JSValue string = repaired.failed ? JS_ThrowOutOfMemory(ctx)
                                     : JS_NewStringLen(ctx, repaired.data, repaired.size);
    bytes_free(&repaired);
    return string;
}

uint8_t *typed_array_bytes(JSContext *ctx, JSValueConst array, size_t *size) {
    size_t offset, buffer_size;
    JSValue buffer = JS_GetTypedArrayBuffer(ctx, array, &offset, size, NULL);
    if (JS_IsException(buffer)) return NULL;
    uint8_t *bytes = JS_GetArrayBuffer(ctx, &buffer_size, buffer);
    JS_FreeValue(ctx, buffer);
    return bytes ? bytes + offset : NULL;
}

JSValue uint8_array_copy(JSContext *ctx, const void *bytes, size_t size) {
    return JS_NewUint8ArrayCopy(ctx, bytes, size);
}

JSValue throw_error(JSContext *ctx, const char *code, const char *format, ...) {
    Bytes text = {0};
    va_list arguments;
    va_start(arguments, format);
    bytes_vprintf(&text, format, arguments);
    va_end(arguments);
    JSValue message =
        text.failed ? JS_ThrowOutOfMemory(ctx) : string_from_utf8(ctx, text.data, text.size);
    bytes_free(&text);

    /* Unlike JS_NewError(), the constructor records a stack. */
    JSValue error =
        JS_IsException(message) ? message : class_call(ctx, JS_CLASS_ERROR, true, 1, &message);
    JS_FreeValue(ctx, message);
    if (JS_IsException(error)) return error;
    if (code) JS_SetPropertyStr(ctx, error, "code", JS_NewString(ctx, code));
    return JS_Throw(ctx, error);
}

void discard_exception(JSContext *ctx) {
    JS_FreeValue(ctx, JS_GetException(ctx));
}
