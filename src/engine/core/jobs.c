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
    return JS_IsObject(engine->first_job) || JS_IsJobPending(engine->rt);
}

bool jobs_enqueue(JSContext *ctx, const char *label, JSJobFunc *job, int argc, JSValueConst *argv) {
    EngineHooks *hooks = hooks_of(engine_of(ctx));
    if (is_marked(hooks)) hooks->before_enqueue(hooks, label);
    return JS_EnqueueJob(ctx, job, argc, argv) == 0;
}

static JSValue call_job(JSContext *ctx, int argc, JSValueConst *argv) {
    return JS_Call(ctx, argv[0], JS_UNDEFINED, 0, NULL);
}

/* While the engine's queue is empty a call is first in line, and can wait outside it for free. */
bool jobs_enqueue_call(JSContext *ctx, const char *label, JSValueConst function) {
    Engine *engine = engine_of(ctx);
    if (is_marked(hooks_of(engine)) || jobs_are_pending(engine))
        return jobs_enqueue(ctx, label, call_job, 1, &function);
    engine->first_job = JS_DupValue(ctx, function);
    return true;
}

/* As JS_ExecutePendingJob(): 1 if a job ran, 0 if there was none, -1 if it threw. */
static int run_job(Engine *engine) {
    JSContext *ctx = engine->ctx;
    if (!JS_IsObject(engine->first_job)) return JS_ExecutePendingJob(engine->rt, &ctx);

    JSValue function = engine->first_job;
    engine->first_job = JS_UNDEFINED;
    JSValue result = JS_Call(ctx, function, JS_UNDEFINED, 0, NULL);
    JS_FreeValue(ctx, function);
    JS_FreeValue(ctx, result);
    return JS_IsException(result) ? -1 : 1;
}

void jobs_run(Engine *engine) {
    EngineHooks *hooks = hooks_of(engine);
    if (!is_marked(hooks) && !jobs_are_pending(engine)) return;
    for (unsigned count = 1; !engine->stopped; count++) {
        if (count % JOBS_PER_STEP == 0) loop_charge(&engine->loop, 1);
        engine->depth++;
        int ran = is_marked(hooks) ? hooks->run_job(hooks) : run_job(engine);
        if (ran > 0 && engine->after_job) engine->after_job(engine);
        engine->depth--;
        if (ran == 0) return;
        if (ran < 0) engine_report_exception(engine);
        if (hooks) hooks->after_job(hooks);
    }
}
