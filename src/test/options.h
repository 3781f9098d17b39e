/* What `gyre test` is asked to do. */
#ifndef GYRE_TEST_OPTIONS_H
#define GYRE_TEST_OPTIONS_H

#include <gyre.h>

#include "explore/schedule.h"

typedef struct SuiteOptions {
    gyre_options runtime;
    const char *runner;       /* NULL for the project's own */
    const char *name;         /* a regular expression, or NULL */
    const char *const *paths; /* files and folders, up to a NULL */
    uint64_t run_limit;       /* of each test; 0 for none */
    Time time_limit;          /* 0 for the default */
    unsigned jobs;
    unsigned shard, shard_count; /* from 1 */
    /* The usual one, which gives the longest delay. One that names a test is replayed. */
    Schedule schedule;
    const char *trace_path; /* for that replay, or NULL */
} SuiteOptions;

#endif
