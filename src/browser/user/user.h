/* A page's user, who does the runtime's actions in order: each once the page has loaded and is
 * quiet, or sooner if a strategy says so. docs/actions.md has the rules. */
#ifndef GYRE_BROWSER_USER_USER_H
#define GYRE_BROWSER_USER_USER_H

#include "browser/loop/state.h"

/* Sets the page's `user`, if there are actions. False when out of memory. */
bool user_install(Browser *browser);

/* In each turn, once the tasks that are ready have joined their queues. */
void user_watch_page(Browser *browser);
/* When the user acts next; TIME_NEVER if nothing is left to do, or the page is still loading. */
Time user_deadline(Browser *browser);
bool user_is_due(Browser *browser);
/* Clicks, or moves one key. */
void user_act(Browser *browser);

#endif
