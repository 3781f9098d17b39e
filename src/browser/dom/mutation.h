/* MutationObserver. Functions that fail leave an exception pending. */
#ifndef GYRE_BROWSER_DOM_MUTATION_H
#define GYRE_BROWSER_DOM_MUTATION_H

#include "browser/dom/mutation_record.h"

extern const Interface mutation_observer_interface;

bool mutation_note_children(JSContext *ctx, DomNode *parent, NodeRun added, NodeRun removed,
                            DomNode *previous, DomNode *next);
bool mutation_note_attribute(JSContext *ctx, DomNode *element, JSAtom name, JSValueConst old_value);
bool mutation_note_data(JSContext *ctx, DomNode *node, JSValueConst old_value);
/* Its `slotchange` event comes after the observers, in their microtask. */
bool mutation_note_slot(JSContext *ctx, DomNode *slot);
/* Before `node` is removed: whoever watches it from above goes on until the next delivery. */
bool mutation_keep_watching(JSContext *ctx, DomNode *node);

#endif
