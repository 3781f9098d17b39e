#include "api/value.h"

#include <stdlib.h>
#include <string.h>

#include "api/handles.h"
#include "engine/bind/classes.h"
#include "engine/bind/values.h"

static const char no_data[] = "";

static gyre_value borrow_text(gyre_type type, const char *text) {
    return text ? (gyre_value){type, .data = text, .size = strlen(text)} : (gyre_value){0};
}

gyre_value gyre_number(double number) {
    return (gyre_value){GYRE_TYPE_NUMBER, number};
}

gyre_value gyre_string(const char *text) {
    return borrow_text(GYRE_TYPE_STRING, text);
}

gyre_value gyre_json(const char *json) {
    return borrow_text(GYRE_TYPE_JSON, json);
}

gyre_value gyre_failure(const char *message) {
    return borrow_text(GYRE_TYPE_ERROR, message);
}

bool value_copy(gyre_value *copy, gyre_value value) {
    *copy = (gyre_value){value.type, value.number, no_data};
    if (value.type < GYRE_TYPE_STRING || !value.data || !value.size) return true;
    char *data = value.size < SIZE_MAX ? malloc(value.size + 1) : NULL;
    if (!data) {
        value_release(copy);
        return false;
    }
    *(char *)mempcpy(data, value.data, value.size) = '\0';
    copy->data = data;
    copy->size = value.size;
    return true;
}

void value_release(gyre_value *value) {
    if (value->size) free((char *)value->data);
    *value = VALUE_UNDEFINED;
}

static bool keep_data(JSContext *ctx, gyre_value *value, gyre_type type, const void *data,
                      size_t size) {
    if (!data) return false;
    if (value_copy(value, (gyre_value){type, .data = data, .size = size})) return true;
    JS_ThrowOutOfMemory(ctx);
    return false;
}

/* Consumes `string`. It may be undefined, as JSON.stringify() gives for a value with no JSON
 * form. */
static bool keep_text(JSContext *ctx, gyre_value *value, gyre_type type, JSValue string) {
    if (JS_IsException(string) || JS_IsUndefined(string)) return JS_IsUndefined(string);
    size_t size = 0;
    const char *text = JS_ToCStringLen(ctx, &size, string);
    bool kept = keep_data(ctx, value, type, text, size);
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, string);
    return kept;
}

OUT_OF_LINE static bool keep_by_type(JSContext *ctx, gyre_value *value, JSValueConst source) {
    if (JS_IsString(source))
        return keep_text(ctx, value, GYRE_TYPE_STRING, JS_DupValue(ctx, source));
    if (JS_IsError(source))
        return keep_text(ctx, value, GYRE_TYPE_ERROR, JS_GetPropertyStr(ctx, source, "message"));

    JSClassID class = JS_GetClassID(source);
    bool has_bytes = class >= JS_CLASS_ARRAY_BUFFER && class < JS_CLASS_DATAVIEW;
    if (!has_bytes && JS_IsObject(source) && runtime_of(ctx)->handles)
        return handle_lend(runtime_of(ctx), value, source);
    if (!has_bytes)
        return keep_text(ctx, value, GYRE_TYPE_JSON,
                         JS_JSONStringify(ctx, source, JS_UNDEFINED, JS_UNDEFINED));
    size_t size = 0;
    const uint8_t *bytes = class < JS_CLASS_UINT8C_ARRAY ? JS_GetArrayBuffer(ctx, &size, source)
                                                         : typed_array_bytes(ctx, source, &size);
    return keep_data(ctx, value, GYRE_TYPE_BYTES, bytes, size);
}

bool value_from_script(JSContext *ctx, gyre_value *value, JSValueConst source) {
    *value = VALUE_UNDEFINED;
    if (JS_IsUndefined(source)) return true;
    if (!JS_IsBool(source) && !JS_IsNumber(source)) return keep_by_type(ctx, value, source);
    value->type = JS_IsBool(source) ? GYRE_TYPE_BOOLEAN : GYRE_TYPE_NUMBER;
    value->number = JS_TAG_IS_FLOAT64(JS_VALUE_GET_TAG(source)) ? JS_VALUE_GET_FLOAT64(source)
                                                                : JS_VALUE_GET_INT(source);
    return true;
}

/* The parser wants a NUL after the text, which the embedder need not have put there. */
static JSValue parse_json(JSContext *ctx, gyre_value value) {
    gyre_value copy;
    if (!value_copy(&copy, value)) return JS_ThrowOutOfMemory(ctx);
    JSValue parsed = JS_ParseJSON(ctx, copy.data, copy.size, "[JSON from C]");
    value_release(&copy);
    return parsed;
}

static JSValue error_with_message(JSContext *ctx, gyre_value value) {
    JSValue message = string_from_utf8(ctx, value.data, value.size);
    if (JS_IsException(message)) return message;
    JSValue error = class_call(ctx, JS_CLASS_ERROR, true, 1, &message);
    JS_FreeValue(ctx, message);
    return error;
}

static JSValue object_of_handle(JSContext *ctx, gyre_value value) {
    const ObjectHandle *handle = handle_find(runtime_of(ctx), &value);
    return handle ? JS_DupValue(ctx, handle->object) : JS_ThrowTypeError(ctx, STALE_HANDLE);
}

OUT_OF_LINE static JSValue convert_by_type(JSContext *ctx, gyre_value value) {
    if (!value.data) value = (gyre_value){value.type, value.number, no_data};
    switch (value.type) {
    case GYRE_TYPE_UNDEFINED:
        return JS_UNDEFINED;
    case GYRE_TYPE_BOOLEAN:
        return JS_NewBool(ctx, value.number != 0);
    case GYRE_TYPE_NUMBER:
        return JS_NewFloat64(ctx, value.number);
    case GYRE_TYPE_STRING:
        return string_from_utf8(ctx, value.data, value.size);
    case GYRE_TYPE_BYTES:
        return uint8_array_copy(ctx, value.data, value.size);
    case GYRE_TYPE_ERROR:
        return error_with_message(ctx, value);
    case GYRE_TYPE_JSON:
        return parse_json(ctx, value);
    case GYRE_TYPE_OBJECT:
    case GYRE_TYPE_FUNCTION:
        return object_of_handle(ctx, value);
    }
    return JS_ThrowTypeError(ctx, "a gyre_value has the unknown type %d", (int)value.type);
}

/* Numbers are what a frame's many calls pass, so their way is kept short. */
JSValue value_to_script(JSContext *ctx, const gyre_value *value) {
    return value->type == GYRE_TYPE_NUMBER ? JS_NewFloat64(ctx, value->number)
                                           : convert_by_type(ctx, *value);
}
