#include "browser/loader/scripts.h"

#include <string.h>

#include "browser/dom/attributes.h"
#include "browser/loader/address.h"
#include "browser/loader/charset.h"
#include "browser/loader/downloads.h"
#include "browser/loader/resource.h"
#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "web/events/event.h"

typedef struct Script {
    Download download;
    Link link;
    DomNode *element; /* with a reference */
    Bytes url, text;
    int line;
    bool is_module, is_external, is_async, has_text, has_arrived, is_linked;
} Script;

static void script_free(JSContext *ctx, Script *script) {
    download_end(loop_of(ctx), &script->download);
    list_remove(&script->link);
    node_release(ctx, script->element);
    bytes_free(&script->url);
    bytes_free(&script->text);
    js_free(ctx, script);
}

static void run_classic(Engine *engine, const SourceText *source) {
    JS_FreeValue(engine->ctx, engine_evaluate(engine, source_compile(engine->ctx, source)));
}

/* False if a module of its graph could not be fetched. */
static bool run_module(Engine *engine, const Script *script) {
    JSContext *ctx = engine->ctx;
    JSValue run = builtin_get(ctx, "browser/loader/modules", "runModuleScript"), ran = JS_TRUE;
    JSValue arguments[] = {JS_NewString(ctx, bytes_text(&script->url)),
                           script->has_text
                               ? string_from_utf8(ctx, bytes_text(&script->text), script->text.size)
                               : JS_UNDEFINED,
                           JS_NewInt32(ctx, script->line)};
    if (JS_HasException(ctx))
        engine_report_exception(engine);
    else
        ran = engine_call_for_result(engine, run, JS_UNDEFINED, countof(arguments), arguments);
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, arguments[1]);
    JS_FreeValue(ctx, run);
    return JS_IsException(ran) || JS_ToBool(ctx, ran);
}

/* From a `data:` or a `blob:` URL, from the page's server, or from a file to transform. */
static bool script_decode_url(JSContext *ctx, Script *script) {
    JSValue url = JS_NewString(ctx, script->url.data);
    JSValue text = JS_IsException(url)
                       ? url
                       : builtin_call(ctx, "browser/loader/script_text", "scriptText", 1, &url);
    bool decoded = JS_IsString(text);
    if (decoded) bytes_append_string(ctx, &script->text, text);
    if (JS_IsException(text)) engine_report_exception(engine_of(ctx));
    JS_FreeValue(ctx, text);
    JS_FreeValue(ctx, url);
    return decoded;
}

static bool script_fetch(Browser *browser, Script *script) {
    JSContext *ctx = browser->engine->ctx;
    const char *url = bytes_text(&script->url);
    if (resource_is_inline(url)) return script_decode_url(ctx, script);
    Bytes path = {0};
    bool found = resource_find(browser->agent, url, &path);
    bool is_plain = found && !source_needs_transform(path.data);
    bool read = is_plain
                    ? charset_read_script(ctx, path.data, &script->text)
                    : (found || browser->agent->settings->server) && script_decode_url(ctx, script);
    if (is_plain && !read) engine_report_exception(browser->engine);
    if (!found && !read)
        agent_printf(browser->agent, OUTPUT_STDERR, "Failed to load the script %s: %s\n", url,
                     resource_is_local(url) ? "404 (Not Found)" : "it is not in the page's folder");
    bytes_free(&path);
    return read;
}

/* Runs it, and frees it. */
static void script_run(Browser *browser, Script *script) {
    Engine *engine = browser->engine;
    JSContext *ctx = engine->ctx;
    Dom *dom = dom_of(ctx);
    JSValue outer = dom->current_script;
    dom->current_script = node_value(ctx, script->is_module ? NULL : script->element);
    bool loaded = script->is_module ? run_module(engine, script)
                                    : script->has_text || script_fetch(browser, script);
    if (loaded && !script->is_module)
        run_classic(engine, &(SourceText){bytes_text(&script->url), bytes_text(&script->text),
                                          script->text.size, SOURCE_SCRIPT, script->line});
    engine_checkpoint(engine);
    value_replace(ctx, &dom->current_script, outer);
    if (script->is_external || !loaded)
        event_fire_plain(ctx, &script->element->target, loaded ? "load" : "error", 0);
    script_free(ctx, script);
}

