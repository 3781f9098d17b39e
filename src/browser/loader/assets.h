/* Images and style sheets. An image is not decoded, but each is looked for, fires `load` or
 * `error`, and holds the page's own `load` back until then. */
#ifndef GYRE_BROWSER_LOADER_ASSETS_H
#define GYRE_BROWSER_LOADER_ASSETS_H

#include "browser/dom/node.h"

/* An image has been given a `src`, or a <link> has entered the page. False with an exception
 * pending. */
bool asset_request(JSContext *ctx, DomNode *element);

#endif
