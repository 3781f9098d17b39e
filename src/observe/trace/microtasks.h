/* Finds the moment at which each promise job entered the queue, which QuickJS does not tell.
 *
 * At each step of the trace, if the queue is not empty, a marker job goes into it and a gap into
 * the journal. The jobs that later run between two markers were queued between those two steps, so
 * their `enqueue` events belong in the second one's gap. Markers run no script and settle nothing.
 */
#ifndef GYRE_OBSERVE_TRACE_MICROTASKS_H
#define GYRE_OBSERVE_TRACE_MICROTASKS_H

#include "engine/core/engine_hooks.h"
#include "observe/trace/event.h"

typedef struct Track Track;

typedef struct Microtasks {
    Link gaps;          /* one for each marker in the queue, in the same order */
    uint64_t named_job; /* gyre's own job, already recorded, that is first in the next gap */
    Time job_began;
    bool job_is_unseen; /* a job is running, and has taken no step yet */
    bool marker_ran;
} Microtasks;

/* Sets the members of the track's hooks that concern jobs. */
void microtasks_init(Track *track);
void microtasks_free(Track *track);

/* Before every step, with the recorder's lock. If this is the first step of a promise job, that
 * job is recorded now, as `job_label` unless that is NULL. */
void microtasks_step(Track *track, const char *job_label);

#endif
