#include "browser/clicks.h"

#include <string.h>

#include "browser/dom/activation.h"
#include "browser/dom/controls.h"
#include "browser/dom/focus.h"
#include "browser/dom/selector.h"
#include "browser/dom/ui_events.h"
#include "browser/loader/page.h"
#include "browser/loop/errors.h"
#include "browser/loop/frames.h"
#include "engine/bind/values.h"

/* How long a page that is still busy must print nothing. */
#define QUIET_TIME (450 * MILLISECOND)

/* A page that only awaits results is not taken for quiet just because the explorer delays one. */
static Time quiet_time(const Loop *loop) {
    const Strategy *strategy = loop->scheduler->strategy;
    /* Not one expression: GCC 14.2 would read the delay even if there is no strategy. */
    if (!strategy || timers_deadline(loop) != TIME_NEVER) return QUIET_TIME;
    return QUIET_TIME + strategy->max_delay;
}

Time clicks_deadline(Browser *browser) {
    Page *page = browser->page;
    if (!page || !*page->clicks || page->stage != STAGE_LOADED) return TIME_NEVER;
    bool is_busy = loop_is_alive(browser->loop) || browser_next_queue(browser) ||
                   !queue_is_empty(&browser->idle.requests.queue);
    if (!is_busy) return TIME_AT_ONCE;
    return time_max(browser->agent->last_output, page->last_click) + quiet_time(browser->loop);
}

bool clicks_are_due(Browser *browser) {
    Time deadline = clicks_deadline(browser);
    return deadline != TIME_NEVER && deadline <= loop_peek_time(browser->loop);
}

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
    return event_fire(ctx, &node->target, event);
}

/* Fires at `node` and those of its ancestors that do not also hold `other`. */
static void fire_at_boundaries(JSContext *ctx, DomNode *node, DomNode *other,
                               const EventClass *class, const char *type, bool outermost_first) {
    Bytes chain = {0};
    for (; node && !node_contains(node, other); node = node->parent)
        bytes_append(&chain, &node, sizeof(DomNode *));
    DomNode **nodes = (DomNode **)chain.data;
    size_t count = chain.size / sizeof(DomNode *);
    for (size_t i = 0; i < count; i++)
        node_retain(ctx, nodes[i]);
    for (size_t i = 0; i < count; i++) {
        node = nodes[outermost_first ? count - 1 - i : i];
        event_fire(ctx, &node->target, event_new(ctx, class, type, 0));
        node_release(ctx, node);
    }
    bytes_free(&chain);
}

static void move_to(JSContext *ctx, Page *page, DomNode *element) {
    DomNode *left = node_of(page->hovered);
    if (left && !(left->flags & NODE_IN_PAGE)) left = NULL;
    for (const Device *device = devices; left != element && device < devices + countof(devices);
         device++) {
        if (left) fire(ctx, left, device->class, device->out);
        fire_at_boundaries(ctx, left, element, device->class, device->leave, false);
        fire(ctx, element, device->class, device->over);
        fire_at_boundaries(ctx, element, left, device->class, device->enter, true);
    }
    value_replace(ctx, &page->hovered, node_value(ctx, element));
    fire(ctx, element, &pointer_event_class, "pointermove");
    fire(ctx, element, &mouse_event_class, "mousemove");
}

static bool is_in_disabled_control(JSContext *ctx, DomNode *node) {
    while (node && !element_is_control(node))
        node = node->parent;
    return node && control_is_disabled(ctx, node);
}

static void press_and_release(JSContext *ctx, DomNode *element) {
    bool is_enabled = !is_in_disabled_control(ctx, element);
    /* Cancelling `pointerdown` holds back the mouse's events; cancelling `mousedown`, the focus. */
    bool has_mouse_events = fire(ctx, element, &pointer_event_class, "pointerdown") && is_enabled;
    if (has_mouse_events && fire(ctx, element, &mouse_event_class, "mousedown")) {
        DomNode *focusable = element;
        while (focusable && !element_can_focus(ctx, focusable))
            focusable = element_parent(focusable);
        focus_move(ctx, focusable);
    }
    if (!(element->flags & NODE_IN_PAGE)) return;
    fire(ctx, element, &pointer_event_class, "pointerup");
    if (has_mouse_events) fire(ctx, element, &mouse_event_class, "mouseup");
    if (is_enabled) fire(ctx, element, &pointer_event_class, "click");
}

/* NULL with an exception pending. */
static DomNode *find_target(JSContext *ctx, const char *text) {
    DomNode *document = dom_of(ctx)->document;
    Selector *selector = selector_parse(ctx, text, strlen(text));
    DomNode *element = selector ? selector_find(ctx, selector, document, document) : NULL;
    if (selector && !element) throw_error(ctx, NULL, "no element matches '%s'", text);
    selector_free(JS_GetRuntime(ctx), selector);
    return node_retain(ctx, element);
}

static void click_run(Task *task, Loop *loop) {
    Browser *browser = browser_of_loop(loop);
    JSContext *ctx = browser->engine->ctx;
    DomNode *element = find_target(ctx, *browser->page->clicks++);
    if (!element) {
        errors_give_up(browser, "--click");
        return;
    }
    move_to(ctx, browser->page, element);
    press_and_release(ctx, element);
    node_release(ctx, element);
}

void clicks_run_next(Browser *browser) {
    static const TaskType type = {"click", click_run};
    Task task;
    task_init(&task, &type);
    browser_run_now(browser, &task);
    browser->page->last_click = loop_peek_time(browser->loop);
    /* After a user's input, Chromium holds other tasks back until it has drawn the answer. */
    frames_render(browser);
}
