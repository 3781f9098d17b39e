/* Times the doctor's steps and stretches, and finds those that hold the loop up. */
#ifndef GYRE_OBSERVE_DOCTOR_TIMING_H
#define GYRE_OBSERVE_DOCTOR_TIMING_H

#include "observe/doctor/doctor.h"

/* Renews `doctor->now`, and returns it. */
Time timing_read_clock(Doctor *doctor);

void timing_begin_stretch(Doctor *doctor, TaskOrigin origin);
void timing_end_task(Doctor *doctor);
/* For a tick or a promise job. */
void timing_end_chained_step(Doctor *doctor, TaskOrigin origin);
void timing_end_stretch(Doctor *doctor);

/* Counts the time since the last look at the stack as loading modules, which is no finding. */
void timing_excuse_as_loading(Doctor *doctor);
/* The `busy` hook: looks at the stack of a long step, and stops a program that hangs. */
void timing_on_busy(EngineHooks *hooks);

#endif
