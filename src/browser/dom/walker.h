/* TreeWalker, and the constants of NodeFilter. */
#ifndef GYRE_BROWSER_DOM_WALKER_H
#define GYRE_BROWSER_DOM_WALKER_H

#include "browser/dom/node.h"

extern const Interface tree_walker_interface, node_filter_interface;

/* document.createTreeWalker() */
JSValue walker_create(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);

#endif
