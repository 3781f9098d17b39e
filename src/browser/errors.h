/* Uncaught errors and unhandled rejections. Each is an event at the global object; unless that is
 * cancelled it is printed, and the exit code becomes 1. The page goes on. */
#ifndef GYRE_BROWSER_ERRORS_H
#define GYRE_BROWSER_ERRORS_H

#include "browser/state.h"
#include "web/events/event.h"

extern const EventClass promise_rejection_event_class;

/* An EnginePolicy's `report`. */
void errors_report(Engine *engine, JSValueConst error);
/* The usual error sink. */
void errors_print(Agent *agent, const UncaughtError *error);
/* After the microtasks: queues `unhandledrejection` and `rejectionhandled`. */
void errors_queue_rejections(Browser *browser);
/* Only `rejectionhandled`, whose place in the queue is where the handler was added. */
void errors_queue_handled(Browser *browser);
/* Ends the program over the pending exception, which is no fault of its scripts. */
void errors_give_up(Browser *browser, const char *subject);

#endif