bool scripts_are_awaited(const Link *list) {
    return !list_is_empty(list) && !container_of(list->next, Script, link)->has_arrived;
}

bool scripts_run_arrived(Browser *browser, Link *list) {
    while (!list_is_empty(list) && !scripts_are_awaited(list))
        script_run(browser, container_of(list->next, Script, link));
    return list_is_empty(list);
}

static void arrival_run(Task *task, Loop *loop) {
    Browser *browser = browser_of_loop(loop);
    Page *page = browser->page;
    Script *script = container_of(task, Script, download.arrival);
    download_end(loop, &script->download);
    /* Chromium spends one more task on the graph of an inline module. */
    if (!script->is_external && !script->is_linked) {
        script->is_linked = true;
        browser_post(browser, PRIORITY_ORDINARY, task, NULL);
        return;
    }
    script->has_arrived = true;
    if (script->is_async) script_run(browser, script);
    scripts_run_arrived(browser, &page->in_order);
    /* The parser goes on in a task of its own. */
    if (!list_is_empty(&page->blocking) && scripts_run_arrived(browser, &page->blocking))
        page_advance_later(browser);
    else
        page_advance(browser);
}

/* The parser's scripts may be there already, as Chromium fetches them ahead of it. */
static void script_request(Browser *browser, Script *script, bool by_parser) {
    bool is_at_hand = !script->is_external || !script->url.size ||
                      (by_parser && loop_choose_unusual(browser->loop, "the script was preloaded"));
    if (!is_at_hand)
        download_start(browser, &script->download, "script", script->url.data);
    else if (by_parser && !script->is_async)
        script->has_arrived = true;
    else
        browser_post(browser, PRIORITY_ORDINARY, &script->download.arrival, NULL);
}

static Script *script_new(JSContext *ctx, DomNode *element, bool is_module) {
    static const TaskType arrival = {"script", arrival_run};
    Script *script = js_mallocz(ctx, sizeof *script);
    if (!script) return NULL;
    task_init(&script->download.arrival, &arrival);
    list_init(&script->link);
    script->element = node_retain(ctx, element);
    script->is_module = is_module;
    return script;
}

static bool script_is_whole(JSContext *ctx, Script *script) {
    if (!script->url.failed && !script->text.failed) return true;
    script_free(ctx, script);
    JS_ThrowOutOfMemory(ctx);
    return false;
}

static bool is_classic(JSContext *ctx, const DomNode *element) {
    Bytes type = {0};
    JSValueConst attribute = attribute_named(ctx, element, "type");
    if (!JS_IsNull(attribute)) bytes_append_string(ctx, &type, attribute);
    bytes_to_lower_case(&type);
    bool classic = type.size == 0 ||
                   words_include("text/javascript application/javascript application/x-javascript "
                                 "text/ecmascript application/ecmascript text/jscript",
                                 type.data);
    bytes_free(&type);
    return classic && !attribute_has(ctx, element, "nomodule");
}

static void script_locate(Browser *browser, Script *script) {
    JSContext *ctx = browser->engine->ctx;
    JSValueConst source = attribute_named(ctx, script->element, "src");
    script->is_external = !JS_IsNull(source);
    if (script->is_external) {
        address_of_attribute(browser, source, &script->url);
    } else {
        bytes_append(&script->url, bytes_text(&browser->url),
                     strcspn(bytes_text(&browser->url), "#"));
        node_append_text(ctx, script->element, &script->text);
        script->has_text = true;
    }
}

