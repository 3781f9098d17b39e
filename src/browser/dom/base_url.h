/* The <base> element, which replaces the page's URL as the start of relative references. */
#ifndef GYRE_BROWSER_DOM_BASE_URL_H
#define GYRE_BROWSER_DOM_BASE_URL_H

#include "browser/dom/node.h"

/* Whether it is a <base> that has an `href`. */
bool base_url_is_set_by(JSContext *ctx, const DomNode *node);
/* Sets `base_url` of the Dom, after such an element has changed. The `href` is resolved at this
 * moment, so a later history.pushState() does not move it. False with an exception pending. */
bool base_url_update(JSContext *ctx);
/* That URL as a string, or `own_url` if there is none, as in a worker. */
JSValue base_url_get(JSContext *ctx, const char *own_url);

#endif
