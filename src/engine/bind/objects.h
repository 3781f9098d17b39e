/* Properties, arrays and text, a call at a time. Each function that consumes a value also takes
 * JS_EXCEPTION for it and fails, so that calls chain. All fail with an exception pending. */
#ifndef GYRE_ENGINE_BIND_OBJECTS_H
#define GYRE_ENGINE_BIND_OBJECTS_H

#include "engine/bind/values.h"

/* Defines an ordinary property, whatever the prototypes say. Consumes `value`. */
bool object_set(JSContext *ctx, JSValueConst object, const char *name, JSValue value);
/* A property as a string, for JS_FreeCString(). */
const char *object_get_text(JSContext *ctx, JSValueConst object, const char *name);
JSValue object_invoke(JSContext *ctx, JSValueConst object, const char *method, int argc,
                      JSValueConst *argv);

bool array_length(JSContext *ctx, JSValueConst array, uint32_t *length);
/* Consumes `value`. */
bool array_append(JSContext *ctx, JSValueConst array, JSValue value);
/* Consumes `value`. On failure, also an earlier one, `*array` is JS_EXCEPTION. */
void array_put(JSContext *ctx, JSValue *array, uint32_t index, JSValue value);

/* A named C function that keeps one value. */
JSValue function_with_data(JSContext *ctx, JSCFunctionData *function, const char *name, int length,
                           JSValueConst data);
/* The `prototype` of a global constructor. */
JSValue global_prototype(JSContext *ctx, const char *constructor);

/* Appends a value as a string. Consumes `value`. */
bool bytes_append_value(JSContext *ctx, Bytes *bytes, JSValue value);
JSValue string_from_bytes(JSContext *ctx, const Bytes *bytes);

/* JS_ToCStringLen() that gives well-formed UTF-8: a lone surrogate becomes U+FFFD. */
const char *string_to_utf8(JSContext *ctx, JSValueConst string, size_t *size);

/* Data is a string, as such UTF-8, or a typed array, whose bytes are valid until script runs. */
const char *data_borrow(JSContext *ctx, JSValueConst data, size_t *size);
void data_release(JSContext *ctx, JSValueConst data, const char *borrowed);
bool bytes_append_data(JSContext *ctx, Bytes *bytes, JSValueConst data);

/* engine_call() that consumes the results. If one is an exception, that is reported instead. */
void call_with_results(JSContext *ctx, JSValueConst function, JSValueConst self, int count,
                       JSValue *results);

#endif
