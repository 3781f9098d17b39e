#include "browser/dom/focus.h"

#include <limits.h>

#include "browser/dom/attributes.h"
#include "browser/dom/controls.h"
#include "browser/dom/reflect.h"
#include "browser/dom/rendering.h"
#include "browser/dom/shadow.h"
#include "browser/dom/ui_events.h"
#include "browser/dom/value.h"
#include "engine/bind/values.h"

bool element_is_editing_host(JSContext *ctx, const DomNode *element) {
    return attribute_is(ctx, element, "contenteditable", "") ||
           attribute_is(ctx, element, "contenteditable", "true") ||
           attribute_is(ctx, element, "contenteditable", "plaintext-only");
}

#define NO_TAB_INDEX INT_MIN

static bool is_focusable_by_nature(JSContext *ctx, const DomNode *element) {
    return element_is_control(element) || element_is_link(ctx, element) ||
           element_is_summary(element) || element_is_editing_host(ctx, element);
}

int element_tab_index(JSContext *ctx, DomNode *element) {
    int fallback = is_focusable_by_nature(ctx, element) ? 0 : -1;
    return attribute_integer(ctx, element, "tabindex", fallback);
}

static bool can_focus_itself(JSContext *ctx, DomNode *element) {
    if (element->type != NODE_ELEMENT || !(element->flags & NODE_IN_PAGE)) return false;
    return (is_focusable_by_nature(ctx, element) || element->flags & NODE_DIALOG ||
            attribute_integer(ctx, element, "tabindex", NO_TAB_INDEX) != NO_TAB_INDEX) &&
           !control_is_disabled(ctx, element) && !element_is_inert(ctx, element) &&
           element_is_visible(ctx, element);
}

/* For a host that delegates the focus, what has it within its shadow tree or else the first that
 * can take it, which may be NULL. For any other element, itself. */
static DomNode *delegate_of(JSContext *ctx, DomNode *element) {
    DomNode *shadow = element ? node_shadow(element) : NULL;
    if (!shadow || !(shadow->flags & NODE_DELEGATES_FOCUS)) return element;
    DomNode *focused = node_of(dom_of(ctx)->focused);
    if (focused && node_contains(shadow, node_seen_from(focused, shadow))) return focused;
    for (DomNode *node = element; (node = node_flat_following(ctx, node, element));)
        if (can_focus_itself(ctx, node)) return node;
    return NULL;
}

bool element_can_focus(JSContext *ctx, DomNode *element) {
    DomNode *delegate = delegate_of(ctx, element);
    return delegate && can_focus_itself(ctx, delegate);
}

static void close_starting_point(JSContext *ctx, void *state) {
    node_release(ctx, *(DomNode **)state);
    *(DomNode **)state = NULL;
}

/* NULL when out of memory: Tab then starts at the top. */
static DomNode **starting_point_of(JSContext *ctx) {
    static const StateType type = {sizeof(DomNode *), NULL, close_starting_point};
    DomNode **point = engine_state(ctx, &type);
    if (!point) discard_exception(ctx);
    return point;
}

DomNode *focus_starting_point(JSContext *ctx) {
    DomNode **point = starting_point_of(ctx);
    return point && *point && (*point)->flags & NODE_IN_PAGE ? *point : NULL;
}

void focus_set_starting_point(JSContext *ctx, DomNode *node) {
    DomNode **point = starting_point_of(ctx);
    if (!point) return;
    DomNode *old = *point;
    *point = node_retain(ctx, node);
    node_release(ctx, old);
}

void focus_commit_edits(JSContext *ctx, DomNode *element) {
    if (control_commit(ctx, element))
        event_fire_plain(ctx, &element->target, "change", EVENT_BUBBLES);
}

static void fire_focus(JSContext *ctx, DomNode *element, const char *type, unsigned flags,
                       DomNode *other) {
    Event *event = event_new(ctx, &focus_event_class, type, flags | EVENT_COMPOSED);
    event_set(ctx, event, "view", JS_GetGlobalObject(ctx));
    event_set(ctx, event, "relatedTarget", node_value(ctx, other));
    event_fire(ctx, &element->target, event);
}

/* Once a listener has moved the focus itself, it no longer goes to `element`. */
static DomNode *unless_moved(const Dom *dom, DomNode *element) {
    return JS_IsNull(dom->focused) ? element : NULL;
}

void focus_move(JSContext *ctx, DomNode *element) {
    Dom *dom = dom_of(ctx);
    DomNode *previous = node_of(dom->focused);
    element = delegate_of(ctx, element);
    if (previous == element) return;
    dom->focused = JS_NULL;
    node_retain(ctx, element);
    if (previous) {
        focus_commit_edits(ctx, previous);
        fire_focus(ctx, previous, "blur", 0, unless_moved(dom, element));
        fire_focus(ctx, previous, "focusout", EVENT_BUBBLES, unless_moved(dom, element));
    }
    if (unless_moved(dom, element) && (!previous || can_focus_itself(ctx, element))) {
        dom->focused = node_value(ctx, element);
        focus_set_starting_point(ctx, element);
        fire_focus(ctx, element, "focus", 0, previous);
        if (node_of(dom->focused) == element)
            fire_focus(ctx, element, "focusin", EVENT_BUBBLES, previous);
    }
    node_release(ctx, element);
    node_release(ctx, previous);
}
