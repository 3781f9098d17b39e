#include "browser/user/pointer.h"

#include <string.h>

#include "browser/dom/activation.h"
#include "browser/dom/controls.h"
#include "browser/dom/focus.h"
#include "browser/dom/rendering.h"
#include "browser/dom/shadow.h"
#include "browser/dom/ui_events.h"
#include "browser/user/editing.h"
#include "browser/user/locate.h"
#include "engine/bind/values.h"

typedef struct Device {
    const EventClass *class;
    const char *over, *enter, *out, *leave;
} Device;

static const Device devices[] = {
    {&pointer_event_class, "pointerover", "pointerenter", "pointerout", "pointerleave"},
    {&mouse_event_class, "mouseover", "mouseenter", "mouseout", "mouseleave"},
};

static bool fire(JSContext *ctx, DomNode *node, const EventClass *class, const char *type) {
    Event *event = mouse_event_new(ctx, class, type);
    bool presses = strstr(type, "down") != NULL, is_click = strcmp(type, "click") == 0;
    bool uses_button = presses || is_click || strstr(type, "up");
    event_set(ctx, event, "pointerType", JS_NewString(ctx, "mouse"));
    event_set(ctx, event, "pointerId", JS_NewInt32(ctx, 1));
    event_set(ctx, event, "buttons", JS_NewInt32(ctx, presses));
    event_set(ctx, event, "which", JS_NewInt32(ctx, uses_button));
    if (is_click || (uses_button && class == &mouse_event_class))
        event_set(ctx, event, "detail", JS_NewInt32(ctx, 1));
    if (!event || !control_blocks_event(ctx, node, event))
        return event_fire(ctx, &node->target, event);
    JS_FreeValue(ctx, event->object);
    return false;
}

/* The node and those that it is shown within, the innermost first. */
static Bytes chain_of(JSContext *ctx, DomNode *node) {
    Bytes chain = {0};
    for (; node; node = node_flat_parent(ctx, node))
        bytes_append(&chain, &node, sizeof(DomNode *));
    return chain;
}

/* Fires at `node` and those of its ancestors that do not also hold `other`. */
static void fire_at_boundaries(JSContext *ctx, DomNode *node, DomNode *other,
                               const EventClass *class, const char *type, bool outermost_first) {
    Bytes chain = chain_of(ctx, node), other_chain = chain_of(ctx, other);
    DomNode **nodes = (DomNode **)chain.data, **others = (DomNode **)other_chain.data;
    size_t count = chain.size / sizeof(DomNode *), left = other_chain.size / sizeof(DomNode *);
    for (; count && left && nodes[count - 1] == others[left - 1]; left--)
        count--;
    bytes_free(&other_chain);
    for (size_t i = 0; i < count; i++)
        node_retain(ctx, nodes[i]);
    for (size_t i = 0; i < count; i++) {
        node = nodes[outermost_first ? count - 1 - i : i];
        event_fire(ctx, &node->target, event_new(ctx, class, type, 0));
        node_release(ctx, node);
    }
    bytes_free(&chain);
}

static void move_to(JSContext *ctx, DomNode *element) {
    Dom *dom = dom_of(ctx);
    DomNode *left = node_of(dom->hovered);
    if (left && !(left->flags & NODE_IN_PAGE)) left = NULL;
    for (const Device *device = devices; left != element && device < devices + countof(devices);
         device++) {
        if (left) fire(ctx, left, device->class, device->out);
        fire_at_boundaries(ctx, left, element, device->class, device->leave, false);
        fire(ctx, element, device->class, device->over);
        fire_at_boundaries(ctx, element, left, device->class, device->enter, true);
    }
    value_replace(ctx, &dom->hovered, node_value(ctx, element));
    fire(ctx, element, &pointer_event_class, "pointermove");
    fire(ctx, element, &mouse_event_class, "mousemove");
}

static bool is_in_disabled_control(JSContext *ctx, DomNode *node) {
    while (node && !element_is_control(node))
        node = node_flat_parent(ctx, node);
    return node && control_is_disabled(ctx, node);
}

static bool is_within_reach(JSContext *ctx, DomNode *element) {
    return element_is_visible(ctx, element) && !element_is_inert(ctx, element) &&
           element_takes_pointer(ctx, element);
}

/* The click is taken to fall beyond a field's text. */
static void focus_clicked(JSContext *ctx, DomNode *element) {
    DomNode *focusable = element;
    while (focusable && !element_can_focus(ctx, focusable))
        focusable = node_flat_parent(ctx, focusable);
    editing_put_caret_at_end(ctx, focusable);
    focus_set_starting_point(ctx, element);
    focus_move(ctx, focusable);
}

static void press_and_release(JSContext *ctx, DomNode *element) {
    /* Cancelling `pointerdown` holds back the mouse's events; cancelling `mousedown`, the focus. */
    bool has_mouse_events = fire(ctx, element, &pointer_event_class, "pointerdown");
    if (has_mouse_events && fire(ctx, element, &mouse_event_class, "mousedown"))
        focus_clicked(ctx, element);
    if (!is_within_reach(ctx, element)) return;
    fire(ctx, element, &pointer_event_class, "pointerup");
    if (has_mouse_events) fire(ctx, element, &mouse_event_class, "mouseup");
    fire(ctx, element, &pointer_event_class, "click");
}

/* CLICK_DONE if it can be clicked. The caller releases `*element`, which may be NULL. */
static ClickOutcome find_target(JSContext *ctx, const char *text, DomNode **element) {
    if (!locate_element(ctx, text, element)) return CLICK_FAILED;
    if (!node_retain(ctx, *element)) return CLICK_MISSING;
    return is_within_reach(ctx, *element) ? CLICK_DONE : CLICK_OUT_OF_REACH;
}

ClickOutcome pointer_click(JSContext *ctx, const char *selector) {
    DomNode *element;
    ClickOutcome outcome = find_target(ctx, selector, &element);
    if (outcome == CLICK_DONE) {
        move_to(ctx, element);
        press_and_release(ctx, element);
    }
    node_release(ctx, element);
    return outcome;
}

bool pointer_can_use(JSContext *ctx, const char *selector) {
    DomNode *element;
    ClickOutcome outcome = find_target(ctx, selector, &element);
    if (outcome == CLICK_FAILED) discard_exception(ctx); /* the click itself will report it */
    bool can_use = outcome == CLICK_DONE && !is_in_disabled_control(ctx, element);
    node_release(ctx, element);
    return can_use;
}
