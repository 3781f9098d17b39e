#include "engine/callback.h"

typedef struct CallbackTask {
    Task task;
    JSValue function, self;
    int argc;
    JSValue argv[];
} CallbackTask;

Task *callback_task_new(JSContext *ctx, const TaskType *type, JSValueConst function,
                        JSValueConst self, int argc, JSValueConst *argv) {
    CallbackTask *callback = js_malloc(ctx, sizeof *callback + (size_t)argc * sizeof(JSValue));
    if (!callback) return NULL;
    task_init(&callback->task, type);
    callback->function = JS_DupValue(ctx, function);
    callback->self = JS_DupValue(ctx, self);
    callback->argc = argc;
    for (int i = 0; i < argc; i++)
        callback->argv[i] = JS_DupValue(ctx, argv[i]);
    return &callback->task;
}

void callback_task_run(Task *task, Loop *loop) {
    CallbackTask *callback = container_of(task, CallbackTask, task);
    engine_call(engine_of_loop(loop), callback->function, callback->self, callback->argc,
                callback->argv);
    callback_task_free(task, loop);
}

void callback_task_free(Task *task, Loop *loop) {
    CallbackTask *callback = container_of(task, CallbackTask, task);
    JSRuntime *rt = engine_of_loop(loop)->rt;
    JS_FreeValueRT(rt, callback->function);
    JS_FreeValueRT(rt, callback->self);
    for (int i = 0; i < callback->argc; i++)
        JS_FreeValueRT(rt, callback->argv[i]);
    js_free_rt(rt, callback);
}
