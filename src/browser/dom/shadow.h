/* Shadow trees and their slots. The flat tree is what is shown: a host's shadow tree takes the
 * place of its children, which appear in the slots that they are assigned to. */
#ifndef GYRE_BROWSER_DOM_SHADOW_H
#define GYRE_BROWSER_DOM_SHADOW_H

#include "browser/dom/collection.h"

/* `options` are NODE_CLOSED and NODE_DELEGATES_FOCUS. Borrowed; NULL with an exception pending. */
DomNode *shadow_attach(JSContext *ctx, DomNode *host, unsigned options);

/* `node`, or the host that stands for it where `observer` cannot see into a shadow tree. A NULL
 * observer is outside all of them. */
DomNode *node_seen_from(DomNode *node, DomNode *observer);
/* Whether a closed shadow root keeps it from `observer`. */
bool node_is_closed_to(DomNode *node, DomNode *observer);

DomNode *node_assigned_slot(JSContext *ctx, const DomNode *node);
/* The slot's assigned node after `after`, or with NULL its first. */
DomNode *slot_next_assigned(JSContext *ctx, DomNode *slot, DomNode *after);

/* Its slot, its parent, or in place of a shadow root the host. */
DomNode *node_flat_parent(JSContext *ctx, const DomNode *node);
/* The next node of the flat tree that lies within `root`. */
DomNode *node_flat_following(JSContext *ctx, DomNode *node, const DomNode *root);

/* These queue `slotchange` events, and fail with an exception pending. */
bool slots_note_children(JSContext *ctx, DomNode *parent, NodeRun moved);
/* An element's `slot` or a slot's `name` has changed from `old_name`. */
bool slots_note_name(JSContext *ctx, DomNode *element, JSValueConst old_name, bool is_slot);

#endif
