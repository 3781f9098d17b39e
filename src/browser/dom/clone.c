/* Copying nodes. */
#include "browser/dom/attributes.h"
#include "browser/dom/value.h"

static DomNode *node_copy(JSContext *ctx, DomNode *node, DomNode *owner) {
    if (node->type != NODE_ELEMENT) {
        JSValue data = node_has_text(node) ? JS_DupValue(ctx, node->data) : JS_UNDEFINED;
        DomNode *copy = node_new(ctx, node->type == NODE_DOCUMENT ? NULL : owner, node->type, data);
        if (copy) copy->name = JS_DupAtom(ctx, node->name);
        return copy;
    }
    const char *name = JS_AtomToCString(ctx, node->name);
    DomNode *copy = name ? element_new(ctx, owner, name, element_namespace(node)) : NULL;
    JS_FreeCString(ctx, name);
    if (!copy) return NULL;
    node->flags &= ~NODE_STYLE_IS_LATE;
    if (element_namespace(node) == NAMESPACE_OTHER) copy->data = JS_DupValue(ctx, node->data);
    bool copied = !node->control || control_state(ctx, copy);
    for (uint32_t i = 0; copied && i < node->attribute_count; i++)
        copied = attribute_store(ctx, copy, node->attributes[i].name, node->attributes[i].value);
    if (!copied) {
        node_release(ctx, copy);
        return NULL;
    }
    if (node->control) copy->control->text = JS_DupValue(ctx, node->control->text);
    unsigned kept = NODE_CHECKED | NODE_CHECKED_BY_HAND | NODE_SCRIPT_STARTED;
    copy->flags = (copy->flags & ~kept) | (node->flags & kept);
    return copy;
}

DomNode *node_clone(JSContext *ctx, DomNode *root, DomNode *owner, bool deep) {
    DomNode *clone = node_copy(ctx, root, owner);
    if (!clone || !deep || !node_inside(root)->first) return clone;

    /* `parent` is the copy of the parent of `node`. */
    DomNode *node = node_inside(root)->first, *parent = clone;
    for (size_t depth = 1;; node = node->next) {
        for (;; depth++) {
            DomNode *copy = node_copy(ctx, node, node_document(node_inside(parent)));
            if (!copy) {
                node_release(ctx, clone);
                return NULL;
            }
            node_link(node_inside(parent), copy, NULL);
            node_release(ctx, copy);
            if (!node_inside(node)->first) break;
            node = node_inside(node)->first;
            parent = copy;
        }
        for (; !node->next; node = node_outside(node), parent = node_outside(parent))
            if (--depth == 0) return clone;
    }
}
