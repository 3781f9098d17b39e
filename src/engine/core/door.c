/* The door: the one way for a task to enter script. It tells the observer, makes the call, reports
 * what that throws, and has the host run the microtasks. */
#include "engine/core/engine.h"

OUT_OF_LINE static void run_observed(Task *task, Loop *loop) {
    uint64_t id = task->id; /* the task may be freed, or queued again */
    task->id = 0;
    if (id) loop_notify(loop, .type = LOOP_START, .id = id);
    task->type->run(task, loop);
    if (id) loop_notify(loop, .type = LOOP_END, .id = id);
}

static inline void run(Task *task, Loop *loop) {
    if (loop_is_observed(loop))
        run_observed(task, loop);
    else
        task->type->run(task, loop);
}

/* Runs a task with an empty async context. Otherwise a store of AsyncLocalStorage that one task has
 * entered would still be there in the next. */
OUT_OF_LINE static void run_without_context(Engine *engine, Task *task) {
    JSValue outer = JS_SwapAsyncContext(engine->rt, JS_UNDEFINED);
    run(task, &engine->loop);
    JS_FreeValueRT(engine->rt, JS_SwapAsyncContext(engine->rt, outer));
}

void engine_run_task(Engine *engine, Task *task, Drain drain) {
    Loop *loop = &engine->loop;
    if (engine->stopped) {
        task_drop(loop, task);
        return;
    }
    loop_charge(loop, STEPS_PER_TASK);
    if (engine->tasks_start_without_context)
        run_without_context(engine, task);
    else
        run(task, loop);
    if (drain == DRAIN_AFTER) engine_checkpoint(engine);
}

/* Microtasks run only once the stack is empty, and never from within another checkpoint. */
void engine_checkpoint(Engine *engine) {
    if (engine->depth > 0 || engine->draining || engine->stopped) return;
    engine->draining = true;
    engine->policy->drain(engine);
    engine->draining = false;
    JS_ClearKeptObjects(engine->rt);
}

COLD void engine_report_exception(Engine *engine) {
    JSValue error = JS_GetException(engine->ctx);
    if (!engine_has_stopped(engine)) engine->policy->report(engine, error);
    JS_FreeValue(engine->ctx, error);
}

static JSValue leave_script(Engine *engine, JSValue result) {
    engine->depth--;
    if (JS_IsException(result)) engine_report_exception(engine);
    return result;
}

JSValue engine_call_for_result(Engine *engine, JSValueConst function, JSValueConst self, int argc,
                               JSValueConst *argv) {
    if (engine->stopped) return JS_EXCEPTION;
    engine->depth++;
    return leave_script(engine, JS_Call(engine->ctx, function, self, argc, argv));
}

bool engine_call(Engine *engine, JSValueConst function, JSValueConst self, int argc,
                 JSValueConst *argv) {
    JSValue result = engine_call_for_result(engine, function, self, argc, argv);
    JS_FreeValue(engine->ctx, result);
    return !JS_IsException(result) && !engine->stopped;
}

void engine_call_in_steps(Engine *engine, JSValueConst function, int argc, JSValueConst *argv) {
    JSValue step = engine_call_for_result(engine, function, JS_UNDEFINED, argc, argv);
    while (JS_IsFunction(engine->ctx, step)) {
        engine_checkpoint(engine);
        JSValue next = engine_call_for_result(engine, step, JS_UNDEFINED, 0, NULL);
        JS_FreeValue(engine->ctx, step);
        step = next;
    }
    JS_FreeValue(engine->ctx, step);
}

JSValue engine_evaluate(Engine *engine, JSValue compiled) {
    engine->depth++;
    return leave_script(engine, JS_IsException(compiled) ? compiled
                                                         : JS_EvalFunction(engine->ctx, compiled));
}
