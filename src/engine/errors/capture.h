/* The frames that an error records when it is made. They become text only when `stack` is read. */
#ifndef GYRE_ENGINE_ERRORS_CAPTURE_H
#define GYRE_ENGINE_ERRORS_CAPTURE_H

#include "engine/core/engine.h"

/* A place in a file of the program. It holds the atom, which is JS_ATOM_NULL if there is none. */
typedef struct Site {
    JSAtom file;
    JSPlace place;
} Site;

void site_set(JSContext *ctx, Site *site, JSAtom file, JSPlace place);

typedef struct Capture {
    Bytes frames;              /* of JSFrame, innermost first */
    JSValue stack;             /* JS_UNINITIALIZED until it is read or set */
    JSValue error_constructor; /* of the context, which may have a prepareStackTrace */
    Site made, thrown;
    bool is_about_source; /* `made` is in a text that could not be compiled or linked */
} Capture;

typedef struct CaptureOptions {
    size_t limit;
    /* As in Error.captureStackTrace(): the innermost call of this function, and the frames above
     * it, are left out. If it is not on the stack, all are. It is undefined for an error that the
     * engine or gyre throws, whose stack also shows where in gyre it arose. */
    JSValueConst above;
} CaptureOptions;

/* An object that holds the Capture of this moment. It runs no script. */
JSValue capture_new(JSContext *ctx, CaptureOptions options);
/* NULL if it is no such object. */
Capture *capture_of(JSValueConst holder);
/* Lets go of the frames. Consumes `stack`. */
void capture_set_stack(JSContext *ctx, Capture *capture, JSValue stack);

static inline const JSFrame *capture_frames(const Capture *capture, size_t *count) {
    *count = capture->frames.size / sizeof(JSFrame);
    return (const JSFrame *)capture->frames.data;
}

#endif
