#include "browser/loader/address.h"

#include <ctype.h>
#include <string.h>

#include "browser/dom/text.h"
#include "browser/loader/resource.h"
#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "platform/files/files.h"
#include "platform/platform.h"

static bool needs_no_escape(char c) {
    return isalnum((unsigned char)c) || (c && strchr("-._~", c));
}

void address_of_file(const char *path, Bytes *url) {
    const char *slash = strrchr(path, '/');
    bytes_append_text(url, PAGE_ORIGIN "/");
    for (const char *at = slash ? slash + 1 : path; *at; at++)
        bytes_printf(url, needs_no_escape(*at) ? "%c" : "%%%02X", (unsigned char)*at);
}

bool address_set_from_file(Browser *browser, const char *path, bool is_page) {
    const char *slash = strrchr(path, '/');
    Files *files = platform_of(&browser->engine->loop)->files;
    Bytes folder = {0}, real = {0}, url = {0};
    bytes_printf(&folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    address_of_file(is_page ? path : "", &url);
    /* Without a folder every URL is a 404. */
    if (browser->agent->settings->access & ACCESS_FILES)
        files->realpath(files, bytes_text(&folder), &real);
    bool set = !url.failed && !real.failed &&
               browser_set_address(browser->agent, bytes_text(&real), url.data);
    bytes_free(&real);
    bytes_free(&folder);
    bytes_free(&url);
    if (!set) JS_ThrowOutOfMemory(browser->engine->ctx);
    return set;
}

JSValue address_resolve(JSContext *ctx, JSValueConst reference) {
    return builtin_call(ctx, "browser/loader/resolve", "resolveUrl", 1, &reference);
}

void address_of_attribute(Browser *browser, JSValueConst value, Bytes *url) {
    JSContext *ctx = browser->engine->ctx;
    JSValue resolved = JS_ToBool(ctx, value) ? address_resolve(ctx, value) : JS_UNDEFINED;
    if (JS_IsException(resolved)) discard_exception(ctx);
    if (JS_IsString(resolved)) bytes_append_string(ctx, url, resolved);
    JS_FreeValue(ctx, resolved);
}
