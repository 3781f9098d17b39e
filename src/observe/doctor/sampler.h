/* Notes where the program asks for its waits and tasks, as often as the doctor can afford.
 *
 * Looking at the stack costs more than most tasks do. So each API has an allowance of looks that
 * grows with time: an ordinary program never uses it up, and a hot one is sampled. */
#ifndef GYRE_OBSERVE_DOCTOR_SAMPLER_H
#define GYRE_OBSERVE_DOCTOR_SAMPLER_H

#include "observe/doctor/findings.h"

typedef struct TaskOrigin {
    Position position;
    const char *label; /* NULL if the task is unknown */
} TaskOrigin;

typedef struct Sampler {
    Engine *engine;
    Findings *findings;
    Time age; /* of the run; its owner keeps it roughly up to date */
    TaskOrigin running;
    Origins origins;
    Table apis;
    struct Api *last_api;
} Sampler;

void sampler_init(Sampler *sampler, Engine *engine, Findings *findings);
void sampler_free(Sampler *sampler);

/* For LOOP_WAIT, LOOP_WAIT_REF and LOOP_ENQUEUE. */
void sampler_wait(Sampler *sampler, const LoopEvent *event);
void sampler_wait_ref(Sampler *sampler, const LoopEvent *event);
void sampler_enqueue(Sampler *sampler, const LoopEvent *event);
/* For a task that starts or is cancelled. */
TaskOrigin sampler_take_task(Sampler *sampler, uint64_t id);

/* Whether a look on behalf of this (static) label is allowed now. */
bool sampler_may_look(Sampler *sampler, const char *label);
/* Adds a finding for everything that holds the loop, and tells whether there was anything. */
bool sampler_report_holds(Sampler *sampler);

#endif
