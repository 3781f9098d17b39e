#include "browser/dom/reactions.h"

#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"

#define CUSTOM_ELEMENTS "browser/dom/custom_elements"

/* Adds [element, what, ...details] to the list. Consumes the details. */
static bool note(JSContext *ctx, DomNode *element, const char *what, size_t count,
                 JSValue *details) {
    Dom *dom = dom_of(ctx);
    JSValue entry = JS_NewArray(ctx);
    array_put(ctx, &entry, 0, node_value(ctx, element));
    array_put(ctx, &entry, 1, JS_NewAtomString(ctx, what));
    for (uint32_t i = 0; i < count; i++)
        array_put(ctx, &entry, 2 + i, details[i]);
    if (dom->reaction_count == 0) dom->reactions = JS_NewArray(ctx);
    array_put(ctx, &dom->reactions, dom->reaction_count++, entry);
    if (JS_IsException(dom->reactions)) dom->reaction_count = 0;
    return dom->reaction_count > 0;
}

static bool note_upgrade(JSContext *ctx, DomNode *node) {
    const Dom *dom = dom_of(ctx);
    bool may_upgrade = node->flags & NODE_MAY_BE_CUSTOM && dom->has_custom_elements &&
                       node_document(node) == dom->document;
    return !may_upgrade || note(ctx, node, "upgrade", 0, NULL);
}

bool reactions_note_created(JSContext *ctx, DomNode *root) {
    if (!dom_of(ctx)->has_custom_elements) return true;
    subtree_for_each(node, root) {
        if (!note_upgrade(ctx, node)) return false;
    }
    return true;
}

bool reactions_note_move(JSContext *ctx, DomNode *node) {
    bool has_entered = node->flags & NODE_IN_PAGE;
    if (!(node->flags & NODE_CUSTOM)) return !has_entered || note_upgrade(ctx, node);
    return note(ctx, node, has_entered ? "connectedCallback" : "disconnectedCallback", 0, NULL);
}

bool reactions_note_attribute(JSContext *ctx, DomNode *element, JSAtom name, JSValueConst old_value,
                              JSValueConst value) {
    if (!(element->flags & NODE_CUSTOM)) return true;
    JSValue details[] = {JS_AtomToString(ctx, name), JS_DupValue(ctx, old_value),
                         JS_DupValue(ctx, value), JS_NULL};
    return note(ctx, element, "attributeChangedCallback", countof(details), details);
}

/* What a callback changes in turn gets a list of its own. */
void reactions_run(JSContext *ctx) {
    Dom *dom = dom_of(ctx);
    if (dom->reaction_count == 0) return;
    Engine *engine = engine_of(ctx);
    JSValue reactions = dom->reactions, react = builtin_get(ctx, CUSTOM_ELEMENTS, "react");
    dom->reactions = JS_UNDEFINED;
    dom->reaction_count = 0;
    if (JS_IsException(react))
        engine_report_exception(engine);
    else
        engine_call(engine, react, JS_UNDEFINED, 1, &reactions);
    JS_FreeValue(ctx, react);
    JS_FreeValue(ctx, reactions);
    engine_checkpoint(engine); /* the stack is empty if the parser caused them */
}

DomNode *reactions_upgrade(JSContext *ctx, DomNode *root) {
    if (root && reactions_note_created(ctx, root)) {
        reactions_run(ctx);
        return root;
    }
    node_release(ctx, root);
    return NULL;
}

JSValue reactions_construct(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                            int argc, JSValueConst *argv) {
    return builtin_call(ctx, CUSTOM_ELEMENTS, "construct", 1, &prototype);
}
