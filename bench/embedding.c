/* Prints the best microseconds for one create, run and free: of a bare QuickJS context, and then of
 * a runtime on each host. */
#include <gyre_quickjs.h>
#include <stdio.h>
#include <string.h>

#include "platform/posix/clock.h"

enum {
    BATCHES = 500,
    BATCH_SIZE = 2,
    BARE = GYRE_HOST_BROWSER + 1
};

static const char script[] = "Promise.resolve(6).then((n) => (globalThis.answer = n * 7))";

static bool use_bare_context(void) {
    JSRuntime *rt = JS_NewRuntime();
    JSContext *ctx = JS_NewContext(rt), *job_context;
    JS_FreeValue(ctx, JS_Eval(ctx, script, strlen(script), "bench.js", JS_EVAL_TYPE_GLOBAL));
    bool ran = JS_ExecutePendingJob(rt, &job_context) == 1;
    JS_FreeContext(ctx);
    JS_FreeRuntime(rt);
    return ran;
}

static bool use_runtime(gyre_host host) {
    gyre_runtime *runtime;
    bool ran = gyre_new(&(gyre_options){.host = host}, &runtime) == GYRE_OK &&
               gyre_load_text(runtime, "bench.js", script, strlen(script)) == GYRE_OK &&
               gyre_run(runtime) == GYRE_OK && gyre_exit_code(runtime) == 0;
    gyre_free(runtime);
    return ran;
}

int main(void) {
    double best[BARE + 1];
    for (int batch = 0; batch < BATCHES; batch++) {
        for (int kind = 0; kind <= BARE; kind++) {
            Time began = clock_monotonic();
            for (int i = 0; i < BATCH_SIZE; i++)
                if (!(kind == BARE ? use_bare_context() : use_runtime((gyre_host)kind))) return 1;
            double each = (double)(clock_monotonic() - began) / MICROSECOND / BATCH_SIZE;
            if (batch == 0 || each < best[kind]) best[kind] = each;
        }
    }
    printf("%f %f %f %f\n", best[BARE], best[GYRE_HOST_NODE], best[GYRE_HOST_NODE10],
           best[GYRE_HOST_BROWSER]);
    return 0;
}
