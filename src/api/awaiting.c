/* Waiting in C for a script's promise. */
#include "api/call.h"
#include "api/handles.h"
#include "engine/bind/classes.h"

/* A promise may settle early in a turn. This keeps the rest of that turn from blocking for I/O, so
 * that gyre_await() returns at once. */
static JSValue wake_waiter(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    if (runtime_of(ctx)->is_awaiting) loop_wake(loop_of(ctx));
    return JS_UNDEFINED;
}

bool promise_watch(gyre_runtime *runtime, const gyre_value *promise) {
    JSContext *ctx = runtime->agent->engine.ctx;
    ObjectHandle *handle = handle_find(runtime, promise);
    handle->is_watched = true;
    JSValue object = JS_DupValue(ctx, handle->object);
    JSValue wake = JS_NewCFunction(ctx, wake_waiter, "", 0), derived = JS_EXCEPTION;
    if (!JS_IsException(wake))
        derived = class_invoke(ctx, object, "then", 2, (JSValueConst[]){wake, wake});
    JS_FreeValue(ctx, derived);
    JS_FreeValue(ctx, wake);
    JS_FreeValue(ctx, object);
    return !JS_IsException(derived);
}

static JSValue watch(JSContext *ctx, Call *call) {
    return promise_watch(call->runtime, call->target) ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue take_outcome(JSContext *ctx, Call *call) {
    JSValue outcome = JS_PromiseResult(ctx, call->object);
    bool is_rejected = JS_PromiseState(ctx, call->object) == JS_PROMISE_REJECTED;
    return is_rejected ? JS_Throw(ctx, outcome) : outcome;
}

/* False too if a callback has released the handle. */
static bool is_pending(gyre_runtime *runtime, const gyre_value *promise) {
    const ObjectHandle *handle = handle_find(runtime, promise);
    return handle &&
           JS_PromiseState(runtime->agent->engine.ctx, handle->object) == JS_PROMISE_PENDING;
}

static gyre_status turn_while_pending(gyre_runtime *runtime, const gyre_value *promise,
                                      int milliseconds) {
    gyre_status status = runtime_enter(runtime);
    if (status < 0) return status;
    const Loop *loop = &runtime->agent->engine.loop;
    Time end = milliseconds < 0 ? TIME_NEVER : loop_peek_time(loop) + milliseconds * MILLISECOND;
    runtime->is_awaiting = true;
    while (runtime_turn(runtime, end) && is_pending(runtime, promise) && loop_peek_time(loop) < end)
        continue;
    runtime->is_awaiting = false;
    return runtime_leave(runtime, GYRE_OK);
}

gyre_status gyre_await(gyre_runtime *runtime, gyre_value promise, int milliseconds,
                       gyre_value *result) {
    static const CallType watching = {{"gyre_await", call_run}, watch},
                          taking = {{"gyre_await", call_run}, take_outcome};
    const ObjectHandle *handle = handle_find(runtime, &promise);
    if (!handle) return call_abandon(handle_refuse(runtime, &promise), result);
    gyre_status status = GYRE_OK;
    if (!JS_IsPromise(handle->object))
        status = runtime_fail(runtime, GYRE_ERROR_MISUSE, "the handle is not that of a promise");
    else if (!handle->is_watched)
        status = call_make(&(Call){runtime, &promise}, &watching, NULL);
    if (status == GYRE_OK && milliseconds != 0 && is_pending(runtime, &promise))
        status = turn_while_pending(runtime, &promise, milliseconds);
    if (status < 0) return call_abandon(status, result);
    if (!is_pending(runtime, &promise) || runtime->agent->engine.stopped)
        return call_make(&(Call){runtime, &promise}, &taking, result);
    if (result) *result = promise;
    return runtime_fail(runtime, GYRE_MORE, "the promise has not settled");
}
