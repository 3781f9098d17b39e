#include "browser/dom/shadow.h"

#include "browser/dom/attributes.h"
#include "browser/dom/mutation.h"
#include "web/dom_exception.h"

DomNode *shadow_attach(JSContext *ctx, DomNode *host, unsigned options) {
    bool may_host = host->flags & NODE_MAY_BE_CUSTOM ||
                    element_is_one_of(host, "article aside blockquote body div footer h1 h2 h3 h4 "
                                            "h5 h6 header main nav p section span");
    if (!may_host || node_shadow(host)) {
        throw_dom_exception(ctx, "NotSupportedError",
                            may_host ? "The element already hosts a shadow tree."
                                     : "This element does not support attachShadow.");
        return NULL;
    }
    DomNode *root = shadow_root_new(ctx, host);
    if (!root) return NULL;
    root->flags |= options | (host->flags & NODE_IN_PAGE);
    host->data = node_result(root);
    dom_note_change(ctx, host);
    return root;
}

/* NULL for a node that is in no shadow tree. */
static DomNode *shadow_root_of(DomNode *node) {
    return node && node->flags & NODE_IN_SHADOW ? node_root(node) : NULL;
}

static bool sees_into(DomNode *observer, const DomNode *root) {
    DomNode *around = shadow_root_of(observer);
    while (around && around != root)
        around = shadow_root_of(node_host(around));
    return around != NULL;
}

DomNode *node_seen_from(DomNode *node, DomNode *observer) {
    for (DomNode *root; (root = shadow_root_of(node)) && !sees_into(observer, root);)
        node = node_host(root);
    return node;
}

bool node_is_closed_to(DomNode *node, DomNode *observer) {
    for (DomNode *root; (root = shadow_root_of(node)); node = node_host(root))
        if (root->flags & NODE_CLOSED && !sees_into(observer, root)) return true;
    return false;
}

/* A name that is left out is the empty one. */
static bool are_one_name(JSContext *ctx, JSValueConst a, JSValueConst b) {
    return JS_ToBool(ctx, a) ? JS_IsStrictEqual(ctx, a, b) : !JS_ToBool(ctx, b);
}

static DomNode *slot_named(JSContext *ctx, DomNode *root, JSValueConst name) {
    descendants_for_each(node, root) {
        if (node->flags & NODE_SLOT && are_one_name(ctx, name, attribute_named(ctx, node, "name")))
            return node;
    }
    return NULL;
}

static bool is_slottable(const DomNode *node) {
    return node->type == NODE_ELEMENT || node->type == NODE_TEXT;
}

DomNode *node_assigned_slot(JSContext *ctx, const DomNode *node) {
    DomNode *root = node->parent && is_slottable(node) ? node_shadow(node->parent) : NULL;
    return root ? slot_named(ctx, root, attribute_named(ctx, node, "slot")) : NULL;
}

/* `node` or the first of its later siblings that asks for a slot of this name. */
static DomNode *first_asking_for(JSContext *ctx, DomNode *node, JSValueConst name) {
    while (node &&
           !(is_slottable(node) && are_one_name(ctx, name, attribute_named(ctx, node, "slot"))))
        node = node->next;
    return node;
}

DomNode *slot_next_assigned(JSContext *ctx, DomNode *slot, DomNode *after) {
    JSValueConst name = attribute_named(ctx, slot, "name");
    if (after) return first_asking_for(ctx, after->next, name);
    DomNode *root = shadow_root_of(slot);
    if (!root || slot_named(ctx, root, name) != slot) return NULL;
    return first_asking_for(ctx, node_host(root)->first, name);
}

DomNode *node_flat_parent(JSContext *ctx, const DomNode *node) {
    DomNode *slot = node_assigned_slot(ctx, node);
    if (slot) return slot;
    DomNode *host = node_host(node->parent ? node->parent : node);
    return host ? host : node->parent;
}

DomNode *node_flat_following(JSContext *ctx, DomNode *node, const DomNode *root) {
    DomNode *next = node->flags & NODE_SLOT ? slot_next_assigned(ctx, node, NULL) : NULL;
    if (!next) next = (node_shadow(node) ? node_shadow(node) : node)->first;
    for (; !next && node && node != root; node = node_flat_parent(ctx, node)) {
        DomNode *slot = node_assigned_slot(ctx, node);
        next = slot ? slot_next_assigned(ctx, slot, node) : node->next;
    }
    return next;
}

static bool signal_named(JSContext *ctx, DomNode *root, JSValueConst name) {
    DomNode *slot = slot_named(ctx, root, name);
    return !slot || mutation_note_slot(ctx, slot);
}

/* `slot` has taken or given up this name in the tree of `root`. If any node asks for that name, it
 * may have moved between this slot and another. */
static bool signal_name_change(JSContext *ctx, DomNode *root, DomNode *slot, JSValueConst name) {
    return !first_asking_for(ctx, node_host(root)->first, name) ||
           (mutation_note_slot(ctx, slot) && signal_named(ctx, root, name));
}

bool slots_note_children(JSContext *ctx, DomNode *parent, NodeRun moved) {
    DomNode *own = node_shadow(parent), *around = shadow_root_of(parent);
    bool noted = true;
    for (size_t i = 0; (own || around) && noted && i < moved.count; i++) {
        DomNode *child = moved.nodes[i];
        if (own && is_slottable(child))
            noted = signal_named(ctx, own, attribute_named(ctx, child, "slot"));
        for (DomNode *node = child; around && noted && node; node = node_following(node, child))
            if (node->flags & NODE_SLOT)
                noted = signal_name_change(ctx, around, node, attribute_named(ctx, node, "name"));
    }
    bool shows_children =
        around && parent->flags & NODE_SLOT && !slot_next_assigned(ctx, parent, NULL);
    return noted && (!moved.count || !shows_children || mutation_note_slot(ctx, parent));
}

bool slots_note_name(JSContext *ctx, DomNode *element, JSValueConst old_name, bool is_slot) {
    JSValueConst name = attribute_named(ctx, element, is_slot ? "name" : "slot");
    DomNode *root = is_slot           ? shadow_root_of(element)
                    : element->parent ? node_shadow(element->parent)
                                      : NULL;
    if (!root || are_one_name(ctx, name, old_name)) return true;
    if (!is_slot) return signal_named(ctx, root, old_name) && signal_named(ctx, root, name);
    return signal_name_change(ctx, root, element, old_name) &&
           signal_name_change(ctx, root, element, name);
}
