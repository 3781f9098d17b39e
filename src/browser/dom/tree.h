/* Changing the tree by the DOM standard: checks, mutation records, ids and inserted scripts. The
 * caller holds a reference to each node. False, with an exception pending, on failure. */
#ifndef GYRE_BROWSER_DOM_TREE_H
#define GYRE_BROWSER_DOM_TREE_H

#include "browser/dom/node.h"

/* A fragment stands for its children. `before` is NULL for the end. */
bool tree_insert(JSContext *ctx, DomNode *parent, DomNode *node, DomNode *before);
bool tree_replace(JSContext *ctx, DomNode *parent, DomNode *node, DomNode *old);
/* `node` may be NULL. */
bool tree_replace_all(JSContext *ctx, DomNode *parent, DomNode *node);
/* Harmless without a parent. */
bool tree_remove(JSContext *ctx, DomNode *node);
/* Consumes `text`, a string. */
bool tree_set_data(JSContext *ctx, DomNode *node, JSValue text);
/* Removes `node` from its parent, and gives its subtree to `document`. */
bool tree_adopt(JSContext *ctx, DomNode *document, DomNode *node);

#endif
