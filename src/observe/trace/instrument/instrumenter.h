/* Runs instrument.js on each source that a traced thread loads. */
#ifndef GYRE_OBSERVE_TRACE_INSTRUMENT_INSTRUMENTER_H
#define GYRE_OBSERVE_TRACE_INSTRUMENT_INSTRUMENTER_H

#include "engine/core/probe.h"

typedef struct Instrumenter Instrumenter;

/* A track's Probe.compile. */
JSValue instrumenter_compile(Probe *probe, const SourceText *source);
/* Its Probe.see_markup: the page around the scripts, for people to read. */
void instrumenter_see_markup(Probe *probe, const char *url, const Bytes *html);
/* Takes NULL. */
void instrumenter_free(Instrumenter *instrumenter);

#endif
