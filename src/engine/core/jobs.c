#include "engine/core/jobs.h"

#include "engine/core/engine_hooks.h"

static EngineHooks *hooks_of(const Engine *engine) {
    return LOOP_IS_OBSERVABLE ? engine->hooks : NULL;
}

bool jobs_are_pending(const Engine *engine) {
    return JS_IsJobPending(engine->rt);
}

bool jobs_enqueue(JSContext *ctx, const char *label, JSJobFunc *job, int argc, JSValueConst *argv) {
    EngineHooks *hooks = hooks_of(engine_of(ctx));
    if (hooks && hooks->before_enqueue) hooks->before_enqueue(hooks, label);
    return JS_EnqueueJob(ctx, job, argc, argv) == 0;
}

static JSValue call_job(JSContext *ctx, int argc, JSValueConst *argv) {
    return JS_Call(ctx, argv[0], JS_UNDEFINED, 0, NULL);
}

bool jobs_enqueue_call(JSContext *ctx, const char *label, JSValueConst function) {
    return jobs_enqueue(ctx, label, call_job, 1, &function);
}

static void run_first_job(Engine *engine) {
    EngineHooks *hooks = hooks_of(engine);
    if (hooks && hooks->before_job) hooks->before_job(hooks);
    JSContext *ctx;
    engine->depth++;
    int result = JS_ExecutePendingJob(engine->rt, &ctx);
    engine->depth--;
    if (result < 0) engine_report_exception(engine);
    if (hooks) hooks->after_job(hooks);
}

void jobs_run(Engine *engine) {
    for (unsigned count = 1; !engine->stopped; count++) {
        if (count % JOBS_PER_STEP == 0) loop_charge(&engine->loop, 1);
        if (!jobs_are_pending(engine)) return;
        run_first_job(engine);
    }
}
