#include "node/vm/limits.h"

#include "agent/agent.h"
#include "engine/bind/values.h"
#include "platform/posix/interrupt_key.h"

/* Computing alone does not move a virtual clock, so a timeout would never be reached. Each
 * interrupt poll moves it by this much. */
#define TIME_BETWEEN_POLLS (50 * MICROSECOND)

typedef struct LimitedRun {
    Loop *loop;
    Limits limits;
    Time deadline;
    JSInterruptHandler *outer; /* the engine's own, or that of a run around this one */
    void *outer_data;
    bool has_expired, is_interrupted, is_stopped_by_outer;
} LimitedRun;

static int on_interrupt_poll(JSRuntime *rt, void *data) {
    LimitedRun *run = data;
    if (run->limits.breaks_on_sigint) run->is_interrupted |= interrupt_key_take();
    run->is_stopped_by_outer |= run->outer(rt, run->outer_data) != 0;
    if (run->limits.timeout_ms) {
        loop_elapse(run->loop, TIME_BETWEEN_POLLS);
        run->has_expired |= loop_peek_time(run->loop) >= run->deadline;
    }
    return run->is_stopped_by_outer || run->is_interrupted || run->has_expired;
}

JSValue run_within_limits(JSContext *ctx, Limits limits, LimitedWork *work, JSValueConst code) {
    if (!limits.timeout_ms && !limits.breaks_on_sigint) return work(ctx, code);
    if (limits.breaks_on_sigint && !agent_require_access(ctx, ACCESS_SIGNALS, "breakOnSigint"))
        return JS_EXCEPTION;
    Engine *engine = engine_of(ctx);
    LimitedRun run = {&engine->loop, limits,
                      loop_now(&engine->loop) + (Time)limits.timeout_ms * MILLISECOND};
    run.outer = JS_GetInterruptHandler(engine->rt, &run.outer_data);
    JS_SetInterruptHandler(engine->rt, on_interrupt_poll, &run);
    if (limits.breaks_on_sigint) interrupt_key_catch();
    JSValue result = work(ctx, code);
    if (limits.breaks_on_sigint) interrupt_key_release();
    JS_SetInterruptHandler(engine->rt, run.outer, run.outer_data);

    if (run.is_stopped_by_outer || engine->stopped || !(run.has_expired || run.is_interrupted))
        return result;
    JS_FreeValue(ctx, result);
    if (run.is_interrupted)
        return throw_error(engine->ctx, "ERR_SCRIPT_EXECUTION_INTERRUPTED",
                           "Script execution was interrupted by `SIGINT`");
    return throw_error(engine->ctx, "ERR_SCRIPT_EXECUTION_TIMEOUT",
                       "Script execution timed out after %ums", limits.timeout_ms);
}
