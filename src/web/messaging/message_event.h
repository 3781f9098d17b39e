#ifndef GYRE_WEB_MESSAGING_MESSAGE_EVENT_H
#define GYRE_WEB_MESSAGING_MESSAGE_EVENT_H

#include "web/events/event.h"

extern const EventClass message_event_class;

/* Inside a task. `ports` is an array or undefined. Node's on() listeners get `data` itself. */
void message_event_fire(JSContext *ctx, EventTarget *target, const char *type, JSValueConst data,
                        JSValueConst ports, const char *origin);

#endif
