/* MutationObserver. Functions that fail leave an exception pending. */
#ifndef GYRE_BROWSER_DOM_MUTATION_H
#define GYRE_BROWSER_DOM_MUTATION_H

#include "browser/dom/collection.h"

extern const Interface mutation_observer_interface, mutation_record_interface;

bool mutation_note_children(JSContext *ctx, Node *parent, NodeRun added, NodeRun removed,
                            Node *previous, Node *next);
bool mutation_note_attribute(JSContext *ctx, Node *element, JSAtom name, JSValueConst old_value);
bool mutation_note_data(JSContext *ctx, Node *node, JSValueConst old_value);
/* Before `node` is removed: whoever watches it from above goes on until the next delivery. */
bool mutation_keep_watching(JSContext *ctx, Node *node);
/* After `root` has been inserted or removed. */
void mutation_forget_ancestors(JSContext *ctx, Node *root);

void registrations_mark(JSRuntime *rt, Node *node, JS_MarkFunc *mark);
void registrations_free(JSRuntime *rt, Node *node);

#endif
