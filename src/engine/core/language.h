/* What each context gets beyond the engine's own objects. */
#ifndef GYRE_ENGINE_CORE_LANGUAGE_H
#define GYRE_ENGINE_CORE_LANGUAGE_H

#include "engine/core/engine.h"

/* Runs for every new context, so it loads no JavaScript. */
bool language_install(JSContext *ctx);

#endif
