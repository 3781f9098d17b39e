/* What this QuickJS lacks, or does otherwise than V8. */
#ifndef GYRE_ENGINE_LANGUAGE_H
#define GYRE_ENGINE_LANGUAGE_H

#include "engine/engine.h"

/* Runs for every new context, so it loads no JavaScript. */
bool language_install(JSContext *ctx);

#endif
