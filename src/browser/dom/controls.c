#include "browser/dom/controls.h"

#include <strings.h>

#include "browser/dom/attributes.h"
#include "browser/dom/forms/radios.h"
#include "browser/dom/forms/select.h"
#include "browser/dom/ids.h"

/* In the order of InputType. */
static const char *const type_names[] = {
    "",      "text",  "search", "tel",    "password",       "url",   "email", "number",
    "date",  "month", "week",   "time",   "datetime-local", "range", "color", "checkbox",
    "radio", "file",  "hidden", "submit", "image",          "reset", "button"};

InputType input_type(JSContext *ctx, const DomNode *node) {
    if (node->tag != GUMBO_TAG_INPUT) return INPUT_NONE;
    JSValueConst attribute = attribute_named(ctx, node, "type");
    const char *name = JS_IsNull(attribute) ? NULL : JS_ToCString(ctx, attribute);
    InputType type = name ? INPUT_BUTTON : INPUT_TEXT;
    while (type > INPUT_TEXT && strcasecmp(name, type_names[type]) != 0)
        type--;
    JS_FreeCString(ctx, name);
    return type;
}

const char *input_type_name(InputType type) {
    return type_names[type];
}

bool element_is_link(JSContext *ctx, const DomNode *element) {
    return (element->tag == GUMBO_TAG_A || element->tag == GUMBO_TAG_AREA) &&
           attribute_has(ctx, element, "href");
}

bool element_is_summary(const DomNode *element) {
    return element->tag == GUMBO_TAG_SUMMARY && element->parent &&
           element->parent->tag == GUMBO_TAG_DETAILS;
}

bool element_is_control(const DomNode *element) {
    return element->tag == GUMBO_TAG_BUTTON || element->tag == GUMBO_TAG_INPUT ||
           element->tag == GUMBO_TAG_SELECT || element->tag == GUMBO_TAG_TEXTAREA;
}

/* A fieldset does not disable what is in its legend. */
bool control_is_disabled(JSContext *ctx, DomNode *element) {
    if (!element_is_control(element)) return false;
    for (DomNode *node = element; node->parent; node = node->parent)
        if (node->parent->tag == GUMBO_TAG_FIELDSET && node->tag != GUMBO_TAG_LEGEND &&
            attribute_has(ctx, node->parent, "disabled"))
            return true;
    return attribute_has(ctx, element, "disabled");
}

bool option_is_disabled(JSContext *ctx, const DomNode *option) {
    const DomNode *group = option->parent;
    return attribute_has(ctx, option, "disabled") ||
           (group && group->tag == GUMBO_TAG_OPTGROUP && attribute_has(ctx, group, "disabled"));
}

bool control_is_radio(JSContext *ctx, const DomNode *node) {
    return input_type(ctx, node) == INPUT_RADIO;
}

bool control_submits(JSContext *ctx, const DomNode *node) {
    if (node->tag == GUMBO_TAG_BUTTON)
        return !attribute_is(ctx, node, "type", "button") &&
               !attribute_is(ctx, node, "type", "reset");
    InputType type = input_type(ctx, node);
    return type == INPUT_SUBMIT || type == INPUT_IMAGE;
}

/* The element of the same tree whose id is this attribute's value. */
static DomNode *element_named_by(JSContext *ctx, DomNode *element, const char *attribute) {
    JSAtom id = JS_ValueToAtom(ctx, attribute_named(ctx, element, attribute));
    DomNode *named = id ? ids_find(ctx, node_root(element), id) : NULL;
    JS_FreeAtom(ctx, id);
    return named;
}

static bool takes_label(JSContext *ctx, const DomNode *node) {
    return element_is_control(node) ? input_type(ctx, node) != INPUT_HIDDEN
                                    : element_is_one_of(node, "meter output progress");
}

DomNode *label_control(JSContext *ctx, DomNode *label) {
    if (attribute_has(ctx, label, "for")) {
        DomNode *control = element_named_by(ctx, label, "for");
        return control && takes_label(ctx, control) ? control : NULL;
    }
    descendants_for_each(node, label) {
        if (takes_label(ctx, node)) return node;
    }
    return NULL;
}

DomNode *control_form(JSContext *ctx, DomNode *control) {
    if (!(control->flags & NODE_IN_PAGE) || !attribute_has(ctx, control, "form"))
        return element_closest(control, GUMBO_TAG_FORM);
    DomNode *form = element_named_by(ctx, control, "form");
    return form && form->tag == GUMBO_TAG_FORM ? form : NULL;
}

DomNode *form_next_listed(JSContext *ctx, DomNode *form, DomNode *after) {
    bool is_form = form->tag == GUMBO_TAG_FORM;
    /* Only a form with an id can have controls outside it. */
    DomNode *root = is_form && form->id && form->flags & NODE_IN_PAGE ? node_root(form) : form;
    for (DomNode *node = after ? after : root; (node = node_following(node, root));) {
        bool is_listed = element_is_control(node) || node->tag == GUMBO_TAG_FIELDSET ||
                         node->tag == GUMBO_TAG_OUTPUT;
        if (is_listed && (!is_form || control_form(ctx, node) == form)) return node;
    }
    return NULL;
}

void control_apply_checked(JSContext *ctx, DomNode *control, bool checked) {
    if (control->tag == GUMBO_TAG_OPTION) {
        option_set_selected(ctx, control, checked);
        return;
    }
    node_set_flag(control, NODE_CHECKED, checked);
    if (checked && control_is_radio(ctx, control)) radio_uncheck_others(ctx, control);
    dom_note_edit(ctx, control);
}

void control_set_checked(JSContext *ctx, DomNode *control, bool checked) {
    control->flags |= NODE_CHECKED_BY_HAND;
    control_apply_checked(ctx, control, checked);
}
