/* An engine's limits, and stopping it. The way into script is in door.c. */
#include "engine/core/engine.h"

/* The heap may be over its limit only because of garbage, so that is collected before giving up. */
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
    /* `limit` is checked between steps. The engine's own, higher limit stops a single step that
     * allocates without end. */
    JS_SetMemoryLimit(engine->rt, JS_GetMemoryUsed(engine->rt) + limit + limit / 2);
}

void engine_halt(Engine *engine) {
    engine->stopped = true;
    /* An async function catches even an uncatchable error, and its caller would go on. A stack
     * limit of one byte keeps that caller from calling anything, until the next interrupt poll ends
     * it too. */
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