/* The page's list in which it waits to run. */
static Link *script_list(Browser *browser, const Script *script, bool by_parser) {
    JSContext *ctx = browser->engine->ctx;
    Page *page = browser->page;
    DomNode *element = script->element;
    if (element->flags & NODE_SCRIPT_FORCED_ASYNC || attribute_has(ctx, element, "async"))
        return &page->as_they_come;
    if (!by_parser) return &page->in_order;
    return script->is_module || attribute_has(ctx, element, "defer") ? &page->deferred
                                                                     : &page->blocking;
}

static void add_import_map(Engine *engine, DomNode *element) {
    JSContext *ctx = engine->ctx;
    Bytes json = {0};
    element->flags |= NODE_SCRIPT_STARTED;
    node_append_text(ctx, element, &json);
    JSValue text = bytes_to_string(ctx, &json);
    if (JS_IsException(text) ||
        JS_IsException(builtin_call(ctx, "browser/loader/import_map", "addImportMap", 1, &text)))
        engine_report_exception(engine);
    JS_FreeValue(ctx, text);
}

static void note_inline_script(Engine *engine, const Script *script) {
    JSContext *ctx = engine->ctx;
    JSValue name = JS_NewString(ctx, bytes_text(&script->url));
    if (JS_IsException(name) || JS_IsException(builtin_call(ctx, "browser/loader/import_map",
                                                            "noteInlineScript", 1, &name)))
        engine_report_exception(engine);
    JS_FreeValue(ctx, name);
}

/* The HTML standard's "prepare the script element". `line` is -1 unless the parser made it. */
static bool script_prepare(Browser *browser, DomNode *element, int line) {
    JSContext *ctx = browser->engine->ctx;
    unsigned state = element->flags & (NODE_IN_PAGE | NODE_SCRIPT_STARTED | NODE_SCRIPT_OF_PARSER);
    if (state != NODE_IN_PAGE || (!element->first && !attribute_has(ctx, element, "src")))
        return true;
    if (attribute_is(ctx, element, "type", "importmap")) add_import_map(browser->engine, element);
    bool is_module = attribute_is(ctx, element, "type", "module"), by_parser = line >= 0;
    if (!is_module && !is_classic(ctx, element)) return true;

    element->flags |= NODE_SCRIPT_STARTED;
    Script *script = script_new(ctx, element, is_module);
    if (!script) return false;
    script_locate(browser, script);
    if (!script_is_whole(ctx, script)) return false;
    if (by_parser && !script->is_external) script->line = line;
    if (!script->is_external && JS_IsString(dom_of(ctx)->base_url))
        note_inline_script(browser->engine, script);
    if (!script->is_external && !is_module) {
        script_run(browser, script);
        return true;
    }
    Link *list = script_list(browser, script, by_parser);
    list_append(list, &script->link);
    script->is_async = list == &browser->page->as_they_come;
    script_request(browser, script, by_parser);
    return true;
}

void script_parsed(Browser *browser, DomNode *element, int line) {
    if (!script_prepare(browser, element, line > 0 ? line : 0))
        engine_report_exception(browser->engine);
}

bool script_changed(JSContext *ctx, DomNode *element) {
    return script_prepare(browser_of(ctx), element, -1);
}

bool script_start_main(Browser *browser, DomNode *element, const SourceText *source) {
    JSContext *ctx = browser->engine->ctx;
    Script *script = script_new(ctx, element, source->kind == SOURCE_MODULE);
    if (!script) return false;
    bytes_append_text(&script->url, source->name);
    bytes_append(&script->text, source->text, source->size);
    script->is_external = script->has_text = script->has_arrived = true;
    if (!script_is_whole(ctx, script)) return false;
    if (script->is_module && browser->page->stage == STAGE_PARSING)
        list_append(&browser->page->deferred, &script->link);
    else
        script_run(browser, script);
    return true;
}

void scripts_close(JSContext *ctx, Page *page) {
    Link *lists[] = {&page->blocking, &page->deferred, &page->in_order, &page->as_they_come};
    for (size_t i = 0; i < countof(lists); i++)
        list_for_each (link, lists[i])
            script_free(ctx, container_of(link, Script, link));
}
