#include "browser/dom/controls.h"

#include "agent/agent.h"
#include "browser/dom/attributes.h"
#include "browser/dom/ids.h"
#include "browser/dom/ui_events.h"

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

bool control_is_disabled(JSContext *ctx, DomNode *element) {
    if (!element_is_control(element)) return false;
    for (DomNode *node = element; node; node = element_closest(node->parent, GUMBO_TAG_FIELDSET))
        if (attribute_has(ctx, node, "disabled")) return true;
    return false;
}

static DomNode *root_of(DomNode *node) {
    while (node->parent)
        node = node->parent;
    return node;
}

bool control_is_radio(JSContext *ctx, const DomNode *node) {
    return node->tag == GUMBO_TAG_INPUT && attribute_is(ctx, node, "type", "radio");
}

DomNode *chosen_radio(JSContext *ctx, DomNode *radio) {
    JSValueConst name = attribute_named(ctx, radio, "name");
    if (radio->flags & NODE_CHECKED) return radio;
    if (!JS_ToBool(ctx, name)) return NULL;
    DomNode *form = element_closest(radio, GUMBO_TAG_FORM), *root = form ? form : root_of(radio);
    descendants_for_each(node, root) {
        if (node->flags & NODE_CHECKED && control_is_radio(ctx, node) &&
            JS_IsStrictEqual(ctx, name, attribute_named(ctx, node, "name")) &&
            element_closest(node, GUMBO_TAG_FORM) == form)
            return node;
    }
    return NULL;
}

void control_set_checked(JSContext *ctx, DomNode *control, bool checked) {
    DomNode *chosen = checked && control_is_radio(ctx, control) ? chosen_radio(ctx, control) : NULL;
    if (chosen) chosen->flags &= ~NODE_CHECKED;
    control->flags &= ~NODE_CHECKED;
    control->flags |= NODE_CHECKED_BY_HAND | (checked ? NODE_CHECKED : 0);
}

DomNode *label_control(JSContext *ctx, DomNode *label) {
    JSValueConst id = attribute_named(ctx, label, "for");
    if (JS_IsNull(id)) {
        descendants_for_each(node, label) {
            if (element_is_control(node)) return node;
        }
        return NULL;
    }
    JSAtom atom = JS_ValueToAtom(ctx, id);
    DomNode *control = atom ? ids_find(ctx, root_of(label), atom) : NULL;
    JS_FreeAtom(ctx, atom);
    return control && element_is_control(control) ? control : NULL;
}

void form_request_submit(JSContext *ctx, DomNode *form, DomNode *submitter) {
    if (!form || !(form->flags & NODE_IN_PAGE)) return;
    Event *event = event_new(ctx, &submit_event_class, "submit", EVENT_BUBBLES | EVENT_CANCELABLE);
    event_set(ctx, event, "submitter", node_value(ctx, submitter));
    if (event_fire(ctx, &form->target, event))
        agent_printf(agent_of(ctx), OUTPUT_STDERR,
                     "gyre: a form was submitted; the page stays, since gyre does not navigate\n");
}
