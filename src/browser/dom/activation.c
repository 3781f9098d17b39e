#include "browser/dom/activation.h"

#include "browser/dom/attributes.h"
#include "browser/dom/ids.h"
#include "browser/dom/ui_events.h"
#include "engine/builtins.h"
#include "engine/values.h"
#include "web/agent.h"

typedef enum Effect {
    EFFECT_NONE,
    EFFECT_TOGGLE,
    EFFECT_CHOOSE,
    EFFECT_SUBMIT,
    EFFECT_RESET,
    EFFECT_PASS_ON,
    EFFECT_FOLLOW,
    EFFECT_DISCLOSE,
    EFFECT_ABSORB /* a control with no effect, which still keeps the click from its label */
} Effect;

bool element_is_control(const Node *element) {
    return element->tag == GUMBO_TAG_BUTTON || element->tag == GUMBO_TAG_INPUT ||
           element->tag == GUMBO_TAG_SELECT || element->tag == GUMBO_TAG_TEXTAREA;
}

bool control_is_disabled(JSContext *ctx, Node *element) {
    if (!element_is_control(element)) return false;
    for (Node *node = element; node; node = element_closest(node->parent, GUMBO_TAG_FIELDSET))
        if (attribute_has(ctx, node, "disabled")) return true;
    return false;
}

static Node *root_of(Node *node) {
    while (node->parent)
        node = node->parent;
    return node;
}

static bool is_radio(JSContext *ctx, const Node *node) {
    return node->tag == GUMBO_TAG_INPUT && attribute_is(ctx, node, "type", "radio");
}

/* The button of this one's group that is checked, which may be itself. */
static Node *chosen_radio(JSContext *ctx, Node *radio) {
    JSValueConst name = attribute_named(ctx, radio, "name");
    if (radio->flags & NODE_CHECKED) return radio;
    if (!JS_ToBool(ctx, name)) return NULL;
    Node *form = element_closest(radio, GUMBO_TAG_FORM), *root = form ? form : root_of(radio);
    descendants_for_each(node, root) {
        if (node->flags & NODE_CHECKED && is_radio(ctx, node) &&
            JS_StrictEq(ctx, name, attribute_named(ctx, node, "name")) &&
            element_closest(node, GUMBO_TAG_FORM) == form)
            return node;
    }
    return NULL;
}

void control_set_checked(JSContext *ctx, Node *control, bool checked) {
    Node *chosen = checked && is_radio(ctx, control) ? chosen_radio(ctx, control) : NULL;
    if (chosen) chosen->flags &= ~NODE_CHECKED;
    control->flags &= ~NODE_CHECKED;
    control->flags |= NODE_CHECKED_BY_HAND | (checked ? NODE_CHECKED : 0);
}

Node *label_control(JSContext *ctx, Node *label) {
    JSValueConst id = attribute_named(ctx, label, "for");
    if (JS_IsNull(id)) {
        descendants_for_each(node, label) {
            if (element_is_control(node)) return node;
        }
        return NULL;
    }
    JSAtom atom = JS_ValueToAtom(ctx, id);
    Node *control = atom ? ids_find(ctx, root_of(label), atom) : NULL;
    JS_FreeAtom(ctx, atom);
    return control && element_is_control(control) ? control : NULL;
}

void form_request_submit(JSContext *ctx, Node *form, Node *submitter) {
    if (!form || !(form->flags & NODE_IN_PAGE)) return;
    Event *event = event_new(ctx, &submit_event_class, "submit", EVENT_BUBBLES | EVENT_CANCELABLE);
    event_set(ctx, event, "submitter", node_value(ctx, submitter));
    if (event_fire(ctx, &form->target, event))
        agent_printf(agent_of(ctx), OUTPUT_STDERR,
                     "gyre: a form was submitted; the page stays, since gyre does not navigate\n");
}

