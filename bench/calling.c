/* Prints the best nanoseconds for one call of a script's function, with two numbers in and one out:
 * by a bare JS_Call() and then through a handle, for each host. */
#include <gyre_quickjs.h>
#include <stdio.h>
#include <string.h>

#include "platform/posix/clock.h"

enum {
    BATCHES = 200,
    BATCH_SIZE = 5000
};

static const char code[] = "(x, dt) => x + 3 * dt";

static double call_bare(JSContext *ctx, JSValueConst function) {
    double x = 0;
    for (int i = 0; i < BATCH_SIZE; i++) {
        JSValue arguments[] = {JS_NewFloat64(ctx, x), JS_NewFloat64(ctx, 0.5)};
        JSValue result = JS_Call(ctx, function, JS_UNDEFINED, 2, arguments);
        JS_ToFloat64(ctx, &x, result);
        JS_FreeValue(ctx, result);
    }
    return x;
}

static double call_handle(gyre_runtime *runtime, gyre_value function) {
    gyre_value arguments[] = {gyre_number(0), gyre_number(0.5)}, result;
    for (int i = 0; i < BATCH_SIZE; i++) {
        gyre_invoke(runtime, function, NULL, arguments, 2, &result);
        arguments[0].number = result.number;
    }
    return arguments[0].number;
}

static bool measure(gyre_runtime *runtime) {
    gyre_value handle;
    if (gyre_use_handles(runtime) < 0 || gyre_eval(runtime, code, &handle) < 0) return false;
    gyre_keep(runtime, handle);
    JSContext *ctx = gyre_context(runtime);
    JSValue function = JS_Eval(ctx, code, strlen(code), "bench.js", JS_EVAL_TYPE_GLOBAL);
    Time bare = TIME_NEVER, through_handle = TIME_NEVER;
    bool agree = true;
    for (int batch = 0; agree && batch < BATCHES; batch++) {
        Time began = clock_monotonic();
        double expected = call_bare(ctx, function);
        Time between = clock_monotonic();
        agree = call_handle(runtime, handle) == expected;
        through_handle = time_min(through_handle, clock_monotonic() - between);
        bare = time_min(bare, between - began);
    }
    JS_FreeValue(ctx, function);
    printf("%f %f\n", (double)bare / BATCH_SIZE, (double)through_handle / BATCH_SIZE);
    return agree;
}

int main(void) {
    for (gyre_host host = GYRE_HOST_NODE; host <= GYRE_HOST_BROWSER; host++) {
        gyre_runtime *runtime;
        bool ok = gyre_new(&(gyre_options){.host = host}, &runtime) == GYRE_OK && measure(runtime);
        gyre_free(runtime);
        if (!ok) return 1;
    }
    return 0;
}
