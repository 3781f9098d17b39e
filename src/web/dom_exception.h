/* DOMException, for C. The class itself is dom_exception.js. */
#ifndef GYRE_WEB_DOM_EXCEPTION_H
#define GYRE_WEB_DOM_EXCEPTION_H

#include "engine/core/engine.h"

JSValue dom_exception_new(JSContext *ctx, const char *name, const char *message);
JSValue throw_dom_exception(JSContext *ctx, const char *name, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
