#include "observe/trace/values/peek.h"

#include <math.h>
#include <string.h>

#include "engine/bind/classes.h"
#include "engine/bind/values.h"

enum {
    MAX_TEXT_LENGTH = 80,
    /* To slice a string that was built by `+=`, the engine first copies all of it. */
    MAX_SLICED_LENGTH = 10000,
    MAX_PROTOTYPES = 4
};

#define INTRINSIC_CODE(name, code) code ","

bool peeker_init(Peeker *peeker, JSContext *ctx) {
    static const char code[] = "[" INTRINSICS(INTRINSIC_CODE) "]";
    JSValue list = JS_Eval(ctx, code, strlen(code), "gyre:trace", JS_EVAL_TYPE_GLOBAL);
    *peeker = (Peeker){.ctx = ctx};
    if (JS_IsException(list)) return false;
    for (uint32_t i = 0; i < INTRINSIC_COUNT; i++)
        peeker->intrinsics[i] = JS_GetPropertyUint32(ctx, list, i);
    JS_FreeValue(ctx, list);
    peeker->constructor_key = JS_NewAtom(ctx, "constructor");
    peeker->name_key = JS_NewAtom(ctx, "name");
    return true;
}

void peeker_free(Peeker *peeker) {
    for (size_t i = 0; i < INTRINSIC_COUNT; i++)
        JS_FreeValue(peeker->ctx, peeker->intrinsics[i]);
    JS_FreeAtom(peeker->ctx, peeker->constructor_key);
    JS_FreeAtom(peeker->ctx, peeker->name_key);
}

JSValue peek_call(const Peeker *peeker, Intrinsic function, JSValueConst self, int argc,
                  JSValueConst *argv) {
    JSValue result = JS_Call(peeker->ctx, peeker->intrinsics[function], self, argc, argv);
    if (!JS_IsException(result)) return result;
    discard_exception(peeker->ctx);
    return JS_UNDEFINED;
}

static JSValue own_value(JSContext *ctx, JSValueConst object, JSAtom key) {
    if (!JS_IsObject(object) || JS_GetClassID(object) == JS_CLASS_PROXY) return JS_UNDEFINED;
    JSPropertyDescriptor property;
    int found = JS_GetOwnProperty(ctx, &property, object, key);
    if (found < 0) discard_exception(ctx);
    if (found <= 0) return JS_UNDEFINED;
    JS_FreeValue(ctx, property.getter);
    JS_FreeValue(ctx, property.setter);
    return property.value;
}

JSValue peek_own(const Peeker *peeker, JSValueConst object, const char *name) {
    JSAtom key = JS_NewAtom(peeker->ctx, name);
    JSValue value = own_value(peeker->ctx, object, key);
    JS_FreeAtom(peeker->ctx, key);
    return value;
}

void peek_name(const Peeker *peeker, JSValueConst function, Bytes *text) {
    peek_text(peeker, own_value(peeker->ctx, function, peeker->name_key), text);
}

static void append_string(JSContext *ctx, JSValueConst primitive, Bytes *text) {
    const char *string = JS_ToCString(ctx, primitive);
    if (string)
        bytes_append_text(text, string);
    else
        discard_exception(ctx);
    JS_FreeCString(ctx, string);
}

void peek_text(const Peeker *peeker, JSValue string, Bytes *text) {
    JSContext *ctx = peeker->ctx;
    if (!JS_IsString(string)) {
        JS_FreeValue(ctx, string);
        return;
    }
    int64_t length = 0;
    JS_GetLength(ctx, string, &length);
    if (length <= MAX_TEXT_LENGTH) {
        append_string(ctx, string, text);
    } else if (length <= MAX_SLICED_LENGTH) {
        JSValue range[] = {JS_NewInt32(ctx, 0), JS_NewInt32(ctx, MAX_TEXT_LENGTH)};
        peek_text(peeker, peek_call(peeker, STRING_SLICE, string, countof(range), range), text);
        bytes_append_text(text, "…");
    } else {
        bytes_printf(text, "… %d characters", (int)length);
    }
    JS_FreeValue(ctx, string);
}

static void append_quoted(const Peeker *peeker, JSValueConst string, Bytes *text) {
    static const char special[] = "\\'\n\r\t", escaped[] = "\\'nrt";
    Bytes raw = {0};
    peek_text(peeker, JS_DupValue(peeker->ctx, string), &raw);
    bytes_append_text(text, "'");
    for (const char *at = bytes_text(&raw); *at; at++) {
        const char *found = strchr(special, *at);
        if (found) bytes_append_text(text, "\\");
        bytes_append(text, found ? &escaped[found - special] : at, 1);
    }
    bytes_append_text(text, "'");
    bytes_free(&raw);
}

void peek_primitive(const Peeker *peeker, JSValueConst value, Bytes *text) {
    JSContext *ctx = peeker->ctx;
    if (JS_IsString(value)) {
        append_quoted(peeker, value, text);
    } else if (JS_VALUE_GET_TAG(value) == JS_TAG_INT && JS_VALUE_GET_INT(value) >= 0) {
        bytes_append_number(text, (uint64_t)JS_VALUE_GET_INT(value));
    } else if (JS_IsSymbol(value)) {
        JSAtom atom = JS_ValueToAtom(ctx, value);
        bytes_append_text(text, "Symbol(");
        peek_text(peeker, JS_AtomToString(ctx, atom), text);
        bytes_append_text(text, ")");
        JS_FreeAtom(ctx, atom);
    } else if (JS_IsBigInt(value)) {
        peek_text(peeker, JS_ToString(ctx, value), text);
        bytes_append_text(text, "n");
    } else {
        bool is_float = JS_TAG_IS_FLOAT64(JS_VALUE_GET_TAG(value));
        double number = is_float ? JS_VALUE_GET_FLOAT64(value) : 1;
        if (number == 0 && signbit(number)) bytes_append_text(text, "-");
        append_string(ctx, value, text);
    }
}

void peek_class(const Peeker *peeker, JSValueConst object, Bytes *text) {
    JSContext *ctx = peeker->ctx;
    bool is_proxy = JS_GetClassID(object) == JS_CLASS_PROXY;
    if (is_proxy || JS_IsFunction(ctx, object)) {
        bytes_append_text(text, is_proxy ? "Proxy" : "Function");
        return;
    }
    size_t size_before = text->size;
    JSValue prototype = JS_DupValue(ctx, object);
    for (int i = 0; i < MAX_PROTOTYPES && text->size == size_before; i++) {
        if (!JS_IsObject(prototype) || JS_GetClassID(prototype) == JS_CLASS_PROXY) break;
        value_replace(ctx, &prototype, JS_GetPrototype(ctx, prototype));
        JSValue constructor = own_value(ctx, prototype, peeker->constructor_key);
        if (JS_IsProxy(constructor)) /* as many of Node's classes are */
            value_replace(ctx, &constructor, JS_GetProxyTarget(ctx, constructor));
        if (JS_IsException(constructor)) discard_exception(ctx);
        peek_name(peeker, constructor, text);
        JS_FreeValue(ctx, constructor);
    }
    JS_FreeValue(ctx, prototype);
    if (text->size == size_before) bytes_append_text(text, "Object");
}
