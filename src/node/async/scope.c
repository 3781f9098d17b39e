#include "node/async/scope.h"

#include "engine/bind/values.h"

enum {
    MAIN_SCRIPT_ID = 1
};

typedef struct EnteredScope {
    JSValue scope, outer_context;
} EnteredScope;

typedef struct AsyncTracker {
    NodeHost *node;
    int64_t last_id;
    JSValue emit;
    unsigned events;
    Bytes entered;   /* of EnteredScope, the innermost last */
    Bytes destroyed; /* the ids that the hooks have yet to hear of */
} AsyncTracker;

static SharedClassId scope_class;

AsyncScope *async_scope_of(JSValueConst scope) {
    return JS_GetOpaque(scope, scope_class);
}

static bool is_heard(const AsyncTracker *tracker, AsyncEvent event) {
    return tracker && tracker->events & 1U << event;
}

static void note_destroyed(AsyncTracker *tracker, AsyncScope *scope) {
    if (!scope->is_destroyed && is_heard(tracker, ASYNC_DESTROY))
        bytes_append(&tracker->destroyed, &scope->id, sizeof scope->id);
    scope->is_destroyed = true;
}

static void finalize(JSRuntime *rt, JSValue object) {
    AsyncScope *scope = async_scope_of(object);
    if (!scope) return;
    const NodeHost *node = agent_of_engine(JS_GetRuntimeOpaque(rt))->host_state;
    if (!scope->outlives_object) note_destroyed(node->async, scope);
    JS_FreeValueRT(rt, scope->context);
    JS_FreeValueRT(rt, scope->resource);
    js_free_rt(rt, scope);
}

static void mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark_value) {
    const AsyncScope *scope = async_scope_of(object);
    if (!scope) return;
    JS_MarkValue(rt, scope->context, mark_value);
    JS_MarkValue(rt, scope->resource, mark_value);
}

static JSValue get_id(JSContext *ctx, JSValueConst self, int of_trigger) {
    const AsyncScope *scope = JS_GetOpaque2(ctx, self, scope_class);
    return scope ? JS_NewInt64(ctx, of_trigger ? scope->trigger_id : scope->id) : JS_EXCEPTION;
}

static bool init_tracker(JSContext *ctx, void *state) {
    static const JSClassDef definition = {"AsyncScope", finalize, mark};
    static const JSCFunctionListEntry members[] = {
        JS_CGETSET_MAGIC_DEF("id", get_id, NULL, false),
        JS_CGETSET_MAGIC_DEF("triggerId", get_id, NULL, true),
    };
    *(AsyncTracker *)state = (AsyncTracker){node_of(ctx), MAIN_SCRIPT_ID, JS_UNDEFINED};
    return class_define(ctx, &scope_class, &definition, members, countof(members));
}

static void close_tracker(JSContext *ctx, void *state) {
    AsyncTracker *tracker = state;
    async_set_hooks(tracker->node, JS_UNDEFINED, 0);
    async_leave(tracker->node, 0);
    tracker->node->async = NULL;
    bytes_free(&tracker->entered);
    bytes_free(&tracker->destroyed);
}

bool async_start_tracking(NodeHost *node) {
    static const StateType type = {sizeof(AsyncTracker), init_tracker, close_tracker};
    node->async = engine_state(node->engine->ctx, &type);
    node->engine->tasks_start_without_context = true;
    return node->async != NULL;
}

void async_set_hooks(NodeHost *node, JSValueConst emit, unsigned events) {
    JSContext *ctx = node->engine->ctx;
    value_replace(ctx, &node->async->emit, JS_DupValue(ctx, emit));
    node->async->events = events;
}

/* A hook that throws ends the program, so there is nothing to hand on. */
static void emit(AsyncTracker *tracker, int argc, JSValue *argv) {
    engine_call(tracker->node->engine, tracker->emit, JS_UNDEFINED, argc, argv);
}

static void emit_id(AsyncTracker *tracker, AsyncEvent event, int64_t id) {
    if (!is_heard(tracker, event)) return;
    JSValue arguments[] = {JS_NewInt32(NULL, event), JS_NewInt64(NULL, id)};
    emit(tracker, countof(arguments), arguments);
}

static size_t async_depth(const NodeHost *node) {
    return node->async ? node->async->entered.size / sizeof(EnteredScope) : 0;
}

static const EnteredScope *innermost(const NodeHost *node) {
    return (const EnteredScope *)node->async->entered.data + async_depth(node) - 1;
}

