#include "engine/bind/objects.h"

#include <string.h>

bool object_set(JSContext *ctx, JSValueConst object, const char *name, JSValue value) {
    if (JS_IsException(object) || JS_IsException(value)) {
        JS_FreeValue(ctx, value);
        return false;
    }
    return JS_DefinePropertyValueStr(ctx, object, name, value, JS_PROP_C_W_E | JS_PROP_THROW) >= 0;
}

const char *object_get_text(JSContext *ctx, JSValueConst object, const char *name) {
    JSValue value = JS_GetPropertyStr(ctx, object, name);
    const char *text = JS_IsException(value) ? NULL : JS_ToCString(ctx, value);
    JS_FreeValue(ctx, value);
    return text;
}

JSValue object_invoke(JSContext *ctx, JSValueConst object, const char *method, int argc,
                      JSValueConst *argv) {
    JSValue function = JS_GetPropertyStr(ctx, object, method);
    if (JS_IsException(function)) return function;
    JSValue result = JS_Call(ctx, function, object, argc, argv);
    JS_FreeValue(ctx, function);
    return result;
}

bool array_length(JSContext *ctx, JSValueConst array, uint32_t *length) {
    int64_t whole;
    if (JS_GetLength(ctx, array, &whole)) return false;
    *length = (uint32_t)whole;
    return true;
}

bool array_append(JSContext *ctx, JSValueConst array, JSValue value) {
    uint32_t length;
    if (JS_IsException(value) || !array_length(ctx, array, &length)) {
        JS_FreeValue(ctx, value);
        return false;
    }
    return JS_DefinePropertyValueUint32(ctx, array, length, value, JS_PROP_C_W_E) >= 0;
}

void array_put(JSContext *ctx, JSValue *array, uint32_t index, JSValue value) {
    if (JS_IsException(*array))
        JS_FreeValue(ctx, value);
    else if (JS_IsException(value) ||
             JS_DefinePropertyValueUint32(ctx, *array, index, value, JS_PROP_C_W_E) < 0)
        value_replace(ctx, array, JS_EXCEPTION);
}

JSValue function_with_data(JSContext *ctx, JSCFunctionData *function, const char *name, int length,
                           JSValueConst data) {
    JSValue result = JS_NewCFunctionData(ctx, function, length, 0, 1, &data);
    JSValue text = JS_IsException(result) ? JS_EXCEPTION : JS_NewString(ctx, name);
    if (JS_IsException(text) ||
        JS_DefinePropertyValueStr(ctx, result, "name", text, JS_PROP_CONFIGURABLE) < 0)
        value_replace(ctx, &result, JS_EXCEPTION);
    return result;
}

JSValue global_prototype(JSContext *ctx, const char *constructor) {
    JSValue value = JS_GetGlobalObject(ctx);
    value_replace(ctx, &value, JS_GetPropertyStr(ctx, value, constructor));
    value_replace(ctx, &value, JS_GetPropertyStr(ctx, value, "prototype"));
    return value;
}

bool bytes_append_value(JSContext *ctx, Bytes *bytes, JSValue value) {
    size_t size;
    const char *text = JS_IsException(value) ? NULL : JS_ToCStringLen(ctx, &size, value);
    JS_FreeValue(ctx, value);
    if (!text) return false;
    bytes_append(bytes, text, size);
    JS_FreeCString(ctx, text);
    if (bytes->failed) JS_ThrowOutOfMemory(ctx);
    return !bytes->failed;
}

JSValue string_from_bytes(JSContext *ctx, const Bytes *bytes) {
    if (bytes->failed) return JS_ThrowOutOfMemory(ctx);
    return JS_NewStringLen(ctx, bytes_text(bytes), bytes->size);
}

/* The engine encodes a lone surrogate like any other character, as ED A0 80 to ED BF BF. Replacing
 * it in place is safe: the engine returns a string's own memory only if it is ASCII, and else a
 * copy. */
const char *string_to_utf8(JSContext *ctx, JSValueConst string, size_t *size) {
    static const char replacement[] = {'\xEF', '\xBF', '\xBD'};
    char *text = (char *)JS_ToCStringLen(ctx, size, string);
    for (char *lead = text; lead && (lead = memchr(lead, 0xED, *size - (size_t)(lead - text)));
         lead++)
        if ((uint8_t)lead[1] >= 0xA0) memcpy(lead, replacement, sizeof replacement);
    return text;
}

const char *data_borrow(JSContext *ctx, JSValueConst data, size_t *size) {
    return JS_IsString(data) ? string_to_utf8(ctx, data, size)
                             : (const char *)typed_array_bytes(ctx, data, size);
}

void data_release(JSContext *ctx, JSValueConst data, const char *borrowed) {
    if (JS_IsString(data)) JS_FreeCString(ctx, borrowed);
}

bool bytes_append_data(JSContext *ctx, Bytes *bytes, JSValueConst data) {
    size_t size;
    const char *borrowed = data_borrow(ctx, data, &size);
    if (!borrowed) return false;
    bytes_append(bytes, borrowed, size);
    data_release(ctx, data, borrowed);
    if (bytes->failed) JS_ThrowOutOfMemory(ctx);
    return !bytes->failed;
}

void call_with_results(JSContext *ctx, JSValueConst function, JSValueConst self, int count,
                       JSValue *results) {
    bool complete = true;
    for (int i = 0; i < count; i++)
        complete &= !JS_IsException(results[i]);
    if (complete)
        engine_call(engine_of(ctx), function, self, count, results);
    else
        engine_report_exception(engine_of(ctx));
    for (int i = 0; i < count; i++)
        JS_FreeValue(ctx, results[i]);
}
