#include "browser/dom/activation.h"

#include "browser/dom/attributes.h"
#include "browser/dom/controls.h"
#include "browser/dom/details.h"
#include "browser/dom/focus.h"
#include "browser/dom/forms/radios.h"
#include "browser/dom/shadow.h"
#include "browser/dom/ui_events.h"
#include "engine/bind/builtins.h"

typedef enum Effect {
    EFFECT_NONE,
    EFFECT_TOGGLE,
    EFFECT_CHOOSE,
    EFFECT_SUBMIT,
    EFFECT_RESET,
    EFFECT_CLICK_CONTROL,
    EFFECT_FOLLOW_LINK,
    EFFECT_TOGGLE_DETAILS,
    EFFECT_ABSORB /* a control with no effect, which still keeps the click from its label */
} Effect;

static Effect effect_of_control(JSContext *ctx, DomNode *control) {
    InputType type = input_type(ctx, control);
    if (control_submits(ctx, control)) return EFFECT_SUBMIT;
    if (attribute_is(ctx, control, "type", "reset")) return EFFECT_RESET;
    if (type == INPUT_CHECKBOX) return EFFECT_TOGGLE;
    return type == INPUT_RADIO ? EFFECT_CHOOSE : EFFECT_ABSORB;
}

static Effect effect_of(JSContext *ctx, DomNode *node) {
    if (element_is_link(ctx, node)) return EFFECT_FOLLOW_LINK;
    if (element_is_summary(node)) return EFFECT_TOGGLE_DETAILS;
    if (node->tag == GUMBO_TAG_LABEL) return EFFECT_CLICK_CONTROL;
    return element_is_control(node) ? effect_of_control(ctx, node) : EFFECT_NONE;
}

/* Consumes `result`. */
static void report_if_failed(JSContext *ctx, JSValue result) {
    if (JS_IsException(result)) engine_report_exception(engine_of(ctx));
    JS_FreeValue(ctx, result);
}

void control_announce_change(JSContext *ctx, DomNode *control) {
    if (!(control->flags & NODE_IN_PAGE)) return;
    event_fire_plain(ctx, &control->target, "input", EVENT_BUBBLES | EVENT_COMPOSED);
    event_fire_plain(ctx, &control->target, "change", EVENT_BUBBLES);
}

static void click_control_of(JSContext *ctx, DomNode *label, bool trusted) {
    DomNode *control = node_retain(ctx, label_control(ctx, label));
    if (!control) return;
    if (element_can_focus(ctx, control)) focus_move(ctx, control);
    element_click(ctx, control, trusted);
    node_release(ctx, control);
}

static void take_effect(JSContext *ctx, DomNode *element, bool trusted) {
    DomNode *form = node_retain(ctx, control_form(ctx, element));
    switch (control_is_disabled(ctx, element) ? EFFECT_NONE : effect_of(ctx, element)) {
    case EFFECT_SUBMIT:
        form_request_submit(ctx, form, element);
        break;
    case EFFECT_RESET:
        if (form)
            report_if_failed(ctx, builtin_call(ctx, "browser/dom/forms/form", "resetForm", 1,
                                               &form->target.object));
        break;
    case EFFECT_CLICK_CONTROL:
        click_control_of(ctx, element, trusted);
        break;
    case EFFECT_FOLLOW_LINK:
        report_if_failed(ctx, dom_of(ctx)->hooks->follow_link(ctx, element));
        break;
    case EFFECT_TOGGLE_DETAILS:
        details_toggle(ctx, element->parent);
        break;
    default:
        break;
    }
    node_release(ctx, form);
}

/* Listeners already see the new state, which is taken back if one of them cancels the click. */
static bool click_checkable(JSContext *ctx, DomNode *control, EventTarget *target, Event *event) {
    bool was_checked = control->flags & NODE_CHECKED, radio = control_is_radio(ctx, control);
    DomNode *was_chosen = node_retain(ctx, radio ? chosen_radio(ctx, control) : NULL);
    unsigned was_indeterminate = radio ? 0 : control->flags & NODE_INDETERMINATE;
    control->flags &= ~was_indeterminate;
    control_set_checked(ctx, control, radio || !was_checked);
    bool allowed = event_propagate(ctx, target, event);
    if (!allowed) {
        control->flags |= was_indeterminate;
        control_set_checked(ctx, was_chosen ? was_chosen : control, was_chosen || was_checked);
    } else if (!radio || !was_checked) {
        control_announce_change(ctx, control);
    }
    node_release(ctx, was_chosen);
    return allowed;
}

bool control_blocks_event(JSContext *ctx, DomNode *node, const Event *event) {
    return event->flags & EVENT_TRUSTED && element_is_control(node) &&
           control_is_disabled(ctx, node) &&
           (event_is(ctx, event, "mousedown") || event_is(ctx, event, "mouseup") ||
            event_is(ctx, event, "click"));
}

bool activation_dispatch(JSContext *ctx, EventTarget *target, Event *event) {
    bool is_click = interface_inherits(&event->class->interface, &mouse_event_class.interface) &&
                    event_is(ctx, event, "click");
    DomNode *element = is_click ? (DomNode *)target : NULL;
    Effect effect = EFFECT_NONE;
    while (element && (effect = effect_of(ctx, element)) == EFFECT_NONE) {
        bool goes_on = event->flags & EVENT_BUBBLES && !control_blocks_event(ctx, element, event);
        element = goes_on ? node_flat_parent(ctx, element) : NULL;
    }
    if (!element) return event_propagate(ctx, target, event);

    bool allowed;
    node_retain(ctx, element);
    if (effect == EFFECT_TOGGLE || effect == EFFECT_CHOOSE) {
        allowed = click_checkable(ctx, element, target, event);
    } else {
        allowed = event_propagate(ctx, target, event);
        if (allowed) take_effect(ctx, element, event->flags & EVENT_TRUSTED);
    }
    node_release(ctx, element);
    return allowed;
}

Event *mouse_event_new(JSContext *ctx, const EventClass *class, const char *type) {
    Event *event = event_new(ctx, class, type, EVENT_BUBBLES | EVENT_CANCELABLE | EVENT_COMPOSED);
    event_set(ctx, event, "view", JS_GetGlobalObject(ctx));
    return event;
}

void element_click(JSContext *ctx, DomNode *element, bool trusted) {
    if (element->flags & NODE_BEING_CLICKED || control_is_disabled(ctx, element)) return;
    Event *event = mouse_event_new(ctx, &pointer_event_class, "click");
    event_set(ctx, event, "pointerId", JS_NewInt32(ctx, -1));
    if (event && !trusted) event->flags &= ~EVENT_TRUSTED;
    element->flags |= NODE_BEING_CLICKED;
    event_fire(ctx, &element->target, event);
    element->flags &= ~NODE_BEING_CLICKED;
}
