/* `error.stack` as on V8: the frames are taken when the error is made, and become text when the
 * property is first read. */
#ifndef GYRE_ENGINE_ERRORS_ERROR_STACK_H
#define GYRE_ENGINE_ERRORS_ERROR_STACK_H

#include "engine/errors/capture.h"

/* For each new context. */
bool error_stack_install(JSContext *ctx);

/* What an error, or an object that was given to Error.captureStackTrace(), keeps. NULL for any
 * other value. Valid until script runs. */
Capture *error_capture(JSContext *ctx, JSValueConst value);
/* Notes that the error is about a place in a text that could not be compiled or linked. */
void error_set_place_in_source(JSContext *ctx, JSValueConst error, const char *file, JSPlace place);

#endif
