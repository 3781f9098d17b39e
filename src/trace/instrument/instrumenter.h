/* Runs instrument.js on each source that a traced thread loads. */
#ifndef GYRE_TRACE_INSTRUMENT_INSTRUMENTER_H
#define GYRE_TRACE_INSTRUMENT_INSTRUMENTER_H

#include "engine/probe.h"

typedef struct Instrumenter Instrumenter;

/* A track's Probe.instrument. */
bool instrumenter_offer(Probe *probe, const SourceText *source, Bytes *instrumented);
/* Takes NULL. */
void instrumenter_free(Instrumenter *instrumenter);

#endif
