/* Where in the program a value was thrown, for the report of an uncaught one. */
#ifndef GYRE_ENGINE_ERRORS_THROW_SITE_H
#define GYRE_ENGINE_ERRORS_THROW_SITE_H

#include "engine/errors/capture.h"

/* The engine calls this at a `throw` statement. */
void throw_site_note(JSContext *ctx, JSValueConst value);
/* Makes throw_site_find() give the place where the error was made. That is the place that V8
 * reports for an unhandled rejection. */
void throw_site_forget(JSContext *ctx, JSValueConst value);
/* The program's last `throw` of this value, or else where it was made. NULL if neither is known.
 * Valid until script runs. */
const Site *throw_site_find(JSContext *ctx, JSValueConst value);

#endif
