/* What this QuickJS lacks, or does otherwise than V8. */
#ifndef GYRE_ENGINE_CORE_LANGUAGE_H
#define GYRE_ENGINE_CORE_LANGUAGE_H

#include "engine/core/engine.h"

/* Runs for every new context, so it loads no JavaScript. */
bool language_install(JSContext *ctx);

/* Gives an error that the engine itself threw the `stack` that V8 would. Harmless on any other
 * value, and leaves no exception. */
void error_complete_stack(JSContext *ctx, JSValueConst error);

#endif
