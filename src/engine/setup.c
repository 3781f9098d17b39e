#include "engine/setup.h"

#include "engine/core/engine_hooks.h"
#include "engine/core/stack.h"
#include "engine/errors/error_stack.h"
#include "engine/rejections.h"
#include "loop/random.h"

enum {
    FIRST_COLLECTION_SIZE = 1024 * 1024 /* below it, the heap is mostly modules that stay loaded */
};

static int on_interrupt_poll(JSRuntime *rt, void *opaque) {
    Engine *engine = opaque;
    Scheduler *scheduler = engine->loop.scheduler;
    if (!engine->stopped) scheduler->type->busy(scheduler, &engine->loop);
    if (engine->hooks) engine->hooks->busy(engine->hooks);
    return engine_has_stopped(engine);
}

static bool note_if_in_program(const StackFrame *frame, void *is_in_program) {
    *(bool *)is_in_program = frame->kind != CODE_BUILTIN;
    return false;
}

static int64_t read_clock(JSContext *ctx) {
    bool is_in_program = false;
    if (loop_of(ctx)->scheduler->strategy) stack_walk(ctx, note_if_in_program, &is_in_program);
    if (is_in_program) virtual_offer_date(loop_of(ctx));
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
    if (!ctx || error_stack_install(ctx)) return ctx;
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
    if (!rejections_track(engine) || !error_stack_install(engine->ctx)) return false;
    if (memory_limit) engine_limit_memory(engine, memory_limit);
    return true;
}

void engine_free_runtime(Engine *engine) {
    if (engine->ctx) JS_FreeContext(engine->ctx);
    if (engine->rt) JS_FreeRuntime(engine->rt);
    engine->ctx = NULL;
    engine->rt = NULL;
}
