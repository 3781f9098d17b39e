/* Where the program asked for each wait and task.
 *
 * Looking at the stack costs more than most tasks do. So each API has an allowance of looks that
 * grows with time: an ordinary program never uses it up, and a hot one is sampled. */
#ifndef GYRE_OBSERVE_DOCTOR_ORIGINS_H
#define GYRE_OBSERVE_DOCTOR_ORIGINS_H

#include "observe/doctor/findings.h"

typedef struct TaskOrigin {
    const Site *site;  /* may be NULL */
    const char *label; /* NULL if the task is unknown */
} TaskOrigin;

typedef struct Origins {
    Engine *engine;
    Findings *findings;
    Time age; /* of the run; its owner keeps it roughly up to date */
    TaskOrigin running;
    Table apis, waits, tasks;
    Link wait_list; /* oldest first */
    struct Api *last_api;
} Origins;

void origins_init(Origins *origins, Engine *engine, Findings *findings);
void origins_free(Origins *origins);

/* Each takes the loop's events of that name. */
void origins_wait(Origins *origins, const LoopEvent *event);
void origins_wait_ref(Origins *origins, const LoopEvent *event);
void origins_enqueue(Origins *origins, const LoopEvent *event);
void origins_end_wait(Origins *origins, uint32_t id);
/* For a task that starts or is cancelled. */
TaskOrigin origins_take_task(Origins *origins, uint64_t id);

/* Whether a look on behalf of this (static) label is allowed now. */
bool origins_may_look(Origins *origins, const char *label);
/* Adds a finding for everything that holds the loop, and tells whether there was anything. */
bool origins_report_holds(Origins *origins);

#endif
