/* Where this QuickJS differs from V8. Each repair has a file of its own, to be deleted when the
 * engine no longer needs it. All return false with an exception pending. */
#ifndef GYRE_ENGINE_REPAIRS_REPAIRS_H
#define GYRE_ENGINE_REPAIRS_REPAIRS_H

#include "engine/core/language.h"
#include "engine/modules/source.h"

/* Those that every context gets. */
bool error_constructors_repair(JSContext *ctx, JSValueConst global);
bool stack_overflow_repair(JSContext *ctx, JSValueConst global);

/* Those that cost something, and so wait for a source that needs them. May rewrite `body`, which is
 * the source's text as it will be compiled. */
bool repairs_apply(JSContext *ctx, const SourceText *source, Bytes *body);
/* Appends a stretch of rewritten text as it was before. */
void rewrites_undo(Bytes *original, const char *text, const char *end);
/* From now on, functions show their text as it was before any rewrite. */
bool to_string_repair(JSContext *ctx);

/* Takes `stackTraceLimit` and `prepareStackTrace` from this constructor, if it is the first. */
bool error_stack_init(JSContext *ctx, JSValueConst error_constructor);
/* Defines `target.stack` from one of the engine's backtraces, without the frames from the
 * innermost one up to a call of the function `above`. That may be undefined. */
bool error_stack_define(JSContext *ctx, JSValueConst target, const char *backtrace,
                        JSValueConst above);

#endif
