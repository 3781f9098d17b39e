/* Finds each `await` and `then` of the program whose promise can never settle. That is so if the
 * promise is freed while it is pending, or is still pending when the loop has nothing left. */
#ifndef GYRE_OBSERVE_DOCTOR_UNSETTLED_H
#define GYRE_OBSERVE_DOCTOR_UNSETTLED_H

#include "observe/doctor/findings.h"

typedef struct Unsettled Unsettled;

/* It lasts as long as the engine. NULL when out of memory. */
Unsettled *unsettled_watch(Engine *engine, Findings *findings);
/* Outside any task. `is_final` says that nothing more can happen. */
void unsettled_report(Unsettled *unsettled, bool is_final);

#endif
