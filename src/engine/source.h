/* From a user's text to compiled code. Every script and module of either host passes here. */
#ifndef GYRE_ENGINE_SOURCE_H
#define GYRE_ENGINE_SOURCE_H

#include "engine/engine.h"

typedef enum SourceKind {
    SOURCE_SCRIPT,
    SOURCE_MODULE,
    SOURCE_COMMONJS /* evaluates to a function of (exports, require, module, __filename, __dirname) */
} SourceKind;

typedef struct SourceText {
    const char *name; /* a path or a URL, as stack traces show it */
    const char *text; /* UTF-8 */
    size_t size;
    SourceKind kind;
    int line_offset; /* the lines above it in its file, for a script within a page */
} SourceText;

/* Compiles without running, for engine_evaluate() or JS_EvalFunction(). */
JSValue source_compile(JSContext *ctx, const SourceText *source);

/* Reads a file of source text into the empty `text`, without its byte order mark. False, with an
 * error pending that names the file and the cause, if it cannot be read or is UTF-16. */
bool source_read(JSContext *ctx, const char *path, Bytes *text);
/* The same treatment for bytes that came another way. */
bool source_decode(JSContext *ctx, const char *name, Bytes *text);

#endif
