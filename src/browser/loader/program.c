#include "browser/loader/program.h"

#include "base/text.h"
#include "browser/dom/attributes.h"
#include "browser/dom/tree.h"
#include "browser/loader/address.h"
#include "browser/loader/charset.h"
#include "browser/loader/resource.h"
#include "browser/loader/scripts.h"
#include "browser/loop/errors.h"
#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "engine/core/engine_hooks.h"
#include "engine/source_maps/source_maps.h"

/* Borrowed from the tree. */
static DomNode *append_element(JSContext *ctx, DomNode *parent, const char *name) {
    DomNode *element =
        parent ? element_new(ctx, node_document(parent), name, NAMESPACE_HTML) : NULL;
    bool appended = element && tree_insert(ctx, parent, element, NULL);
    node_release(ctx, element);
    return appended ? element : NULL;
}

static bool start_markup(Browser *browser, const Bytes *html) {
    JSContext *ctx = browser->engine->ctx;
    return builder_start(ctx, &browser->page->builder, dom_of(ctx)->document, html);
}

/* Turns TypeScript or JSX into `code`, and points the source at that. */
static bool transform(JSContext *ctx, SourceText *source, Bytes *code) {
    static const char id[] = "browser/loader/typescript";
    JSValue arguments[] = {JS_NewString(ctx, source->name),
                           JS_NewStringLen(ctx, source->text, source->size)};
    if (!JS_HasException(ctx))
        value_replace(ctx, &arguments[1], builtin_call(ctx, id, "codeOf", 2, arguments));
    JSValue is_module =
        JS_HasException(ctx) ? JS_EXCEPTION : builtin_call(ctx, id, "isModule", 2, arguments);
    bool is_done =
        !JS_IsException(is_module) && bytes_append_value(ctx, code, JS_DupValue(ctx, arguments[1]));
    if (is_done)
        *source = (SourceText){source->name, bytes_text(code), code->size,
                               JS_ToBool(ctx, is_module) ? SOURCE_MODULE : SOURCE_SCRIPT};
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, arguments[1]);
    return is_done;
}

/* Runs the program as if by <script src> at the end of the document, a blank one if need be. */
static bool start_script(Browser *browser, const char *path, const Bytes *text) {
    static const char blank[] = "<!doctype html>";
    JSContext *ctx = browser->engine->ctx;
    DomNode *document = dom_of(ctx)->document;
    if (!document->first && !(start_markup(browser, &(Bytes){(char *)blank, sizeof blank - 1}) &&
                              builder_run(ctx, &browser->page->builder)))
        return false;

    Bytes url = {0};
    address_of_file(path, &url);
    DomNode *body = document_section(document, GUMBO_TAG_BODY);
    DomNode *script = node_retain(ctx, append_element(ctx, body ? body : document, "script"));
    if (script) script->flags = NODE_IN_PAGE | NODE_SCRIPT_STARTED;
    bool made =
        script && attribute_set_named(ctx, script, "src", JS_NewString(ctx, bytes_text(&url)));
    if (made) {
        SourceKind kind = has_extension(path, "mjs") ? SOURCE_MODULE : SOURCE_SCRIPT;
        SourceText source = {bytes_text(&url), bytes_text(text), text->size, kind};
        Bytes code = {0};
        made = (!source_needs_transform(path) || transform(ctx, &source, &code)) &&
               script_start_main(browser, script, &source);
        bytes_free(&code);
    }
    node_release(ctx, script);
    bytes_free(&url);
    return made;
}

static bool is_page(const char *path) {
    return has_extension(path, "html") || has_extension(path, "htm");
}

static bool read_program(JSContext *ctx, const Program *program, Bytes *text) {
    if (!program->text)
        return (is_page(program->path) ? charset_read_page : source_read)(ctx, program->path, text);
    bytes_append(text, program->text, program->size);
    return source_decode(ctx, program->path, text);
}

static bool start_page(Browser *browser) {
    const Bytes *html = &browser->page->html;
    EngineHooks *hooks = browser->engine->hooks;
    if (hooks && hooks->see_markup) hooks->see_markup(hooks, browser_url(browser->agent), html);
    return start_markup(browser, html);
}

static bool start_program(Browser *browser, const char *path, Bytes *text) {
    Page *page = browser->page;
    bool is_first = page->stage == STAGE_BLANK;
    bool is_html = is_page(path);
    if (is_html && !is_first) {
        throw_error(browser->engine->ctx, NULL, "a runtime holds one page, and it has one already");
        return false;
    }
    if (is_first) {
        page->stage = STAGE_PARSING;
        if (!address_set_from_file(browser, path, is_html)) return false;
    }
    if (!is_html) return start_script(browser, path, text);
    page->html = *text;
    *text = (Bytes){0};
    return start_page(browser);
}

static bool read_from_folder(JSContext *ctx, const char *url, Bytes *contents) {
    return resource_read(agent_of(ctx), url, contents);
}

/* The text is read first, so that a file which is missing leaves the page as it was. */
static bool program_load(Browser *browser, const Program *program) {
    SourceMapOptions *maps = source_maps_options(browser->engine->ctx);
    if (maps) maps->read = read_from_folder;
    Bytes text = {0};
    bool started = maps && read_program(browser->engine->ctx, program, &text) &&
                   start_program(browser, program->path, &text);
    bytes_free(&text);
    return started;
}

typedef struct StartTask {
    Task task;
    const Program *program;
} StartTask;

static void start_run(Task *task, Loop *loop) {
    Browser *browser = browser_of_loop(loop);
    const Program *program = container_of(task, StartTask, task)->program;
    if (program_load(browser, program))
        page_advance(browser);
    else if (browser->agent->take_uncaught)
        engine_report_exception(browser->engine);
    else
        errors_give_up(browser, program->path);
}

void program_start(Agent *agent, const Program *program) {
    static const TaskType type = {"script", start_run};
    StartTask start = {.program = program};
    task_init(&start.task, &type);
    browser_run_now(agent->host_state, &start.task);
}
