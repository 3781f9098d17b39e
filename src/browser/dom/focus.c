#include "browser/dom/focus.h"

#include "browser/dom/attributes.h"
#include "browser/dom/controls.h"
#include "browser/dom/ui_events.h"

bool element_can_focus(JSContext *ctx, DomNode *element) {
    if (!(element->flags & NODE_IN_PAGE) || control_is_disabled(ctx, element)) return false;
    return element_is_control(element) || element_is_link(ctx, element) ||
           element_is_summary(element) || attribute_has(ctx, element, "tabindex") ||
           attribute_has(ctx, element, "contenteditable");
}

static void fire_focus(JSContext *ctx, DomNode *element, const char *type, unsigned flags,
                       DomNode *other) {
    Event *event = event_new(ctx, &focus_event_class, type, flags | EVENT_COMPOSED);
    event_set(ctx, event, "relatedTarget", node_value(ctx, other));
    event_fire(ctx, &element->target, event);
}

void focus_move(JSContext *ctx, DomNode *element) {
    Dom *dom = dom_of(ctx);
    DomNode *previous = node_of(dom->focused);
    if (previous == element) return;
    dom->focused = JS_NULL;
    node_retain(ctx, element);
    if (previous) {
        fire_focus(ctx, previous, "blur", 0, element);
        fire_focus(ctx, previous, "focusout", EVENT_BUBBLES,
                   JS_IsNull(dom->focused) ? element : NULL);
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
