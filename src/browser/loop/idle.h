/* requestIdleCallback(): periods of at most 50 ms, while no task is ready and no frame is owed. */
#ifndef GYRE_BROWSER_LOOP_IDLE_H
#define GYRE_BROWSER_LOOP_IDLE_H

#include "browser/loop/state.h"
#include "web/interface.h"

extern const Members idle_members;
extern const Interface idle_deadline_interface;

void idle_init(Browser *browser);
void idle_close(Browser *browser);

/* When the next callback may run, if nothing else is ready by then. */
Time idle_deadline(const Browser *browser);
/* When nothing else is ready. False if no callback may run yet. */
bool idle_run_next(Browser *browser);

#endif
