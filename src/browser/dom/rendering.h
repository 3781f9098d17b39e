/* What a user can see and reach. Nothing is laid out: `display`, `visibility` and `inert` decide.
 * No script runs here. */
#ifndef GYRE_BROWSER_DOM_RENDERING_H
#define GYRE_BROWSER_DOM_RENDERING_H

#include "browser/dom/node.h"

/* By the browser's own style sheet. */
const char *element_default_display(JSContext *ctx, const DomNode *element);
/* It is in the page, and nothing around it is `display: none`, closed, or without a slot. */
bool element_is_rendered(JSContext *ctx, DomNode *element);
/* It is rendered, and not `visibility: hidden`. */
bool element_is_visible(JSContext *ctx, DomNode *element);
/* It is not `pointer-events: none`. */
bool element_takes_pointer(JSContext *ctx, DomNode *element);
/* It is within an `inert` element, or outside the modal dialog. */
bool element_is_inert(JSContext *ctx, DomNode *element);

#endif
