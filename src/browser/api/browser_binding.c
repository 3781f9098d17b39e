#include "browser/dom/ui_events.h"
#include "browser/loader/page.h"
#include "browser/loader/resource.h"
#include "browser/loop/timers.h"
#include "engine/bind/values.h"
#include "web/messaging/message_event.h"

/* Chromium moves through the history by asking its browser process. Once the answer is there, it
 * runs before ordinary tasks. */
static JSValue queue_traversal(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    source_init(loop_of(ctx), &browser_of(ctx)->traversals, REACH_PROCESS, "history.go");
    bool at_once = loop_choose_unusual(loop_of(ctx), "the history moved before the next task");
    PageTimer model = {.kind = TIMER_TRAVERSAL,
                       PRIORITY_BLOCKING,
                       "history.go",
                       .delay = at_once ? 0 : MILLISECOND,
                       .handler = JS_DupValue(ctx, argv[0])};
    return page_timer_start(browser_of(ctx), &model, NULL);
}

/* Unlike the event's constructor, this keeps `data` that is undefined. */
static JSValue queue_window_message(JSContext *ctx, JSValueConst self, int argc,
                                    JSValueConst *argv) {
    Event *event = event_new(ctx, &message_event_class, "message", 0);
    event_set(ctx, event, "data", JS_DupValue(ctx, argv[0]));
    if (JS_IsObject(argv[1])) event_set(ctx, event, "ports", JS_DupValue(ctx, argv[1]));
    event_set(ctx, event, "origin", JS_NewString(ctx, PAGE_ORIGIN));
    event_set(ctx, event, "source", JS_GetGlobalObject(ctx));
    event_queue(ctx, target_global(ctx), event, "message");
    return JS_UNDEFINED;
}

static JSValue has_loaded(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewBool(ctx, browser_of(ctx)->page->stage == STAGE_LOADED);
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("hasLoaded", 0, has_loaded),
    JS_CFUNC_DEF("queueWindowMessage", 2, queue_window_message),
    JS_CFUNC_DEF("queueTraversal", 1, queue_traversal),
};

static const Interface *const interfaces[] = {&pop_state_event_class.interface,
                                              &hash_change_event_class.interface, NULL};

JSValue browser_binding(JSContext *ctx) {
    JSValue exports = object_with(ctx, members, countof(members));
    if (!JS_IsException(exports) && !interfaces_expose(ctx, exports, interfaces))
        value_replace(ctx, &exports, JS_EXCEPTION);
    return exports;
}
