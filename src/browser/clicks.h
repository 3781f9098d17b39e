/* --click: a user who clicks, once the page has loaded and has nothing more to say. */
#ifndef GYRE_BROWSER_CLICKS_H
#define GYRE_BROWSER_CLICKS_H

#include "browser/loop/state.h"

/* When the next click comes; TIME_NEVER if there is none, or the page is still loading. */
Time clicks_deadline(Browser *browser);
bool clicks_are_due(Browser *browser);
void clicks_run_next(Browser *browser);

#endif
