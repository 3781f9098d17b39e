#include "browser/dom/text.h"
#include "browser/dom/ui_events.h"
#include "browser/loader/address.h"
#include "browser/loader/resource.h"
#include "browser/loop/timers.h"
#include "engine/bind/values.h"
#include "engine/modules/source.h"
#include "web/messaging/message_event.h"

static JSValue current_url(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewString(ctx, browser_url(agent_of(ctx)));
}

static JSValue set_current_url(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Agent *agent = agent_of(ctx);
    const char *url = JS_ToCString(ctx, argv[0]);
    bool set = url && browser_set_address(agent, browser_folder(agent), url);
    JS_FreeCString(ctx, url);
    return set ? JS_UNDEFINED : JS_ThrowOutOfMemory(ctx);
}

/* Frees the bytes. */
static JSValue string_if_found(JSContext *ctx, bool found, Bytes *text) {
    if (found) return bytes_to_string(ctx, text);
    bytes_free(text);
    return JS_UNDEFINED;
}

static JSValue resolve_url(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue reference = JS_ToString(ctx, argv[0]);
    if (JS_IsException(reference)) return reference;
    Bytes url = {0};
    bool is_valid = address_resolve(browser_of(ctx), reference, &url);
    JS_FreeValue(ctx, reference);
    return string_if_found(ctx, is_valid, &url);
}

static JSValue find_resource(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *url = JS_ToCString(ctx, argv[0]);
    if (!url) return JS_EXCEPTION;
    Bytes path = {0};
    bool exists = resource_find(agent_of(ctx), url, &path);
    JS_FreeCString(ctx, url);
    return string_if_found(ctx, exists, &path);
}

static JSValue content_type(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *url = JS_ToCString(ctx, argv[0]);
    JSValue type = url ? JS_NewString(ctx, resource_content_type(url)) : JS_EXCEPTION;
    JS_FreeCString(ctx, url);
    return type;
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
    JS_CFUNC_DEF("setCurrentUrl", 1, set_current_url),
    JS_CFUNC_DEF("resolveUrl", 1, resolve_url),
    JS_CFUNC_DEF("findResource", 1, find_resource),
    JS_CFUNC_DEF("contentType", 1, content_type),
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
