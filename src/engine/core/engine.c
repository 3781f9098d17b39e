/* An engine's life: making it, stopping it, and freeing it. The way into script is in door.c. */
#include "engine/core/engine.h"

#include "engine/core/engine_hooks.h"
#include "engine/core/language.h"
#include "engine/core/rejections.h"
#include "engine/core/shapes.h"
#include "loop/random.h"

enum {
    FIRST_COLLECTION_SIZE = 1024 * 1024 /* below it, the heap is mostly modules that stay loaded */
};

/* Garbage may be all that stands above the limit. */
static bool is_out_of_memory(Engine *engine) {
    if (JS_IsMemoryExhausted(engine->rt)) return true;
    if (!engine->memory_limit || JS_GetMemoryUsed(engine->rt) <= engine->memory_limit) return false;
    JS_RunGC(engine->rt);
    return JS_GetMemoryUsed(engine->rt) > engine->memory_limit;
}

bool engine_has_stopped(Engine *engine) {
    if (engine->stopped) return true;
    engine->out_of_memory = is_out_of_memory(engine);
    if (engine->out_of_memory || engine->stop_requested) engine_halt(engine);
    return engine->stopped;
}

static int on_interrupt_poll(JSRuntime *rt, void *opaque) {
    Engine *engine = opaque;
    Scheduler *scheduler = engine->loop.scheduler;
    if (!engine->stopped) scheduler->type->busy(scheduler, &engine->loop);
    if (engine->hooks) engine->hooks->busy(engine->hooks);
    return engine_has_stopped(engine);
}

static int64_t read_clock(JSContext *ctx) {
    return loop_since_epoch(loop_of(ctx)) / MILLISECOND;
}

static uint64_t random_bits(JSContext *ctx) {
    return loop_random_fraction(loop_of(ctx));
}

/* Without the engine's own performance, atob and DOMException, which are a host's to give. */
static JSContext *new_context(Engine *engine) {
    JSContext *ctx = JS_NewContextRaw(engine->rt);
    if (!ctx) return NULL;
    JS_SetContextOpaque(ctx, engine);
    if (JS_AddIntrinsicBaseObjects(ctx) || JS_AddIntrinsicDate(ctx) || JS_AddIntrinsicEval(ctx) ||
        JS_AddIntrinsicRegExp(ctx) || JS_AddIntrinsicJSON(ctx) || JS_AddIntrinsicProxy(ctx) ||
        JS_AddIntrinsicMapSet(ctx) || JS_AddIntrinsicTypedArrays(ctx) ||
        JS_AddIntrinsicPromise(ctx) || JS_AddIntrinsicWeakRef(ctx)) {
        JS_FreeContext(ctx);
        return NULL;
    }
    return ctx;
}

JSContext *engine_new_context(Engine *engine) {
    JSContext *ctx = new_context(engine);
    if (!ctx) JS_ThrowOutOfMemory(engine->ctx);
    if (!ctx || language_install(ctx)) return ctx;
    JS_FreeContext(ctx);
    return NULL;
}

bool engine_init(Engine *engine, const EnginePolicy *policy, size_t stack_size,
                 size_t memory_limit) {
    engine->policy = policy;
    engine->rt = JS_NewRuntime();
    if (!engine->rt) return false;
    JS_SetRuntimeOpaque(engine->rt, engine);
    JS_SetGCThreshold(engine->rt, FIRST_COLLECTION_SIZE);
    engine_restart_stack(engine);
    engine_resize_stack(engine, stack_size);
    JS_SetInterruptHandler(engine->rt, on_interrupt_poll, engine);
    JS_SetClock(engine->rt, read_clock);
    if (engine->loop.scheduler->is_virtual) JS_SetRandomSource(engine->rt, random_bits);

    engine->ctx = new_context(engine);
    if (!engine->ctx) return false;
    if (!rejections_track(engine) || !shapes_keep(engine->ctx) || !language_install(engine->ctx))
        return false;
    if (memory_limit) engine_limit_memory(engine, memory_limit);
    return true;
}

void engine_restart_stack(Engine *engine) {
    engine->stack_top = (uintptr_t)__builtin_frame_address(0);
    JS_UpdateStackTop(engine->rt);
}

void engine_resize_stack(Engine *engine, size_t size) {
    engine->stack_size = size;
    if (!engine->stopped) JS_SetMaxStackSize(engine->rt, size);
}

size_t engine_stack_used(const Engine *engine) {
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    return here < engine->stack_top ? engine->stack_top - here : 0;
}

void engine_limit_memory(Engine *engine, size_t limit) {
    engine->memory_limit = limit;
    /* The limit is checked between steps. This one is for a single step that runs away. */
    JS_SetMemoryLimit(engine->rt, JS_GetMemoryUsed(engine->rt) + limit + limit / 2);
}

void engine_halt(Engine *engine) {
    engine->stopped = true;
    /* An async function swallows even an uncatchable error. With no stack left, its caller can
     * call nothing more, and the next interrupt poll ends it too. */
    JS_SetMaxStackSize(engine->rt, 1);
}

void engine_halt_for_memory(Engine *engine) {
    engine->out_of_memory = true;
    engine_halt(engine);
}

JSValue engine_stop(Engine *engine) {
    engine_halt(engine);
    return JS_ThrowInterrupted(engine->ctx);
}

void engine_request_stop(Engine *engine) {
    engine->stop_requested = true;
    loop_wake(&engine->loop);
}

void engine_free_runtime(Engine *engine) {
    if (engine->ctx) JS_FreeContext(engine->ctx);
    if (engine->rt) JS_FreeRuntime(engine->rt);
    engine->ctx = NULL;
    engine->rt = NULL;
}
