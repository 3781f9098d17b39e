/* `unhandledrejection`, which is printed as an uncaught error is, and `rejectionhandled`. */
#ifndef GYRE_BROWSER_LOOP_REJECTION_EVENTS_H
#define GYRE_BROWSER_LOOP_REJECTION_EVENTS_H

#include "browser/loop/state.h"
#include "web/events/event.h"

extern const EventClass promise_rejection_event_class;

/* After the microtasks: queues the tasks of both. */
void rejection_events_queue(Browser *browser);
/* Only `rejectionhandled`, whose place in the queue is where the handler was added. */
void rejection_events_queue_handled(Browser *browser);

#endif
