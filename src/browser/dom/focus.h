/* Which element has the focus, and the events when it moves. */
#ifndef GYRE_BROWSER_DOM_FOCUS_H
#define GYRE_BROWSER_DOM_FOCUS_H

#include "browser/dom/node.h"

bool element_can_focus(JSContext *ctx, DomNode *element);
/* Inside a task. NULL leaves nothing in focus. */
void focus_move(JSContext *ctx, DomNode *element);

#endif
