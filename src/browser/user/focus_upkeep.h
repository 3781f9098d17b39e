/* What the browser does to the focus as it renders: it takes the focus from an element that has
 * become disabled, hidden or inert, and gives it to the first with `autofocus`. */
#ifndef GYRE_BROWSER_USER_FOCUS_UPKEEP_H
#define GYRE_BROWSER_USER_FOCUS_UPKEEP_H

#include "browser/loop/state.h"

/* For a page. False when out of memory. The rest do nothing in a worker. */
bool focus_upkeep_install(Browser *browser);
/* Before a frame, and whenever the page is about to rest, since it would then be painted. */
void focus_upkeep_autofocus(Browser *browser);
/* At the end of each turn. */
void focus_upkeep_watch(Browser *browser);
/* When the focus is to be taken away, or TIME_NEVER. */
Time focus_upkeep_deadline(const Browser *browser);
/* Queues the task that does so, if it is due. */
void focus_upkeep_queue_if_due(Browser *browser);

#endif
