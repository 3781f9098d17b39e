#include "browser/dom/text.h"
#include "browser/dom/ui_events.h"
#include "browser/resource.h"
#include "browser/timers.h"
#include "engine/source.h"
#include "engine/values.h"
#include "web/messaging/message_event.h"

static JSValue current_url(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewString(ctx, browser_url(agent_of(ctx)));
}

enum {
    SET,
    RESOLVE,
    FIND,
    CONTENT_TYPE
};

static JSValue use_url(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int how) {
    Agent *agent = agent_of(ctx);
    const char *url = JS_ToCString(ctx, argv[0]);
    if (!url) return JS_EXCEPTION;
    Bytes found = {0};
    JSValue result = JS_UNDEFINED;
    if (how == CONTENT_TYPE)
        result = JS_NewString(ctx, resource_content_type(url));
    else if (how == SET && !browser_set_address(agent, browser_folder(agent), url))
        result = JS_ThrowOutOfMemory(ctx);
    else if ((how == RESOLVE && browser_resolve_url(agent, url, &found)) ||
             (how == FIND && resource_find(browser_folder(agent), url, &found)))
        result = bytes_to_string(ctx, &found);
    bytes_free(&found);
    JS_FreeCString(ctx, url);
    return result;
}

static JSValue read_script(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Bytes text = {0};
    const char *path = JS_ToCString(ctx, argv[0]);
    JSValue result = path && source_read(ctx, path, &text)
                         ? string_from_utf8(ctx, bytes_text(&text), text.size)
                         : JS_EXCEPTION;
    JS_FreeCString(ctx, path);
    bytes_free(&text);
    return result;
}

/* The answer of the browser's process goes before ordinary tasks, once it is there. */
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

static const JSCFunctionListEntry members[] = {
    JS_PROP_STRING_DEF("ORIGIN", PAGE_ORIGIN, 0),
    JS_CFUNC_DEF("queueWindowMessage", 2, queue_window_message),
    JS_CFUNC_DEF("currentUrl", 0, current_url),
    JS_CFUNC_MAGIC_DEF("setCurrentUrl", 1, use_url, SET),
    JS_CFUNC_MAGIC_DEF("resolveUrl", 1, use_url, RESOLVE),
    JS_CFUNC_MAGIC_DEF("findResource", 1, use_url, FIND),
    JS_CFUNC_MAGIC_DEF("contentType", 1, use_url, CONTENT_TYPE),
    JS_CFUNC_DEF("readScript", 1, read_script),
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
