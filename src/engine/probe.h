/* How a tracer sees what the loop's observer cannot: the inside of the engine. */
#ifndef GYRE_ENGINE_PROBE_H
#define GYRE_ENGINE_PROBE_H

#include "engine/source.h"

struct Probe {
    /* Offered every source before it is compiled. Appends an instrumented text, with the same line
     * numbers, and returns true; or returns false to leave the source as it is. */
    bool (*instrument)(Probe *probe, const SourceText *source, Bytes *instrumented);
    /* gyre itself is about to queue a job, for this (static) reason. */
    void (*before_enqueue)(Probe *probe, const char *label);
    /* Stands in for JS_ExecutePendingJob(), with the same results. */
    int (*run_job)(Probe *probe);
    /* That job is over, and what it threw has been reported. */
    void (*after_job)(Probe *probe);
    /* At each of the engine's interrupt polls: script has been running for a while. */
    void (*busy)(Probe *probe);
};

#endif
