#include "browser/dom/forms/select.h"

#include <string.h>

#include "browser/dom/attributes.h"
#include "browser/dom/controls.h"
#include "browser/dom/reflect.h"

DomNode *select_next_option(const DomNode *select, const DomNode *after) {
    DomNode *node = node_following(after, select);
    while (node && node->tag != GUMBO_TAG_OPTION)
        node = node_following(node, select);
    return node;
}

DomNode *select_first_chosen(DomNode *select) {
    options_for_each(option, select) {
        if (option->flags & NODE_CHECKED) return option;
    }
    return NULL;
}

void select_choose(JSContext *ctx, DomNode *select, DomNode *chosen) {
    options_for_each(option, select) node_set_flag(option, NODE_CHECKED, option == chosen);
    dom_note_edit(ctx, select);
}

/* Leaves a single-choice list with one selected option. `chosen` has just become selected, or is
 * NULL. */
static void keep_one_selected(JSContext *ctx, DomNode *select, DomNode *chosen) {
    if (!select || attribute_has(ctx, select, "multiple")) return;
    if (!chosen && (attribute_integer(ctx, select, "size", 1) > 1 || select_first_chosen(select)))
        return;
    for (DomNode *option = select; !chosen && (option = select_next_option(select, option));)
        if (!option_is_disabled(ctx, option)) chosen = option;
    select_choose(ctx, select, chosen);
}

void option_set_selected(JSContext *ctx, DomNode *option, bool selected) {
    node_set_flag(option, NODE_CHECKED, selected);
    dom_note_edit(ctx, option);
    keep_one_selected(ctx, element_closest(option, GUMBO_TAG_SELECT), selected ? option : NULL);
}

void select_note_children(JSContext *ctx, DomNode *parent, NodeRun added) {
    DomNode *select = parent->tag == GUMBO_TAG_OPTGROUP ? parent->parent : parent, *chosen = NULL;
    if (!select || select->tag != GUMBO_TAG_SELECT) return;
    for (size_t i = 0; i < added.count; i++) {
        subtree_for_each(node, added.nodes[i]) {
            if (node->tag == GUMBO_TAG_OPTION && node->flags & NODE_CHECKED) chosen = node;
        }
    }
    keep_one_selected(ctx, select, chosen);
}

JSValue option_value(JSContext *ctx, DomNode *option) {
    JSValueConst value = attribute_named(ctx, option, "value");
    if (!JS_IsNull(value)) return JS_DupValue(ctx, value);
    Bytes text = {0}, words = {0};
    node_append_text(ctx, option, &text);
    for (const char *at = bytes_text(&text); *(at += strspn(at, HTML_SPACES));) {
        int size = (int)strcspn(at, HTML_SPACES);
        bytes_printf(&words, "%s%.*s", words.size ? " " : "", size, at);
        at += size;
    }
    words.failed |= text.failed;
    bytes_free(&text);
    return bytes_to_string(ctx, &words);
}
