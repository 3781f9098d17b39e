/* Runs instrument.js on each source that a traced thread loads. */
#ifndef GYRE_OBSERVE_TRACE_INSTRUMENT_INSTRUMENTER_H
#define GYRE_OBSERVE_TRACE_INSTRUMENT_INSTRUMENTER_H

#include "engine/core/engine_hooks.h"

typedef struct Instrumenter Instrumenter;

/* A track's EngineHooks.compile. */
JSValue instrumenter_compile(EngineHooks *hooks, const SourceText *source);
/* Its EngineHooks.see_markup: the page around the scripts, for people to read. */
void instrumenter_see_markup(EngineHooks *hooks, const char *url, const Bytes *html);
/* Takes NULL. */
void instrumenter_free(Instrumenter *instrumenter);

#endif
