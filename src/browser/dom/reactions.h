/* Tells custom_elements.js what happens to elements with a dash in their names. Its callbacks are
 * scripts, so they wait until the change that causes them is whole. All of this does nothing until
 * a page has defined an element. Functions that fail leave an exception pending. */
#ifndef GYRE_BROWSER_DOM_REACTIONS_H
#define GYRE_BROWSER_DOM_REACTIONS_H

#include "browser/dom/node.h"

/* The elements of this subtree are new. */
bool reactions_note_created(JSContext *ctx, DomNode *root);
/* `node` has entered or left the page. */
bool reactions_note_move(JSContext *ctx, DomNode *node);
bool reactions_note_attribute(JSContext *ctx, DomNode *element, JSAtom name, JSValueConst old_value,
                              JSValueConst value);
/* Calls script for all that has been noted. */
void reactions_run(JSContext *ctx);
/* Notes a new subtree and runs its constructors. Hands on `root`, or releases it and gives NULL. */
DomNode *reactions_upgrade(JSContext *ctx, DomNode *root);

/* What `super()` does in the constructor of a custom element. */
JSValue reactions_construct(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                            int argc, JSValueConst *argv);

#endif
