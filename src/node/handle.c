#include "node/handle.h"

#include "node/async/scope.h"

static bool init_handles(JSContext *ctx, void *handles) {
    list_init(handles);
    return true;
}

static void close_handles(JSContext *ctx, void *handles) {
    for (Link *link; (link = list_shift(handles));)
        handle_discard(container_of(link, Handle, link));
}

/* Every handle that is open or closing. */
static const StateType handles_state = {sizeof(Link), init_handles, close_handles};

static void release(Handle *handle) {
    if (!handle->open) return;
    handle->open = false;
    handle->type->release(handle);
}

void handle_discard(Handle *handle) {
    release(handle);
    if (task_is_queued(&handle->closing)) task_cancel(loop_of(handle->ctx), &handle->closing);
    list_remove(&handle->link);
    async_scope_destroy(node_of(handle->ctx), handle->scope);
    value_replace(handle->ctx, &handle->scope, JS_UNDEFINED);
    JS_FreeValue(handle->ctx, handle->object);
}

void handle_announce(Handle *handle, const char *resource_type) {
    async_scope_announce(node_of(handle->ctx), handle->scope, resource_type);
}

JSValue handle_or_failure(Handle *handle, int status) {
    JSContext *ctx = handle->ctx;
    if (status != 0) {
        handle_discard(handle);
        return JS_NewInt32(ctx, status);
    }
    JSValue object = JS_DupValue(ctx, handle->object);
    if (handle->type->resource_type) handle_announce(handle, handle->type->resource_type);
    return object;
}

static void run_closing(Task *task, Loop *loop) {
    Handle *handle = container_of(task, Handle, closing);
    handle_call(handle, "onclose", 0, NULL);
    handle_discard(handle);
}

static const TaskType closing_task = {"close callback", run_closing};

void *handle_new(JSContext *ctx, const HandleType *type) {
    Link *handles = engine_state(ctx, &handles_state);
    Handle *handle = handles ? js_mallocz(ctx, type->size) : NULL;
    if (!handle) return NULL;
    handle->object = JS_NewObjectClass(ctx, (int)*type->class_id);
    handle->scope = JS_IsException(handle->object) ? JS_EXCEPTION
                                                   : async_scope_new(node_of(ctx), handle->object);
    if (JS_IsException(handle->scope)) {
        JS_FreeValue(ctx, handle->object);
        js_free(ctx, handle);
        return NULL;
    }
    JS_SetOpaque(handle->object, handle);
    handle->type = type;
    handle->ctx = ctx;
    handle->open = true;
    task_init(&handle->closing, &closing_task);
    list_append(handles, &handle->link);
    return handle;
}

void *handle_of(JSValueConst object, const HandleType *type) {
    Handle *handle = JS_GetOpaque(object, *type->class_id);
    return handle && handle->open ? handle : NULL;
}

void handle_call(Handle *handle, const char *method, int argc, JSValue *argv) {
    JSContext *ctx = handle->ctx;
    Engine *engine = engine_of(ctx);
    bool is_ready = argc == 0 || !JS_IsException(argv[argc - 1]);
    JSValue next = is_ready ? JS_GetPropertyStr(ctx, handle->object, method) : JS_EXCEPTION;
    if (JS_IsException(next)) engine_report_exception(engine);
    for (bool first = true; JS_IsFunction(ctx, next); first = false) {
        if (!first) engine_checkpoint(engine);
        value_replace(ctx, &next,
                      async_call(node_of(ctx), handle->scope, next, handle->object, argc, argv));
    }
    JS_FreeValue(ctx, next);
    for (int i = 0; i < argc; i++)
        JS_FreeValue(ctx, argv[i]);
}

/* The magic number of close(), ref() and unref() is the id of their class. With it they ignore a
 * `this` of any other class. */
static JSValue close_method(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                            int class_id) {
    Handle *handle = JS_GetOpaque(self, (JSClassID)class_id);
    if (handle && handle->open) {
        release(handle);
        node_queue_closing(loop_of(ctx), &handle->closing, NULL);
    }
    return JS_UNDEFINED;
}

static JSValue set_referenced(JSValueConst self, int class_id, bool referenced) {
    Handle *handle = JS_GetOpaque(self, (JSClassID)class_id);
    if (handle && handle->open) handle->type->set_referenced(handle, referenced);
    return JS_UNDEFINED;
}

static JSValue ref_method(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                          int class_id) {
    return set_referenced(self, class_id, true);
}

static JSValue unref_method(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                            int class_id) {
    return set_referenced(self, class_id, false);
}

static void finalize(JSRuntime *rt, JSValue object) {
    js_free_rt(rt, JS_GetOpaque(object, JS_GetClassID(object)));
}

bool handle_class_define(JSContext *ctx, const HandleType *type,
                         const JSCFunctionListEntry *members, size_t count) {
    static const struct {
        const char *name;
        JSCFunctionMagic *function;
    } shared[] = {{"close", close_method}, {"ref", ref_method}, {"unref", unref_method}};

    JSClassDef definition = {.class_name = type->name, .finalizer = finalize};
    if (!class_define(ctx, type->class_id, &definition, members, count)) return false;
    JSValue prototype = JS_GetClassProto(ctx, *type->class_id);
    bool defined = true;
    for (size_t i = 0; defined && i < countof(shared); i++) {
        JSValue method = JS_NewCFunctionMagic(ctx, shared[i].function, shared[i].name, 0,
                                              JS_CFUNC_generic_magic, (int)*type->class_id);
        defined =
            !JS_IsException(method) && object_define_hidden(ctx, prototype, shared[i].name, method);
    }
    JS_FreeValue(ctx, prototype);
    return defined;
}
