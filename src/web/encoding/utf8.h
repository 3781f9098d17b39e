/* A string's text as well-formed UTF-8: lone surrogates become U+FFFD. */
#ifndef GYRE_WEB_ENCODING_UTF8_H
#define GYRE_WEB_ENCODING_UTF8_H

#include "engine/engine.h"

typedef struct Utf8 {
    const char *bytes;
    size_t size;
    bool is_copy; /* else the engine lends the bytes */
} Utf8;

/* False, with an exception pending, on failure. An ASCII string is not copied. */
bool utf8_from_string(JSContext *ctx, Utf8 *text, JSValueConst string);
void utf8_free(JSContext *ctx, Utf8 *text);

#endif
