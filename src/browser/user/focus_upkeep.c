#include "browser/user/focus_upkeep.h"

#include "browser/dom/attributes.h"
#include "browser/dom/focus.h"
#include "browser/dom/shadow.h"

/* Chromium notices at a frame, and acts a little after the next. */
#define NOTICE_TIME (20 * MILLISECOND)

typedef struct FocusUpkeep {
    Dom *dom;
    uint64_t seen_version;
    Time seen_at, due;
    Task removal;
    uint64_t searched_version; /* for `autofocus` */
    bool is_autofocus_over;
} FocusUpkeep;

static bool is_focus_misplaced(JSContext *ctx) {
    DomNode *focused = node_retain(ctx, node_of(dom_of(ctx)->focused));
    bool is_misplaced = focused && !element_can_focus(ctx, focused);
    node_release(ctx, focused);
    return is_misplaced;
}

static void remove_focus(Task *task, Loop *loop) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    if (is_focus_misplaced(ctx)) focus_move(ctx, NULL);
}

static DomNode *find_autofocus(JSContext *ctx) {
    DomNode *document = dom_of(ctx)->document;
    for (DomNode *node = document; node; node = node_flat_following(ctx, node, document))
        if (node->type == NODE_ELEMENT && attribute_has(ctx, node, "autofocus") &&
            element_can_focus(ctx, node))
            return node;
    return NULL;
}

static void give_autofocus(Task *task, Loop *loop) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    focus_move(ctx, find_autofocus(ctx));
}

/* It happens once in the life of a page, and not if something else has got the focus first. */
void focus_upkeep_autofocus(Browser *browser) {
    static const TaskType type = {"autofocus", give_autofocus};
    FocusUpkeep *upkeep = browser->focus_upkeep;
    if (!upkeep || !upkeep->dom->has_autofocus || upkeep->is_autofocus_over ||
        upkeep->searched_version == upkeep->dom->version || browser->engine->stopped)
        return;
    upkeep->searched_version = upkeep->dom->version;
    if (!find_autofocus(browser->engine->ctx)) return;
    upkeep->is_autofocus_over = true;
    if (!JS_IsNull(upkeep->dom->focused)) return;
    Task task;
    task_init(&task, &type);
    browser_run_now(browser, &task);
}

/* Styles take time to work out, so a busy page is looked at only now and then. */
void focus_upkeep_watch(Browser *browser) {
    FocusUpkeep *upkeep = browser->focus_upkeep;
    if (!upkeep || upkeep->seen_version == upkeep->dom->version || upkeep->due != TIME_NEVER ||
        JS_IsNull(upkeep->dom->focused) || browser->engine->stopped)
        return;
    Time now = loop_peek_time(browser->loop);
    if (browser_next_queue(browser) && now < upkeep->seen_at + NOTICE_TIME) return;
    upkeep->seen_version = upkeep->dom->version;
    upkeep->seen_at = now;
    if (is_focus_misplaced(browser->engine->ctx)) upkeep->due = now + NOTICE_TIME;
}

Time focus_upkeep_deadline(const Browser *browser) {
    return browser->focus_upkeep ? browser->focus_upkeep->due : TIME_NEVER;
}

void focus_upkeep_queue_if_due(Browser *browser) {
    Time due = focus_upkeep_deadline(browser);
    if (due == TIME_NEVER || due > loop_peek_time(browser->loop)) return;
    FocusUpkeep *upkeep = browser->focus_upkeep;
    upkeep->due = TIME_NEVER;
    if (!task_is_queued(&upkeep->removal))
        browser_post(browser, PRIORITY_ORDINARY, &upkeep->removal, NULL);
}

bool focus_upkeep_install(Browser *browser) {
    static const StateType type = {sizeof(FocusUpkeep)};
    static const TaskType removal = {"blur", remove_focus};
    JSContext *ctx = browser->engine->ctx;
    FocusUpkeep *upkeep = browser->focus_upkeep = engine_state(ctx, &type);
    if (!upkeep) return false;
    *upkeep = (FocusUpkeep){.dom = dom_of(ctx), .due = TIME_NEVER};
    task_init(&upkeep->removal, &removal);
    return true;
}
