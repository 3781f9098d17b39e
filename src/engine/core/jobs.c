#include "engine/core/jobs.h"

#include "engine/core/engine_hooks.h"

static EngineHooks *hooks_of(const Engine *engine) {
    return LOOP_IS_OBSERVABLE ? engine->hooks : NULL;
}

/* Whether the hooks stands between gyre and the engine's queue. */
static bool is_marked(const EngineHooks *hooks) {
    return hooks && hooks->run_job;
}

bool jobs_are_pending(const Engine *engine) {
    return JS_IsJobPending(engine->rt);
}

bool jobs_enqueue(JSContext *ctx, const char *label, JSJobFunc *job, int argc, JSValueConst *argv) {
    EngineHooks *hooks = hooks_of(engine_of(ctx));
    if (is_marked(hooks)) hooks->before_enqueue(hooks, label);
    return JS_EnqueueJob(ctx, job, argc, argv) == 0;
}

static JSValue call_job(JSContext *ctx, int argc, JSValueConst *argv) {
    return JS_Call(ctx, argv[0], JS_UNDEFINED, 0, NULL);
}

bool jobs_enqueue_call(JSContext *ctx, const char *label, JSValueConst function) {
    return jobs_enqueue(ctx, label, call_job, 1, &function);
}

void jobs_run(Engine *engine) {
    EngineHooks *hooks = hooks_of(engine);
    if (!is_marked(hooks) && !jobs_are_pending(engine)) return;
    for (unsigned count = 1; !engine->stopped; count++) {
        if (count % JOBS_PER_STEP == 0) loop_charge(&engine->loop, 1);
        JSContext *ctx;
        engine->depth++;
        int ran = is_marked(hooks) ? hooks->run_job(hooks) : JS_ExecutePendingJob(engine->rt, &ctx);
        engine->depth--;
        if (ran == 0) return;
        if (ran < 0) engine_report_exception(engine);
        if (hooks) hooks->after_job(hooks);
    }
}
