/* The page's elements by id, so that a lookup does not walk the tree. */
#ifndef GYRE_BROWSER_DOM_IDS_H
#define GYRE_BROWSER_DOM_IDS_H

#include "browser/dom/node.h"

/* An element with this `id` has entered the page, or is leaving it. Harmless without an id. */
bool ids_add(JSContext *ctx, DomNode *element);
void ids_remove(JSContext *ctx, DomNode *element);
/* The first descendant with this id; `root` need not be in the page. */
DomNode *ids_find(JSContext *ctx, DomNode *root, JSAtom id);
void ids_free(JSContext *ctx, Table *ids);

#endif