const AsyncScope *async_current_scope(const NodeHost *node) {
    return async_depth(node) ? async_scope_of(innermost(node)->scope) : NULL;
}

int64_t async_current_id(const NodeHost *node) {
    const AsyncScope *scope = async_current_scope(node);
    if (scope) return scope->id;
    return node->is_in_main_script ? MAIN_SCRIPT_ID : 0;
}

JSValue async_scope_new(NodeHost *node, JSValueConst resource) {
    if (!node->async) return JS_UNDEFINED;
    JSContext *ctx = node->engine->ctx;
    JSValue object = JS_NewObjectClass(ctx, scope_class);
    AsyncScope *scope = JS_IsException(object) ? NULL : js_malloc(ctx, sizeof *scope);
    if (!scope) {
        JS_FreeValue(ctx, object);
        return JS_EXCEPTION;
    }
    *scope = (AsyncScope){
        ++node->async->last_id, async_current_id(node), JS_GetAsyncContext(node->engine->rt),
        JS_IsUndefined(resource) ? JS_NewObject(ctx) : JS_DupValue(ctx, resource)};
    JS_SetOpaque(object, scope);
    if (JS_IsException(scope->resource)) value_replace(ctx, &object, JS_EXCEPTION);
    return object;
}

void async_scope_announce(NodeHost *node, JSValueConst object, const char *type) {
    const AsyncScope *scope = async_scope_of(object);
    if (!scope || !is_heard(node->async, ASYNC_INIT)) return;
    JSContext *ctx = node->engine->ctx;
    JSValue arguments[] = {JS_NewInt32(ctx, ASYNC_INIT), JS_NewInt64(ctx, scope->id),
                           JS_NewString(ctx, type), JS_NewInt64(ctx, scope->trigger_id),
                           JS_DupValue(ctx, scope->resource)};
    if (JS_IsException(arguments[2]))
        engine_halt_for_memory(node->engine);
    else
        emit(node->async, countof(arguments), arguments);
    for (size_t i = 0; i < countof(arguments); i++)
        JS_FreeValue(ctx, arguments[i]);
}

void async_scope_destroy(NodeHost *node, JSValueConst object) {
    AsyncScope *scope = async_scope_of(object);
    if (scope) note_destroyed(node->async, scope);
}

size_t async_enter(NodeHost *node, JSValueConst object) {
    size_t depth = async_depth(node);
    const AsyncScope *scope = node->async ? async_scope_of(object) : NULL;
    if (!scope) return depth;
    EnteredScope *entered = (void *)bytes_extend(&node->async->entered, sizeof *entered);
    if (!entered) {
        engine_halt_for_memory(node->engine);
        return depth;
    }
    JSRuntime *rt = node->engine->rt;
    *entered = (EnteredScope){JS_DupValueRT(rt, object),
                              JS_SwapAsyncContext(rt, JS_DupValueRT(rt, scope->context))};
    emit_id(node->async, ASYNC_BEFORE, scope->id);
    return depth;
}

void async_leave(NodeHost *node, size_t depth) {
    JSRuntime *rt = node->engine->rt;
    while (async_depth(node) > depth) {
        emit_id(node->async, ASYNC_AFTER, async_current_id(node));
        EnteredScope left = *innermost(node);
        bytes_truncate(&node->async->entered, node->async->entered.size - sizeof left);
        JS_FreeValueRT(rt, JS_SwapAsyncContext(rt, left.outer_context));
        JS_FreeValueRT(rt, left.scope);
    }
}

JSValue async_call(NodeHost *node, JSValueConst scope, JSValueConst function, JSValueConst self,
                   int argc, JSValueConst *argv) {
    size_t depth = async_enter(node, scope);
    JSValue result = engine_call_for_result(node->engine, function, self, argc, argv);
    async_leave(node, depth);
    return result;
}

static void emit_destroyed(Task *task, Loop *loop) {
    AsyncTracker *tracker = node_of_loop(loop)->async;
    for (size_t at = 0; at < tracker->destroyed.size; at += sizeof(int64_t))
        emit_id(tracker, ASYNC_DESTROY, *(const int64_t *)(tracker->destroyed.data + at));
    bytes_truncate(&tracker->destroyed, 0);
}

void async_report_destroyed(NodeHost *node) {
    static const TaskType type = {"destroy hooks", emit_destroyed};
    if (!node->async || node->async->destroyed.size == 0) return;
    node_run_lifecycle(node, &type);
    engine_checkpoint(node->engine);
}
