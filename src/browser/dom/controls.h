/* The elements that a user can operate. */
#ifndef GYRE_BROWSER_DOM_CONTROLS_H
#define GYRE_BROWSER_DOM_CONTROLS_H

#include "browser/dom/node.h"

bool element_is_link(JSContext *ctx, const DomNode *element);
/* Of a <details>. */
bool element_is_summary(const DomNode *element);
/* Of a form. */
bool element_is_control(const DomNode *element);
bool control_is_disabled(JSContext *ctx, DomNode *element);
bool control_is_radio(JSContext *ctx, const DomNode *node);
/* The button of this one's group that is checked, which may be itself. */
DomNode *chosen_radio(JSContext *ctx, DomNode *radio);
/* Checking a radio button unchecks the rest of its group. */
void control_set_checked(JSContext *ctx, DomNode *control, bool checked);
DomNode *label_control(JSContext *ctx, DomNode *label);
/* Inside a task. `submitter` may be NULL. */
void form_request_submit(JSContext *ctx, DomNode *form, DomNode *submitter);

#endif
