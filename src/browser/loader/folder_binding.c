/* Requests to the page's own origin. The head and the body of a response are two downloads, as
 * other tasks can come between them in a browser. */
#include "browser/loader/downloads.h"
#include "browser/loader/resource.h"
#include "engine/bind/values.h"

typedef enum Wanted {
    WANTED_HEAD,
    WANTED_BODY,
    WANTED_BLOB
} Wanted;

typedef struct Lookup {
    Download download;
    JSValue url, callback;
    bool wants_contents;
} Lookup;

/* False if there is no such file; else its contents, or true. */
static JSValue look_up_now(JSContext *ctx, JSValueConst url_value, bool wants_contents) {
    const char *url = JS_ToCString(ctx, url_value);
    if (!url) return JS_EXCEPTION;
    Bytes found = {0};
    bool exists = (wants_contents ? resource_read : resource_find)(agent_of(ctx), url, &found);
    JSValue result = JS_NewBool(ctx, exists);
    if (found.failed)
        result = JS_ThrowOutOfMemory(ctx);
    else if (exists && wants_contents)
        result = uint8_array_copy(ctx, bytes_text(&found), found.size);
    bytes_free(&found);
    JS_FreeCString(ctx, url);
    return result;
}

static void lookup_free(Task *task, Loop *loop) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    Lookup *lookup = container_of(task, Lookup, download.arrival);
    download_end(loop, &lookup->download);
    JS_FreeValue(ctx, lookup->url);
    JS_FreeValue(ctx, lookup->callback);
    js_free(ctx, lookup);
}

static void lookup_arrive(Task *task, Loop *loop) {
    Lookup *lookup = container_of(task, Lookup, download.arrival);
    Engine *engine = engine_of_loop(loop);
    download_end(loop, &lookup->download);
    JSValue result = look_up_now(engine->ctx, lookup->url, lookup->wants_contents);
    if (JS_IsException(result))
        engine_report_exception(engine);
    else
        engine_call_in_steps(engine, lookup->callback, 1, &result);
    JS_FreeValue(engine->ctx, result);
    lookup_free(task, loop);
}

static JSValue look_up(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                       int wanted) {
    static const char *const labels[] = {"fetch", "a response's body", "a blob's contents"};
    static const TaskType type = {"response", lookup_arrive, lookup_free};
    const char *url = JS_ToCString(ctx, argv[0]);
    Lookup *lookup = url ? js_mallocz(ctx, sizeof *lookup) : NULL;
    if (lookup) {
        lookup->url = JS_DupValue(ctx, argv[0]);
        lookup->callback = JS_DupValue(ctx, argv[1]);
        lookup->wants_contents = wanted == WANTED_BODY;
        task_init(&lookup->download.arrival, &type);
        download_start(browser_of(ctx), &lookup->download, labels[wanted], url);
    }
    JS_FreeCString(ctx, url);
    return lookup ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue read_now(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return look_up_now(ctx, argv[0], true);
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_MAGIC_DEF("find", 2, look_up, WANTED_HEAD),
    JS_CFUNC_MAGIC_DEF("read", 2, look_up, WANTED_BODY),
    JS_CFUNC_MAGIC_DEF("awaitBlob", 2, look_up, WANTED_BLOB),
    JS_CFUNC_DEF("readNow", 1, read_now),
};

JSValue folder_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
