#include "engine/core/callback.h"

typedef struct CallbackTask {
    Task task;
    JSValue function;
    int argc;
    JSValue argv[];
} CallbackTask;

Task *callback_task_new(Engine *engine, const TaskType *type, JSValueConst function, int argc,
                        JSValueConst *argv) {
    CallbackTask *callback =
        js_malloc(engine->ctx, sizeof *callback + (size_t)argc * sizeof(JSValue));
    if (!callback) return NULL;
    task_init(&callback->task, type);
    callback->function = JS_DupValue(engine->ctx, function);
    callback->argc = argc;
    for (int i = 0; i < argc; i++)
        callback->argv[i] = JS_DupValue(engine->ctx, argv[i]);
    return &callback->task;
}

static inline void free_callback(Engine *engine, CallbackTask *callback) {
    JS_FreeValueRT(engine->rt, callback->function);
    for (int i = 0; i < callback->argc; i++)
        JS_FreeValueRT(engine->rt, callback->argv[i]);
    js_free_rt(engine->rt, callback);
}

void callback_task_run(Task *task, Loop *loop) {
    CallbackTask *callback = container_of(task, CallbackTask, task);
    Engine *engine = engine_of_loop(loop);
    engine_call(engine, callback->function, JS_UNDEFINED, callback->argc, callback->argv);
    free_callback(engine, callback);
}

void callback_task_run_in_steps(Task *task, Loop *loop) {
    CallbackTask *callback = container_of(task, CallbackTask, task);
    Engine *engine = engine_of_loop(loop);
    engine_call_in_steps(engine, callback->function, callback->argc, callback->argv);
    free_callback(engine, callback);
}

void callback_task_free(Task *task, Loop *loop) {
    free_callback(engine_of_loop(loop), container_of(task, CallbackTask, task));
}
