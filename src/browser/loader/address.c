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

const char *browser_folder(const Agent *agent) {
    return bytes_text(&((const Browser *)agent->host_state)->folder);
}

const char *browser_url(const Agent *agent) {
    const Browser *browser = agent->host_state;
    return browser->url.size ? browser->url.data : PAGE_ORIGIN "/";
}

static bool set_text(Bytes *bytes, const char *text) {
    Bytes copy = {0};
    bytes_append_text(&copy, text);
    if (copy.failed) return false;
    bytes_free(bytes);
    *bytes = copy;
    return true;
}

bool browser_set_address(Agent *agent, const char *folder, const char *url) {
    Browser *browser = agent->host_state;
    return set_text(&browser->folder, folder) && set_text(&browser->url, url);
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

/* Such as `lib/app.js`, which needs no parser to be loaded. */
static bool is_plain_path(const char *path, const char *end) {
    for (const char *at = path; at < end; at++) {
        bool begins_segment = at == path || at[-1] == '/';
        if (begins_segment ? !isalnum((unsigned char)*at) : !needs_no_escape(*at) && *at != '/')
            return false;
    }
    return path < end;
}

static bool resolve_plain_path(const char *base, const Bytes *reference, Bytes *url) {
    const char *path = bytes_text(reference), *end = path + reference->size;
    if (strncmp(path, "./", 2) == 0) path += 2;
    if (!resource_is_local(base) || !is_plain_path(path, end)) return false;
    const char *last_slash = memrchr(base, '/', strcspn(base, "?#"));
    bytes_printf(url, "%.*s/%s", (int)(last_slash - base), base, path);
    return true;
}

bool address_resolve(Browser *browser, JSValueConst reference, Bytes *url) {
    JSContext *ctx = browser->engine->ctx;
    Bytes text = {0};
    bytes_append_string(ctx, &text, reference);
    if (!resolve_plain_path(browser_url(browser->agent), &text, url)) {
        JSValue resolved = builtin_call(ctx, "browser/api/location", "resolve", 1, &reference);
        if (JS_IsException(resolved)) discard_exception(ctx);
        if (JS_IsString(resolved)) bytes_append_string(ctx, url, resolved);
        JS_FreeValue(ctx, resolved);
    }
    bytes_free(&text);
    return url->size > 0 && !url->failed;
}

void address_of_attribute(Browser *browser, JSValueConst value, Bytes *url) {
    if (JS_ToBool(browser->engine->ctx, value)) address_resolve(browser, value, url);
}
