/* The element that a user means by a selector. */
#ifndef GYRE_BROWSER_USER_LOCATE_H
#define GYRE_BROWSER_USER_LOCATE_H

#include "browser/dom/node.h"

/* The first match in the document or else in an open shadow tree, into which a space in the
 * selector may lead. `*element` is borrowed, and NULL if there is none. False, with an exception
 * pending, if the selector cannot be used. */
bool locate_element(JSContext *ctx, const char *selector, DomNode **element);

#endif
