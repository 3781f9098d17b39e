/* setTimeout() and setInterval() by the HTML standard, and the scheduler's tasks, which are timers
 * with a priority. */
#ifndef GYRE_BROWSER_TIMERS_H
#define GYRE_BROWSER_TIMERS_H

#include "browser/state.h"
#include "web/interface.h"

/* For the global object, and for browser_binding. */
extern const Members timer_members, scheduler_members;

void page_timers_queue_due(Browser *browser, Time now);
/* Before a task is picked. The ordinary queue also holds marks, which must not run. */
void page_timers_pass_bookmarks(Browser *browser);
/* Whether a task is a timer that has waited for the clock. */
bool page_timer_is_delayed(const Task *task);
/* A Host's `start_hidden_timer`. The function is gyre's own, and stands where a browser has native
 * code: the stack counts as empty, so microtasks follow each listener of an event that it fires. */
bool page_timers_start_hidden(Agent *agent, JSValueConst function, double delay);

#endif
