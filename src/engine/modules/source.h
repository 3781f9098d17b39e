/* From a user's text to compiled code. Every script and module of either host passes here. */
#ifndef GYRE_ENGINE_MODULES_SOURCE_H
#define GYRE_ENGINE_MODULES_SOURCE_H

#include "engine/core/engine.h"

typedef enum SourceKind {
    SOURCE_SCRIPT,
    SOURCE_MODULE,
    SOURCE_COMMONJS /* evaluates to a function of (exports, require, module, __filename, __dirname)
                     */
} SourceKind;

/* The head of the function whose body a text is, where that is not CommonJS's. */
typedef struct Wrapper {
    const char *name; /* of the function, in traces */
    const char *head; /* "function (a) {", on one line. What it opens is closed after the body. */
} Wrapper;

typedef struct SourceText {
    const char *name; /* a path or a URL, as stack traces show it */
    const char *text; /* UTF-8 */
    size_t size;
    SourceKind kind;
    int line_offset;        /* the lines above it in its file, for a script within a page */
    int column_offset;      /* the columns before its first line */
    const Wrapper *wrapper; /* usually NULL; only with SOURCE_COMMONJS */
    struct SourceMap *map;  /* only source_keep() sets it; usually NULL */
} SourceText;

/* Compiles without running, for engine_evaluate() or JS_EvalFunction(). A module's imports are
 * left open. */
JSValue source_compile(JSContext *ctx, const SourceText *source);

/* A copy that lasts until the same place is compiled again, with a shebang made a comment, and
 * with the source map that it names. Its `wrapper` is not copied. */
const SourceText *source_keep(JSContext *ctx, const SourceText *source);
/* The text that was last compiled under this name and holds this line; NULL if there is none. */
const SourceText *source_find(JSContext *ctx, const char *name, size_t name_size, int line);

/* For bindings: fills `source` from (name, text, lineOffset). Free it whatever the result. */
bool source_from_arguments(JSContext *ctx, SourceText *source, JSValueConst *argv);
void source_free_arguments(JSContext *ctx, SourceText *source);
/* Compiles (name, text, lineOffset, columnOffset, importer). An importer is a function that answers
 * the code's import() in place of the host; see modules.h. */
JSValue source_compile_arguments(JSContext *ctx, SourceText source, JSValueConst *argv);

/* Reads a file of source text into the empty `text`, without its byte order mark. False, with an
 * error pending that names the file and the cause, if it cannot be read or is UTF-16. */
bool source_read(JSContext *ctx, const char *path, Bytes *text);
/* The same treatment for bytes that came another way. */
bool source_decode(JSContext *ctx, const char *name, Bytes *text);
/* Whether the extension of this path is that of TypeScript or JSX; see src/agent/typescript. */
bool source_needs_transform(const char *path);

#endif
