/* NodeList and HTMLCollection. */
#ifndef GYRE_BROWSER_DOM_COLLECTION_H
#define GYRE_BROWSER_DOM_COLLECTION_H

#include "browser/dom/selector.h"

typedef struct NodeRun {
    DomNode **nodes;
    size_t count;
} NodeRun;

extern const Interface node_list_interface, html_collection_interface;

/* A list that never changes, from the objects of its nodes. */
JSValue collection_of_nodes(JSContext *ctx, const JSValue *nodes, size_t count);
/* Live lists. The last takes over `selector`, also on failure. */
JSValue collection_of_children(JSContext *ctx, DomNode *parent, bool elements_only);
JSValue collection_of_matches(JSContext *ctx, DomNode *root, Selector *selector);

#endif
