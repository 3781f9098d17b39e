/* Which element has the focus, and the events when it moves. */
#ifndef GYRE_BROWSER_DOM_FOCUS_H
#define GYRE_BROWSER_DOM_FOCUS_H

#include "browser/dom/node.h"

/* Whether it has a `contenteditable` attribute that is on. */
bool element_is_editing_host(JSContext *ctx, const DomNode *element);
/* Negative if Tab passes it by. */
int element_tab_index(JSContext *ctx, DomNode *element);
/* It can take the focus now, or has a shadow tree that takes it in its place. */
bool element_can_focus(JSContext *ctx, DomNode *element);

/* Inside a task. NULL leaves nothing in focus. */
void focus_move(JSContext *ctx, DomNode *element);
/* Fires the `change` event that the user's edits of a field call for, if any. */
void focus_commit_edits(JSContext *ctx, DomNode *element);

/* Where Tab goes on from: what last had the focus, or was clicked. Either may be NULL. */
DomNode *focus_starting_point(JSContext *ctx);
void focus_set_starting_point(JSContext *ctx, DomNode *node);

#endif
