/* A page that only listens to its server, over a WebSocket or a response that stays open, ends once
 * the server has nothing more to do either. */
#ifndef GYRE_BROWSER_LOOP_LISTENING_H
#define GYRE_BROWSER_LOOP_LISTENING_H

#include "browser/loop/state.h"

/* When to look again; TIME_NEVER unless the page only listens. */
Time listening_deadline(const Browser *browser);
bool listening_is_over(const Browser *browser);

#endif
