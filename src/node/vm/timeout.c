#include "node/vm/timeout.h"

#include "engine/bind/values.h"

/* In virtual time computing costs nothing else, and the limit would never be reached. */
#define TIME_BETWEEN_POLLS (50 * MICROSECOND)

typedef struct Timeout {
    Loop *loop;
    Time deadline;
    JSInterruptHandler *outer; /* the engine's own, or that of a timeout around this one */
    void *outer_data;
    bool has_expired, is_overruled;
} Timeout;

static int on_interrupt_poll(JSRuntime *rt, void *data) {
    Timeout *timeout = data;
    timeout->is_overruled |= timeout->outer(rt, timeout->outer_data) != 0;
    loop_elapse(timeout->loop, TIME_BETWEEN_POLLS);
    timeout->has_expired |= loop_peek_time(timeout->loop) >= timeout->deadline;
    return timeout->is_overruled || timeout->has_expired;
}

JSValue evaluate_with_timeout(JSContext *ctx, JSValue script, uint32_t milliseconds) {
    Engine *engine = engine_of(ctx);
    Timeout timeout = {&engine->loop, loop_now(&engine->loop) + (Time)milliseconds * MILLISECOND};
    timeout.outer = JS_GetInterruptHandler(engine->rt, &timeout.outer_data);
    JS_SetInterruptHandler(engine->rt, on_interrupt_poll, &timeout);
    JSValue result = JS_EvalFunction(ctx, script);
    JS_SetInterruptHandler(engine->rt, timeout.outer, timeout.outer_data);
    if (!timeout.has_expired || timeout.is_overruled || engine->stopped) return result;
    JS_FreeValue(ctx, result);
    return throw_error(engine->ctx, "ERR_SCRIPT_EXECUTION_TIMEOUT",
                       "Script execution timed out after %ums", milliseconds);
}
