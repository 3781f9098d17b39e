/* The elements that a user can operate. */
#ifndef GYRE_BROWSER_DOM_CONTROLS_H
#define GYRE_BROWSER_DOM_CONTROLS_H

#include "browser/dom/node.h"

bool element_is_link(JSContext *ctx, const Node *element);
/* Of a <details>. */
bool element_is_summary(const Node *element);
/* Of a form. */
bool element_is_control(const Node *element);
bool control_is_disabled(JSContext *ctx, Node *element);
bool control_is_radio(JSContext *ctx, const Node *node);
/* The button of this one's group that is checked, which may be itself. */
Node *chosen_radio(JSContext *ctx, Node *radio);
/* Checking a radio button unchecks the rest of its group. */
void control_set_checked(JSContext *ctx, Node *control, bool checked);
Node *label_control(JSContext *ctx, Node *label);
/* Inside a task. `submitter` may be NULL. */
void form_request_submit(JSContext *ctx, Node *form, Node *submitter);

#endif
