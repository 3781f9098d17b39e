#include "browser/loader/assets.h"

#include "browser/dom/attributes.h"
#include "browser/dom/style/rules.h"
#include "browser/loader/address.h"
#include "browser/loader/downloads.h"
#include "browser/loader/page.h"
#include "browser/loader/resource.h"
#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "web/events/event.h"

typedef struct Asset {
    Download download;
    DomNode *element;  /* with a reference */
    JSValue reference; /* its URL, as the attribute had it */
    Bytes url;
} Asset;

static JSValueConst reference_of(JSContext *ctx, const DomNode *element) {
    return attribute_named(ctx, element, element->tag == GUMBO_TAG_IMG ? "src" : "href");
}

static void asset_free(Task *task, Loop *loop) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    Asset *asset = container_of(task, Asset, download.arrival);
    browser_of(ctx)->page->assets_awaited--;
    download_end(loop, &asset->download);
    node_release(ctx, asset->element);
    JS_FreeValue(ctx, asset->reference);
    bytes_free(&asset->url);
    js_free(ctx, asset);
}

/* Appends what the page's server has at a URL, if there is a server and it has anything. */
static bool read_served(const Browser *browser, const char *url, Bytes *contents) {
    JSContext *ctx = browser->engine->ctx;
    if (!browser->agent->settings->server || !*url) return false;
    JSValue argument = JS_NewString(ctx, url);
    JSValue bytes = builtin_call(ctx, "browser/loop/blocking_request", "servedBytes", 1, &argument);
    bool found = JS_IsObject(bytes) && bytes_append_data(ctx, contents, bytes);
    if (JS_HasException(ctx)) engine_report_exception(browser->engine);
    JS_FreeValue(ctx, bytes);
    JS_FreeValue(ctx, argument);
    return found;
}

static bool exists(const Browser *browser, const Asset *asset) {
    const char *url = bytes_text(&asset->url);
    if (resource_is_inline(url)) return true;
    if (asset->element->tag == GUMBO_TAG_LINK) return JS_IsString(asset->element->data);
    Bytes unused = {0};
    bool found = resource_find(browser->agent, url, &unused) || read_served(browser, url, &unused);
    bytes_free(&unused);
    return found;
}

static void asset_arrive(Task *task, Loop *loop) {
    Browser *browser = browser_of_loop(loop);
    JSContext *ctx = browser->engine->ctx;
    Asset *asset = container_of(task, Asset, download.arrival);
    download_end(loop, &asset->download);
    bool is_still_wanted =
        JS_IsStrictEqual(ctx, asset->reference, reference_of(ctx, asset->element));
    if (is_still_wanted) asset->element->flags &= ~NODE_LOADING;
    if (is_still_wanted)
        event_fire_plain(ctx, &asset->element->target, exists(browser, asset) ? "load" : "error",
                         0);
    asset_free(task, loop);
    page_advance(browser);
}

/* Scripts wait for the style sheets before them, so its rules count from the start. */
static void read_sheet(Browser *browser, DomNode *link, const char *url) {
    JSContext *ctx = browser->engine->ctx;
    Bytes text = {0};
    JSValue sheet = resource_read(browser->agent, url, &text) || read_served(browser, url, &text)
                        ? string_from_utf8(ctx, bytes_text(&text), text.size)
                        : JS_UNDEFINED;
    if (JS_IsException(sheet))
        engine_report_exception(browser->engine);
    else
        sheet_set_text(ctx, link, sheet);
    bytes_free(&text);
}

bool asset_request(JSContext *ctx, DomNode *element) {
    static const TaskType type = {"load", asset_arrive, asset_free};
    Browser *browser = browser_of(ctx);
    JSValueConst reference = reference_of(ctx, element);
    if (JS_IsNull(reference) || node_document(element) != dom_of(ctx)->document ||
        (element->tag == GUMBO_TAG_LINK && !attribute_is(ctx, element, "rel", "stylesheet")))
        return true;

    Asset *asset = js_mallocz(ctx, sizeof *asset);
    if (!asset) return false;
    asset->element = node_retain(ctx, element);
    element->flags |= NODE_LOADING;
    asset->reference = JS_DupValue(ctx, reference);
    address_of_attribute(browser, reference, &asset->url);
    if (element->tag == GUMBO_TAG_LINK) read_sheet(browser, element, bytes_text(&asset->url));
    task_init(&asset->download.arrival, &type);
    download_start(browser, &asset->download,
                   element->tag == GUMBO_TAG_IMG ? "image" : "style sheet",
                   bytes_text(&asset->url));
    browser->page->assets_awaited++;
    return true;
}
