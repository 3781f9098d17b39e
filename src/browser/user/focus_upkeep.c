#include "browser/user/focus_upkeep.h"

#include "browser/dom/focus.h"

/* Chromium notices at a frame, and acts a little after the next. */
#define NOTICE_TIME (20 * MILLISECOND)

typedef struct FocusUpkeep {
    Dom *dom;
    uint64_t seen_version;
    Time seen_at, due;
    Task removal;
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
