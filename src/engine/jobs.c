#include "engine/jobs.h"

#include "engine/probe.h"

bool jobs_enqueue(JSContext *ctx, const char *label, JSJobFunc *job, int argc, JSValueConst *argv) {
    Probe *probe = engine_of(ctx)->probe;
    if (probe) probe->before_enqueue(probe, label);
    return JS_EnqueueJob(ctx, job, argc, argv) == 0;
}

static JSValue call_job(JSContext *ctx, int argc, JSValueConst *argv) {
    return JS_Call(ctx, argv[0], JS_UNDEFINED, 0, NULL);
}

bool jobs_enqueue_call(JSContext *ctx, const char *label, JSValueConst function) {
    return jobs_enqueue(ctx, label, call_job, 1, &function);
}

void jobs_run(Engine *engine) {
    Probe *probe = engine->probe;
    while (!engine->stopped) {
        JSContext *job_context;
        engine->depth++;
        int ran = probe ? probe->run_job(probe) : JS_ExecutePendingJob(engine->rt, &job_context);
        if (ran > 0 && engine->after_job) engine->after_job(engine);
        engine->depth--;
        if (ran == 0) return;
        if (ran < 0) engine_report_exception(engine);
        if (probe) probe->after_job(probe);
    }
}
