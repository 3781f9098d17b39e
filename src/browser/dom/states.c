#include "browser/dom/states.h"

#include <string.h>

#include "browser/dom/attributes.h"
#include "browser/dom/controls.h"
#include "browser/dom/focus.h"
#include "browser/dom/forms/radios.h"
#include "browser/dom/forms/validity.h"
#include "browser/dom/shadow.h"
#include "browser/dom/value.h"

static bool is_never(JSContext *ctx, DomNode *element) {
    return false;
}

static bool is_link(JSContext *ctx, DomNode *element) {
    return element_is_link(ctx, element);
}

static bool is_checked(JSContext *ctx, DomNode *element) {
    return element->flags & NODE_CHECKED;
}

static bool is_indeterminate(JSContext *ctx, DomNode *element) {
    return control_is_radio(ctx, element) ? !chosen_radio(ctx, element)
                                          : element->flags & NODE_INDETERMINATE;
}

static bool is_group(const DomNode *element) {
    return element_is_one_of(element, "fieldset optgroup option");
}

static bool is_disabled(JSContext *ctx, DomNode *element) {
    return is_group(element) ? option_is_disabled(ctx, element) : control_is_disabled(ctx, element);
}

static bool is_enabled(JSContext *ctx, DomNode *element) {
    return (element_is_control(element) || is_group(element)) && !is_disabled(ctx, element);
}

static bool is_required(JSContext *ctx, DomNode *element) {
    return element_is_control(element) && attribute_has(ctx, element, "required");
}

static bool is_optional(JSContext *ctx, DomNode *element) {
    return element_is_control(element) && !is_required(ctx, element);
}

static bool is_valid(JSContext *ctx, DomNode *element) {
    return (control_will_validate(ctx, element) || element_is_one_of(element, "fieldset form")) &&
           !element_is_invalid(ctx, element);
}

static bool is_writable(JSContext *ctx, DomNode *element) {
    InputType type = input_type(ctx, element);
    if (control_takes_text(ctx, element) || (type >= INPUT_DATE && type <= INPUT_DATE_TIME))
        return control_will_validate(ctx, element);
    for (const DomNode *node = element; node && node->type == NODE_ELEMENT; node = node->parent) {
        if (element_is_editing_host(ctx, node)) return true;
        if (attribute_is(ctx, node, "contenteditable", "false")) break;
    }
    return false;
}

static bool is_read_only(JSContext *ctx, DomNode *element) {
    return !is_writable(ctx, element);
}

static bool shows_placeholder(JSContext *ctx, DomNode *element) {
    if (!control_takes_text(ctx, element) || !attribute_has(ctx, element, "placeholder"))
        return false;
    JSValue text = control_text(ctx, element);
    bool is_empty = !JS_ToBool(ctx, text);
    JS_FreeValue(ctx, text);
    return is_empty;
}

static bool encloses(JSContext *ctx, const DomNode *element, JSValueConst inner) {
    DomNode *node = node_of(inner);
    while (node && node != element)
        node = node_flat_parent(ctx, node);
    return node != NULL;
}

static bool has_focus(JSContext *ctx, DomNode *element) {
    return element == node_seen_from(node_of(dom_of(ctx)->focused), element);
}

static bool holds_focus(JSContext *ctx, DomNode *element) {
    return encloses(ctx, element, dom_of(ctx)->focused);
}

static bool is_hovered(JSContext *ctx, DomNode *element) {
    return encloses(ctx, element, dom_of(ctx)->hovered);
}

static bool is_defined(JSContext *ctx, DomNode *element) {
    return !(element->flags & NODE_MAY_BE_CUSTOM) || element->flags & NODE_CUSTOM;
}

static bool is_open(JSContext *ctx, DomNode *element) {
    return (element->tag == GUMBO_TAG_DETAILS || element->flags & NODE_DIALOG) &&
           attribute_has(ctx, element, "open");
}

static bool is_modal(JSContext *ctx, DomNode *element) {
    return element == node_of(dom_of(ctx)->modal);
}

StateTest *state_named(const char *name) {
    static const struct {
        const char *name;
        StateTest *test;
    } states[] = {
        {"any-link", is_link},
        {"checked", is_checked},
        {"defined", is_defined},
        {"disabled", is_disabled},
        {"enabled", is_enabled},
        {"focus", has_focus},
        {"focus-within", holds_focus},
        {"hover", is_hovered},
        {"indeterminate", is_indeterminate},
        {"invalid", element_is_invalid},
        {"link", is_link},
        {"modal", is_modal},
        {"open", is_open},
        {"optional", is_optional},
        {"placeholder-shown", shows_placeholder},
        {"read-only", is_read_only},
        {"read-write", is_writable},
        {"required", is_required},
        {"valid", is_valid},
        {"visited", is_never},
    };
    for (size_t i = 0; i < countof(states); i++)
        if (strcmp(name, states[i].name) == 0) return states[i].test;
    return NULL;
}
