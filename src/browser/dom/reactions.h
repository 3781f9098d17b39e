/* Tells custom_elements.js what happens to elements with a dash in their names. Its callbacks are
 * scripts, so those of a change to the tree wait until the tree is whole again. All of this does
 * nothing until a page has defined an element. */
#ifndef GYRE_BROWSER_DOM_REACTIONS_H
#define GYRE_BROWSER_DOM_REACTIONS_H

#include "browser/dom/node.h"

/* `node` has entered or left the page. False with an exception pending. */
bool reactions_note_move(JSContext *ctx, DomNode *node);
void reactions_run(JSContext *ctx);

/* These call script at once. */
void reactions_created(JSContext *ctx, DomNode *element);
void reactions_attribute(JSContext *ctx, DomNode *element, JSAtom name, JSValueConst old_value);

/* What `super()` does in the constructor of a custom element. */
JSValue reactions_construct(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                            int argc, JSValueConst *argv);

#endif
