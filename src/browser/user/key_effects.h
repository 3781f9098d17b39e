/* What the browser does after a key's event, unless that was cancelled. These run inside a task,
 * and report what goes wrong. `element` has the focus, or is NULL; the caller holds it. */
#ifndef GYRE_BROWSER_USER_KEY_EFFECTS_H
#define GYRE_BROWSER_USER_KEY_EFFECTS_H

#include "browser/dom/node.h"
#include "browser/user/keys.h"

/* True if the key is used up, and has no `keypress`. */
bool key_down_effect(JSContext *ctx, DomNode *element, const Stroke *stroke);
void key_press_effect(JSContext *ctx, DomNode *element, const Stroke *stroke);
/* Of a Space that went down and came up on this element. */
void space_effect(JSContext *ctx, DomNode *element);

#endif
