/* Which declaration of a property wins for an element: its own, or one of the style sheets'. No
 * script runs here. */
#ifndef GYRE_BROWSER_DOM_STYLE_CASCADE_H
#define GYRE_BROWSER_DOM_STYLE_CASCADE_H

#include "browser/dom/node.h"

/* `element` is in the page. `names` end with NULL, and are a property and its shorthands. Gives the
 * one whose declaration wins and appends its value, or gives NULL. */
const char *cascade_find(JSContext *ctx, DomNode *element, const char *const *names, Bytes *value);

#endif
