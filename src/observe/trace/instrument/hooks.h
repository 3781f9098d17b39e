/* The functions that instrumented code calls: see instrument.js. */
#ifndef GYRE_OBSERVE_TRACE_INSTRUMENT_HOOKS_H
#define GYRE_OBSERVE_TRACE_INSTRUMENT_HOOKS_H

#include "observe/trace/track.h"

/* Declares `__gyre` in the track's context, once. False when out of memory. */
bool hooks_install(Track *track);

#endif
