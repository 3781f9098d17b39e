/* What script threw, as C gets it: from a call that failed, or uncaught. */
#include "api/runtime.h"
#include "engine/bind/objects.h"
#include "engine/errors/throw_site.h"

/* Consumes `value`. A getter or a toString() may throw in turn; the text then stays empty. */
static bool try_append(JSContext *ctx, Bytes *text, JSValue value) {
    bool appended = bytes_append_value(ctx, text, value);
    if (!appended) discard_exception(ctx);
    return appended;
}

static void describe(JSContext *ctx, Failure *failure, JSValueConst thrown) {
    const Site *site = throw_site_find(ctx, thrown);
    if (site) {
        failure->line = site->place.line;
        failure->column = site->place.column;
        try_append(ctx, &failure->file, JS_AtomToString(ctx, site->file));
    }
    if (!try_append(ctx, &failure->message, JS_DupValue(ctx, thrown)))
        bytes_append_text(&failure->message, "script threw a nameless value");
    JSValue stack = JS_IsObject(thrown) ? JS_GetPropertyStr(ctx, thrown, "stack") : JS_UNDEFINED;
    if (!JS_IsUndefined(stack)) try_append(ctx, &failure->stack, stack);
}

void failure_free(Failure *failure) {
    bytes_free(&failure->message);
    bytes_free(&failure->file);
    bytes_free(&failure->stack);
    *failure = (Failure){0};
}

static gyre_exception exception_of(const Failure *failure) {
    return (gyre_exception){.message = failure->message.failed ? "out of memory"
                                                               : bytes_text(&failure->message),
                            .file = bytes_text(&failure->file),
                            .stack = bytes_text(&failure->stack),
                            .line = failure->line,
                            .column = failure->column};
}

gyre_status runtime_fail_with_exception(gyre_runtime *runtime) {
    JSContext *ctx = runtime->agent->engine.ctx;
    JSValue thrown = JS_GetException(ctx);
    Failure failure = {0};
    describe(ctx, &failure, thrown);
    JS_FreeValue(ctx, thrown);
    failure_free(&runtime->failure);
    runtime->failure = failure;
    return GYRE_ERROR_SCRIPT;
}

gyre_status runtime_fail_for_memory(gyre_runtime *runtime) {
    discard_exception(runtime->agent->engine.ctx);
    return runtime_fail(runtime, GYRE_ERROR_MEMORY, "out of memory");
}

const char *gyre_error(const gyre_runtime *runtime) {
    return runtime ? exception_of(&runtime->failure).message : "there is no runtime";
}

const gyre_exception *gyre_error_details(gyre_runtime *runtime) {
    static const gyre_exception no_runtime = {"there is no runtime", "", ""};
    if (!runtime) return &no_runtime;
    runtime->details = exception_of(&runtime->failure);
    return &runtime->details;
}

static void hand_to_catcher(Agent *agent, JSValueConst error) {
    Engine *engine = &agent->engine;
    gyre_runtime *runtime = runtime_of(engine->ctx);
    bool may_reenter = runtime->may_reenter;
    runtime->may_reenter = false;
    Failure failure = {0};
    engine->depth++;
    describe(engine->ctx, &failure, error);
    engine->depth--;
    gyre_exception exception = exception_of(&failure);
    runtime->catcher(runtime->catcher_context, &exception);
    failure_free(&failure);
    runtime->may_reenter = may_reenter;
}

gyre_status gyre_catch(gyre_runtime *runtime, gyre_catcher *catcher, void *context) {
    gyre_status status = runtime_enter(runtime);
    if (status < 0) return status;
    runtime->catcher = catcher;
    runtime->catcher_context = context;
    runtime->agent->take_uncaught = catcher ? hand_to_catcher : NULL;
    return runtime_leave(runtime, GYRE_OK);
}
