/* The page's address, and the files of its origin. */
#include "browser/dom/base_url.h"
#include "browser/dom/text.h"
#include "browser/loader/resource.h"
#include "engine/bind/objects.h"
#include "engine/modules/source.h"

static JSValue current_url(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewString(ctx, browser_url(agent_of(ctx)));
}

static JSValue base_url(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return base_url_get(ctx, browser_url(agent_of(ctx)));
}

static JSValue set_current_url(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Agent *agent = agent_of(ctx);
    const char *url = JS_ToCString(ctx, argv[0]);
    bool set = url && browser_set_address(agent, browser_folder(agent), url);
    JS_FreeCString(ctx, url);
    return set ? JS_UNDEFINED : JS_ThrowOutOfMemory(ctx);
}

static JSValue find_resource(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *url = JS_ToCString(ctx, argv[0]);
    if (!url) return JS_EXCEPTION;
    Bytes path = {0};
    bool exists = resource_find(agent_of(ctx), url, &path);
    JS_FreeCString(ctx, url);
    if (exists) return bytes_to_string(ctx, &path);
    bytes_free(&path);
    return JS_UNDEFINED;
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

static const JSCFunctionListEntry members[] = {
    JS_PROP_STRING_DEF("ORIGIN", PAGE_ORIGIN, 0),
    JS_CFUNC_DEF("currentUrl", 0, current_url),
    JS_CFUNC_DEF("baseUrl", 0, base_url),
    JS_CFUNC_DEF("setCurrentUrl", 1, set_current_url),
    JS_CFUNC_DEF("findResource", 1, find_resource),
    JS_CFUNC_DEF("contentType", 1, content_type),
    JS_CFUNC_DEF("readScript", 1, read_script),
};

JSValue address_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
