/* The effect of a click. These run inside a task, and report what goes wrong. */
#ifndef GYRE_BROWSER_DOM_ACTIVATION_H
#define GYRE_BROWSER_DOM_ACTIVATION_H

#include "browser/dom/node.h"
#include "web/events/event.h"

/* A TargetType's `dispatch`, for nodes. */
bool activation_dispatch(JSContext *ctx, EventTarget *target, Event *event);

/* Whether it is a disabled control, and the event a user's press or click, which neither the
 * control nor anything around it hears. */
bool control_blocks_event(JSContext *ctx, DomNode *node, const Event *event);

/* Fires `input` and `change`, after the user has made a choice. */
void control_announce_change(JSContext *ctx, DomNode *control);
/* A bubbling, cancelable event of the mouse, as a user causes it. NULL on failure. */
Event *mouse_event_new(JSContext *ctx, const EventClass *class, const char *type);
/* element.click(), and what a label passes on to its control. */
void element_click(JSContext *ctx, DomNode *element, bool trusted);

#endif
