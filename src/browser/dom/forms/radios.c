/* Finding the members of a group takes a walk through the tree. So that a page with many groups
 * does not walk it for each, the Dom has an index of the button that was last checked in each
 * group. */
#include "browser/dom/forms/radios.h"

#include "base/hash.h"
#include "browser/dom/attributes.h"
#include "browser/dom/controls.h"
#include "browser/dom/value.h"
#include "engine/bind/values.h"

static bool is_in_group(JSContext *ctx, DomNode *node, JSValueConst name, const DomNode *form) {
    return node->tag == GUMBO_TAG_INPUT &&
           JS_IsStrictEqual(ctx, name, attribute_named(ctx, node, "name")) &&
           control_is_radio(ctx, node) && control_form(ctx, node) == form;
}

DomNode *radio_next_in_group(JSContext *ctx, DomNode *radio, DomNode *after) {
    JSValueConst name = attribute_named(ctx, radio, "name");
    if (!JS_ToBool(ctx, name) || !radio->parent) return after ? NULL : radio;
    /* Only a form with an id can have controls outside it. */
    DomNode *form = control_form(ctx, radio), *root = form && !form->id ? form : node_root(radio);
    for (DomNode *node = after ? after : root; (node = node_following(node, root));)
        if (is_in_group(ctx, node, name, form)) return node;
    return NULL;
}

/* The index */

/* 0 if the index does not cover this button's group. */
static uint64_t group_key(JSContext *ctx, DomNode *radio) {
    JSValueConst name = attribute_named(ctx, radio, "name");
    if (!(radio->flags & NODE_IN_PAGE) || !JS_ToBool(ctx, name) || dom_of(ctx)->has_form_attribute)
        return 0;
    const DomNode *form = element_closest(radio, GUMBO_TAG_FORM);
    uintptr_t scope = (uintptr_t)(form ? form : node_root(radio));
    Bytes text = {0};
    bytes_append(&text, &scope, sizeof scope);
    bytes_append_string(ctx, &text, name);
    if (text.failed) engine_halt_for_memory(engine_of(ctx));
    uint64_t key = hash_bytes(text.data, text.size);
    bytes_free(&text);
    return key;
}

static void index_remove(JSContext *ctx, DomNode *input) {
    if (!input->control || !input->control->group_key) return;
    table_remove(&dom_of(ctx)->checked_radios, input->control->group_key);
    input->control->group_key = 0;
}

static void index_add(JSContext *ctx, DomNode *radio, uint64_t key) {
    ControlState *state = control_state(ctx, radio);
    if (state && table_put(&dom_of(ctx)->checked_radios, key, radio)) {
        state->group_key = key;
        return;
    }
    discard_exception(ctx);
    engine_halt_for_memory(engine_of(ctx));
}

DomNode *chosen_radio(JSContext *ctx, DomNode *radio) {
    uint64_t key = group_key(ctx, radio);
    if (key) {
        DomNode *last = table_get(&dom_of(ctx)->checked_radios, key);
        return last && last->flags & NODE_CHECKED ? last : NULL;
    }
    for (DomNode *node = NULL; (node = radio_next_in_group(ctx, radio, node));)
        if (node->flags & NODE_CHECKED) return node;
    return NULL;
}

void radio_uncheck_others(JSContext *ctx, DomNode *radio) {
    uint64_t key = group_key(ctx, radio);
    if (!key) {
        /* Of buttons that enter the page together, those that are still to come stay checked. */
        for (DomNode *node = NULL; (node = radio_next_in_group(ctx, radio, node));)
            if (node != radio && !((node->flags ^ radio->flags) & NODE_IN_PAGE))
                node->flags &= ~NODE_CHECKED;
        return;
    }
    DomNode *last = table_get(&dom_of(ctx)->checked_radios, key);
    if (last == radio) return;
    if (last) {
        last->flags &= ~NODE_CHECKED;
        index_remove(ctx, last);
    }
    index_add(ctx, radio, key);
}

void radio_note_move(JSContext *ctx, DomNode *input) {
    index_remove(ctx, input);
    if (input->flags & NODE_IN_PAGE && input->flags & NODE_CHECKED && control_is_radio(ctx, input))
        radio_uncheck_others(ctx, input);
}
