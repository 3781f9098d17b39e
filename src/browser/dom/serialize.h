/* Nodes to HTML. */
#ifndef GYRE_BROWSER_DOM_SERIALIZE_H
#define GYRE_BROWSER_DOM_SERIALIZE_H

#include "browser/dom/node.h"

JSValue serialize_node(JSContext *ctx, DomNode *node);
JSValue serialize_children(JSContext *ctx, DomNode *parent);

#endif
