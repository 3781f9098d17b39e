#include "browser/dom/details.h"

#include "agent/agent.h"
#include "browser/dom/attributes.h"
#include "browser/dom/ui_events.h"

void details_toggle(JSContext *ctx, DomNode *details) {
    JSValue open = attribute_has(ctx, details, "open") ? JS_NULL : JS_NewString(ctx, "");
    if (!attribute_set_named(ctx, details, "open", open)) engine_report_exception(engine_of(ctx));
}

typedef struct Toggle {
    Task task;
    DomNode *details; /* with a reference */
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

static bool queue_event(JSContext *ctx, DomNode *details) {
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

/* Of the <details> that share a name, only one is open. */
static bool close_others(JSContext *ctx, DomNode *details) {
    JSValueConst name = attribute_named(ctx, details, "name");
    if (!JS_ToBool(ctx, name)) return true;
    DomNode *root = node_root(details);
    subtree_for_each(other,
                     root) if (other != details && other->tag == GUMBO_TAG_DETAILS &&
                               attribute_has(ctx, other, "open") &&
                               JS_IsStrictEqual(ctx, name, attribute_named(ctx, other, "name")) &&
                               !attribute_store_named(ctx, other, "open", JS_NULL)) return false;
    return true;
}

bool details_open_changed(JSContext *ctx, DomNode *details) {
    return queue_event(ctx, details) &&
           (!attribute_has(ctx, details, "open") || close_others(ctx, details));
}
