/* What elements do of their own accord: focus, and the effect of a click. These run inside a task,
 * and report what goes wrong. */
#ifndef GYRE_BROWSER_DOM_ACTIVATION_H
#define GYRE_BROWSER_DOM_ACTIVATION_H

#include "browser/dom/node.h"
#include "web/events/event.h"

/* A TargetType's `dispatch`, for nodes. */
bool activation_dispatch(JSContext *ctx, EventTarget *target, Event *event);

/* A bubbling, cancelable event of the mouse, as a user causes it. NULL on failure. */
Event *mouse_event_new(JSContext *ctx, const EventClass *class, const char *type);
/* element.click(), and what a label passes on to its control. */
void element_click(JSContext *ctx, Node *element, bool trusted);

bool element_is_control(const Node *element);
bool control_is_disabled(JSContext *ctx, Node *element);
/* Checking a radio button unchecks the rest of its group. */
void control_set_checked(JSContext *ctx, Node *control, bool checked);
Node *label_control(JSContext *ctx, Node *label);
/* `submitter` may be NULL. */
void form_request_submit(JSContext *ctx, Node *form, Node *submitter);

bool element_can_focus(JSContext *ctx, Node *element);
/* NULL leaves nothing in focus. */
void focus_move(JSContext *ctx, Node *element);

/* Its `open` attribute has changed. The changes of one task share one `toggle` event. */
bool details_toggled(JSContext *ctx, Node *details);

#endif
