/* Helpers for properties, arrays and text. A function that consumes a value fails if it is given
 * JS_EXCEPTION, so the result of one call can be passed to the next unchecked. All fail with an
 * exception pending. */
#ifndef GYRE_ENGINE_BIND_OBJECTS_H
#define GYRE_ENGINE_BIND_OBJECTS_H

#include "engine/bind/values.h"

/* Defines an ordinary property, without calling a setter of any prototype. Consumes `value`. */
bool object_set(JSContext *ctx, JSValueConst object, const char *name, JSValue value);
/* A property as a string, for JS_FreeCString(). */
const char *object_get_text(JSContext *ctx, JSValueConst object, const char *name);
JSValue object_invoke(JSContext *ctx, JSValueConst object, const char *method, int argc,
                      JSValueConst *argv);

bool array_length(JSContext *ctx, JSValueConst array, uint32_t *length);
/* Consumes `value`. */
bool array_append(JSContext *ctx, JSValueConst array, JSValue value);
/* Consumes `value`. A failure turns `*array` into JS_EXCEPTION, and later calls leave it so. One
 * check after a loop is enough. */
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

/* `data` is a string or a typed array. A string gives its well-formed UTF-8. A typed array gives
 * its own bytes, which are valid until script runs. */
const char *data_borrow(JSContext *ctx, JSValueConst data, size_t *size);
void data_release(JSContext *ctx, JSValueConst data, const char *borrowed);
bool bytes_append_data(JSContext *ctx, Bytes *bytes, JSValueConst data);

/* Like engine_call(), but consumes the arguments in `results`. If one of them is an exception, that
 * is reported and the function is not called. */
void call_with_results(JSContext *ctx, JSValueConst function, JSValueConst self, int count,
                       JSValue *results);

#endif
