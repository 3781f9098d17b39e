/* Requests to the page's own origin. The head and the body of a response are two operations, as
 * other tasks can come between them in a browser. */
#include <stdlib.h>
#include <string.h>

#include "browser/browser.h"
#include "browser/resource.h"
#include "engine/values.h"

typedef struct Lookup {
    Operation operation;
    JSValue callback;
    bool wants_contents, found;
    Bytes folder, url, result;
} Lookup;

static void lookup_effect(Operation *operation) {
    Lookup *lookup = container_of(operation, Lookup, operation);
    lookup->found = (lookup->wants_contents ? resource_read : resource_find)(
        bytes_text(&lookup->folder), bytes_text(&lookup->url), &lookup->result);
}

static void lookup_free(Task *task, Loop *loop) {
    Lookup *lookup = container_of(task, Lookup, operation.task);
    JS_FreeValue(engine_of_loop(loop)->ctx, lookup->callback);
    bytes_free(&lookup->folder);
    bytes_free(&lookup->url);
    bytes_free(&lookup->result);
    free(lookup);
}

static JSValue contents_value(JSContext *ctx, const Bytes *contents) {
    return contents->failed ? JS_ThrowOutOfMemory(ctx)
                            : uint8_array_copy(ctx, bytes_text(contents), contents->size);
}

static void lookup_run(Task *task, Loop *loop) {
    Lookup *lookup = container_of(task, Lookup, operation.task);
    Engine *engine = engine_of_loop(loop);
    wait_end(loop, &lookup->operation.source.wait);
    JSValue result = lookup->found && lookup->wants_contents
                         ? contents_value(engine->ctx, &lookup->result)
                         : JS_NewBool(engine->ctx, lookup->found);
    if (JS_IsException(result))
        engine_report_exception(engine);
    else
        engine_call(engine, lookup->callback, JS_UNDEFINED, 1, &result);
    JS_FreeValue(engine->ctx, result);
    lookup_free(task, loop);
}

static JSValue look_up(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                       int wants_contents) {
    static const TaskType type = {"response", lookup_run, lookup_free};
    const char *url = JS_ToCString(ctx, argv[0]);
    Lookup *lookup = url ? calloc(1, sizeof *lookup) : NULL;
    if (lookup) bytes_append_text(&lookup->url, url);
    JS_FreeCString(ctx, url);
    if (!lookup) return JS_ThrowOutOfMemory(ctx);

    Operation *operation = &lookup->operation;
    task_init(&operation->task, &type);
    operation->effect = lookup_effect;
    operation->read_only = true;
    lookup->callback = JS_DupValue(ctx, argv[1]);
    lookup->wants_contents = wants_contents;
    bytes_append_text(&lookup->folder, browser_folder(agent_of(ctx)));
    if (lookup->url.failed || lookup->folder.failed) {
        lookup_free(&operation->task, loop_of(ctx));
        return JS_ThrowOutOfMemory(ctx);
    }
    operation->path = bytes_text(&lookup->url);
    operation_submit(loop_of(ctx), operation, WAIT_FETCH,
                     wants_contents ? "a response's body" : "fetch");
    return JS_UNDEFINED;
}

static JSValue read_now(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *url = JS_ToCString(ctx, argv[0]);
    if (!url) return JS_EXCEPTION;
    Bytes contents = {0};
    bool found = resource_read(browser_folder(agent_of(ctx)), url, &contents);
    JSValue result = found ? contents_value(ctx, &contents) : JS_FALSE;
    bytes_free(&contents);
    JS_FreeCString(ctx, url);
    return result;
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_MAGIC_DEF("find", 2, look_up, false),
    JS_CFUNC_MAGIC_DEF("read", 2, look_up, true),
    JS_CFUNC_DEF("readNow", 1, read_now),
};

JSValue folder_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