static Effect effect_of_control(JSContext *ctx, Node *control) {
    bool is_button = control->tag == GUMBO_TAG_BUTTON;
    if (!is_button && control->tag != GUMBO_TAG_INPUT) return EFFECT_ABSORB;
    if (attribute_is(ctx, control, "type", "reset")) return EFFECT_RESET;
    if (is_button)
        return attribute_is(ctx, control, "type", "button") ? EFFECT_ABSORB : EFFECT_SUBMIT;
    if (attribute_is(ctx, control, "type", "checkbox")) return EFFECT_TOGGLE;
    if (is_radio(ctx, control)) return EFFECT_CHOOSE;
    return attribute_is(ctx, control, "type", "submit") ||
                   attribute_is(ctx, control, "type", "image")
               ? EFFECT_SUBMIT
               : EFFECT_ABSORB;
}

static Effect effect_of(JSContext *ctx, Node *node) {
    switch (node->tag) {
    case GUMBO_TAG_A:
    case GUMBO_TAG_AREA:
        return attribute_has(ctx, node, "href") ? EFFECT_FOLLOW : EFFECT_NONE;
    case GUMBO_TAG_LABEL:
        return EFFECT_PASS_ON;
    case GUMBO_TAG_SUMMARY:
        return node->parent && node->parent->tag == GUMBO_TAG_DETAILS ? EFFECT_DISCLOSE
                                                                      : EFFECT_NONE;
    default:
        return element_is_control(node) ? effect_of_control(ctx, node) : EFFECT_NONE;
    }
}

static void call_builtin(JSContext *ctx, const char *id, const char *name, JSValueConst argument) {
    JSValue result = builtin_call(ctx, id, name, 1, &argument);
    if (JS_IsException(result)) engine_report_exception(engine_of(ctx));
    JS_FreeValue(ctx, result);
}

static void announce_change(JSContext *ctx, Node *control) {
    if (!(control->flags & NODE_IN_PAGE)) return;
    event_fire_plain(ctx, &control->target, "input", EVENT_BUBBLES | EVENT_COMPOSED);
    event_fire_plain(ctx, &control->target, "change", EVENT_BUBBLES);
}

static void pass_on(JSContext *ctx, Node *label, bool trusted) {
    Node *control = node_retain(ctx, label_control(ctx, label));
    if (!control) return;
    if (element_can_focus(ctx, control)) focus_move(ctx, control);
    element_click(ctx, control, trusted);
    node_release(ctx, control);
}

static void disclose(JSContext *ctx, Node *details) {
    JSValue open = attribute_has(ctx, details, "open") ? JS_NULL : JS_NewString(ctx, "");
    if (!attribute_set_named(ctx, details, "open", open)) engine_report_exception(engine_of(ctx));
}

typedef struct Toggle {
    Task task;
    Node *details; /* with a reference */
    bool was_open;
} Toggle;

static void toggle_free(Task *task, Loop *loop) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    node_release(ctx, container_of(task, Toggle, task)->details);
    js_free(ctx, task);
}

static void toggle_run(Task *task, Loop *loop) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    Toggle *toggle = container_of(task, Toggle, task);
    bool is_open = attribute_has(ctx, toggle->details, "open");
    Event *event = event_new(ctx, &toggle_event_class, "toggle", 0);
    event_set(ctx, event, "oldState", JS_NewString(ctx, toggle->was_open ? "open" : "closed"));
    event_set(ctx, event, "newState", JS_NewString(ctx, is_open ? "open" : "closed"));
    toggle->details->flags &= ~NODE_TOGGLING;
    event_fire(ctx, &toggle->details->target, event);
    toggle_free(task, loop);
}

bool details_toggled(JSContext *ctx, Node *details) {
    static const TaskType type = {"toggle", toggle_run, toggle_free};
    if (details->flags & NODE_TOGGLING) return true;
    Toggle *toggle = js_malloc(ctx, sizeof *toggle);
    if (!toggle) return false;
    toggle->details = node_retain(ctx, details);
    toggle->was_open = !attribute_has(ctx, details, "open");
    details->flags |= NODE_TOGGLING;
    task_init(&toggle->task, &type);
    agent_of(ctx)->host->queue_task(agent_of(ctx), &toggle->task, NULL);
    return true;
}

