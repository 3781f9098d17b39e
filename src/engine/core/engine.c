/* An engine's limits, and stopping it. The way into script is in door.c. */
#include "engine/core/engine.h"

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
    if (engine->leader && engine->leader->stop_requested) engine->stop_requested = true;
    if (engine->out_of_memory || engine->stop_requested) engine_halt(engine);
    return engine->stopped;
}

void engine_restart_stack(Engine *engine) {
    JS_UpdateStackTop(engine->rt);
}

void engine_resize_stack(Engine *engine, size_t size) {
    if (!engine->stopped) JS_SetMaxStackSize(engine->rt, size);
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
