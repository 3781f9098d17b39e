/* How a tracer sees what the loop's observer cannot: the inside of the engine. */
#ifndef GYRE_ENGINE_PROBE_H
#define GYRE_ENGINE_PROBE_H

#include "engine/source.h"

struct Probe {
    /* Offered every source before it is compiled. Appends an instrumented text, with the same line
     * numbers, and returns true; or returns false to leave the source as it is. */
    bool (*instrument)(Probe *probe, const SourceText *source, Bytes *instrumented);
    /* Stands in for JS_ExecutePendingJob(), with the same results. */
    int (*run_job)(Probe *probe);
    /* gyre itself has just queued a job, for this (static) reason. */
    void (*job_queued)(Probe *probe, const char *label);
};

#endif
