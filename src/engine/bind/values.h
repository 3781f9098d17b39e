/* Small conveniences over the QuickJS API. Those that fail leave an exception pending. */
#ifndef GYRE_ENGINE_BIND_VALUES_H
#define GYRE_ENGINE_BIND_VALUES_H

#include "engine/core/engine.h"

/* A new object with these members: the usual body of a binding. */
JSValue object_with(JSContext *ctx, const JSCFunctionListEntry *members, size_t count);

/* Registers a class with this runtime, and gives it a prototype with these members. `id` is a
 * static variable. */
bool class_define(JSContext *ctx, SharedClassId *id, const JSClassDef *definition,
                  const JSCFunctionListEntry *members, size_t count);
/* A constructor for a defined class, linked both ways with its prototype. */
JSValue class_constructor(JSContext *ctx, JSClassID id, JSCFunction *construct, const char *name,
                          int length);

/* Sets a writable, configurable property that is not enumerable. Consumes `value`. */
bool object_define_hidden(JSContext *ctx, JSValueConst object, const char *name, JSValue value);

/* The key Symbol.for(name), for the caller to free; JS_ATOM_NULL on failure. */
JSAtom symbol_registered(JSContext *ctx, const char *name);

/* An argument that may be missing: `argv` is padded only up to the declared length. */
static inline JSValueConst optional_argument(int argc, JSValueConst *argv, int index) {
    return index < argc ? argv[index] : JS_UNDEFINED;
}

/* Stores `value`, which it consumes, and then frees what was there. */
static inline void value_replace(JSContext *ctx, JSValue *slot, JSValue value) {
    JSValue old = *slot;
    *slot = value;
    JS_FreeValue(ctx, old);
}

/* Decodes UTF-8 as browsers and Node do: bad bytes become U+FFFD. Use it for bytes from outside;
 * JS_NewStringLen() swallows the character after a bad byte. */
JSValue string_from_utf8(JSContext *ctx, const void *bytes, size_t size);

/* The bytes that a typed array shows, valid until script runs. NULL on failure. */
uint8_t *typed_array_bytes(JSContext *ctx, JSValueConst array, size_t *size);
JSValue uint8_array_copy(JSContext *ctx, const void *bytes, size_t size);

/* Throws a plain Error, with a `code` property unless that is NULL. */
JSValue throw_error(JSContext *ctx, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);
void discard_exception(JSContext *ctx);

#endif
