/* The observer behind `gyre doctor`. It traces no frames: it times the main thread's tasks, and
 * looks at the stack from the engine's interrupt polls once one has taken long. */
#ifndef GYRE_OBSERVE_DOCTOR_DOCTOR_H
#define GYRE_OBSERVE_DOCTOR_DOCTOR_H

#include "base/random.h"
#include "engine/core/engine_hooks.h"
#include "engine/modules/source.h"
#include "observe/doctor/delays.h"
#include "observe/doctor/sampler.h"
#include "observe/doctor/unsettled.h"

/* The position that most of some sightings agree on (Boyer and Moore's majority vote). */
typedef struct Vote {
    Position position;
    unsigned lead;
} Vote;

/* One task, tick or promise job. */
typedef struct Step {
    Time began, cpu_before;
    Time excused; /* spent loading modules, or in blocking calls that are findings of their own */
    Vote vote;
    bool is_long; /* an interrupt poll fell within it */
} Step;

/* A task and the ticks and jobs that follow it: the time for which the loop cannot move on. */
typedef struct Stretch {
    Time began, cpu_before;
    Time loading;
    Time chain; /* in ticks and jobs that were not long themselves */
    uint64_t ticks, jobs;
    Vote vote;
    TaskOrigin origin;
    bool is_start_up; /* it has opened the first server */
} Stretch;

typedef struct Doctor {
    Observer observer;
    EngineHooks hooks;
    Engine *engine;
    Time threshold, hang_limit;
    char *folder; /* the working directory at the start; may be NULL */

    Time began;
    Time now;              /* the last reading of the clock */
    bool has_idled;        /* the thread may have waited since then */
    Time cpu_read_at, cpu; /* the last reading of the thread's processor time */
    Time looked_at, cpu_at_look, next_look;
    Random random; /* see shift_polls() */

    int task_depth;
    int untimed_tasks; /* that may still end without a reading of the clock */
    uint64_t stretch_count;
    Stretch stretch;
    Step step;
    Position stopped_at;
    bool has_hung, has_listened;
    bool was_cut_short; /* by an exit or an error */
    bool has_user;      /* a page's user, who can wake it even when it waits for nothing */

    Findings findings;
    Sampler sampler;
    Unsettled *unsettled;
    Delays delays;
    Bytes report;
} Doctor;

/* The caller then gives `doctor->observer` to the engine's loop. When out of memory, the engine's
 * `hooks` stay NULL. */
void doctor_init(Doctor *doctor, Engine *engine, Time threshold, Time hang_limit);
void doctor_destroy(Doctor *doctor);
/* Outside any task: brings the findings and `now` up to date. */
void doctor_conclude(Doctor *doctor);

#endif
