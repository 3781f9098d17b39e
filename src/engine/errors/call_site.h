/* A frame as V8 shows it: as a line of a stack, or as an object for Error.prepareStackTrace. */
#ifndef GYRE_ENGINE_ERRORS_CALL_SITE_H
#define GYRE_ENGINE_ERRORS_CALL_SITE_H

#include "engine/core/engine.h"

/* A frame that is kept holds its function, and through that its file name, and its receiver. */
void frame_keep(JSContext *ctx, const JSFrame *frame);
void frame_release(JSRuntime *rt, const JSFrame *frame);
void frame_mark(JSRuntime *rt, const JSFrame *frame, JS_MarkFunc *mark);

/* These three run no script. The first appends a place, as in "/app/queue.js:3:9". */
void place_print(JSContext *ctx, Bytes *text, JSAtom file, JSPlace place);
/* A whole frame, as in "async Queue.take (/app/queue.js:3:9)". `caller` may be NULL. */
void frame_print(JSContext *ctx, Bytes *text, const JSFrame *frame, const JSFrame *caller);
/* The file name of the code that this frame gives to eval(). */
void frame_print_eval_origin(JSContext *ctx, Bytes *text, const JSFrame *frame);

JSValue call_site_new(JSContext *ctx, const JSFrame *frame);

#endif