static void take_effect(JSContext *ctx, Node *element, bool trusted) {
    Node *form = node_retain(ctx, element_closest(element, GUMBO_TAG_FORM));
    switch (control_is_disabled(ctx, element) ? EFFECT_NONE : effect_of(ctx, element)) {
    case EFFECT_SUBMIT:
        form_request_submit(ctx, form, element);
        break;
    case EFFECT_RESET:
        if (form) call_builtin(ctx, "browser/dom/forms", "resetForm", form->target.object);
        break;
    case EFFECT_PASS_ON:
        pass_on(ctx, element, trusted);
        break;
    case EFFECT_FOLLOW:
        call_builtin(ctx, "browser/history", "followLink", element->target.object);
        break;
    case EFFECT_DISCLOSE:
        disclose(ctx, element->parent);
        break;
    default:
        break;
    }
    node_release(ctx, form);
}

/* Listeners already see the new state, which is taken back if one of them cancels the click. */
static bool click_checkable(JSContext *ctx, Node *control, EventTarget *target, Event *event) {
    bool was_checked = control->flags & NODE_CHECKED, radio = is_radio(ctx, control);
    Node *was_chosen = node_retain(ctx, radio ? chosen_radio(ctx, control) : NULL);
    unsigned was_indeterminate = radio ? 0 : control->flags & NODE_INDETERMINATE;
    control->flags &= ~was_indeterminate;
    control_set_checked(ctx, control, radio || !was_checked);
    bool allowed = event_propagate(ctx, target, event);
    if (!allowed) {
        control->flags |= was_indeterminate;
        control_set_checked(ctx, was_chosen ? was_chosen : control, was_chosen || was_checked);
    } else if (!radio || !was_checked) {
        announce_change(ctx, control);
    }
    node_release(ctx, was_chosen);
    return allowed;
}

bool activation_dispatch(JSContext *ctx, EventTarget *target, Event *event) {
    bool is_click = interface_inherits(&event->class->interface, &mouse_event_class.interface) &&
                    event_is(ctx, event, "click");
    Node *element = is_click ? (Node *)target : NULL;
    Effect effect = EFFECT_NONE;
    while (element && (effect = effect_of(ctx, element)) == EFFECT_NONE)
        element = event->flags & EVENT_BUBBLES ? element->parent : NULL;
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

void element_click(JSContext *ctx, Node *element, bool trusted) {
    if (element->flags & NODE_BEING_CLICKED || control_is_disabled(ctx, element)) return;
    Event *event = mouse_event_new(ctx, &pointer_event_class, "click");
    if (event && !trusted) event->flags &= ~EVENT_TRUSTED;
    element->flags |= NODE_BEING_CLICKED;
    event_fire(ctx, &element->target, event);
    element->flags &= ~NODE_BEING_CLICKED;
}

bool element_can_focus(JSContext *ctx, Node *element) {
    if (!(element->flags & NODE_IN_PAGE) || control_is_disabled(ctx, element)) return false;
    Effect effect = effect_of(ctx, element);
    return (effect != EFFECT_NONE && effect != EFFECT_PASS_ON) ||
           attribute_has(ctx, element, "tabindex") ||
           attribute_has(ctx, element, "contenteditable");
}

static void fire_focus(JSContext *ctx, Node *element, const char *type, unsigned flags,
                       Node *other) {
    Event *event = event_new(ctx, &focus_event_class, type, flags | EVENT_COMPOSED);
    event_set(ctx, event, "relatedTarget", node_value(ctx, other));
    event_fire(ctx, &element->target, event);
}

void focus_move(JSContext *ctx, Node *element) {
    Dom *dom = dom_of(ctx);
    Node *previous = node_of(dom->focused);
    if (previous == element) return;
    dom->focused = JS_NULL;
    node_retain(ctx, element);
    if (previous) {
        fire_focus(ctx, previous, "blur", 0, element);
        fire_focus(ctx, previous, "focusout", EVENT_BUBBLES, element);
    }
    /* A listener may have moved the focus itself, or removed the element. */
    if (element && element->flags & NODE_IN_PAGE && JS_IsNull(dom->focused)) {
        dom->focused = node_value(ctx, element);
        fire_focus(ctx, element, "focus", 0, previous);
        if (node_of(dom->focused) == element)
            fire_focus(ctx, element, "focusin", EVENT_BUBBLES, previous);
    }
    node_release(ctx, element);
    node_release(ctx, previous);
}
