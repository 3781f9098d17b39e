#include "browser/loop/requests.h"

#include "web/interface.h"

Request *requests_add(JSContext *ctx, Requests *requests, const TaskType *type,
                      JSValueConst callback) {
    if (!JS_IsFunction(ctx, callback)) {
        throw_wrong_type(ctx, "callback", "Function", callback);
        return NULL;
    }
    Request *request = js_mallocz(ctx, sizeof *request);
    if (!request || !table_put(&requests->by_id, (uint64_t)requests->last_id + 1, request)) {
        js_free(ctx, request);
        JS_ThrowOutOfMemory(ctx);
        return NULL;
    }
    request->requests = requests;
    request->id = ++requests->last_id;
    request->callback = JS_DupValue(ctx, callback);
    task_init(&request->task, type);
    task_init(&request->timeout.task, NULL);
    queue_push(loop_of(ctx), &requests->queue, &request->task, NULL);
    return request;
}

void request_drop(Task *task, Loop *loop) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    Request *request = container_of(task, Request, task);
    task_cancel(loop, task);
    timer_stop(loop, &request->timeout);
    table_remove(&request->requests->by_id, (uint64_t)request->id);
    JS_FreeValue(ctx, request->callback);
    js_free(ctx, request);
}

void request_call(Loop *loop, Request *request, JSValue argument) {
    Engine *engine = engine_of_loop(loop);
    JSValue callback = JS_DupValue(engine->ctx, request->callback);
    request_drop(&request->task, loop);
    if (JS_IsException(argument))
        engine_report_exception(engine);
    else
        engine_call(engine, callback, JS_UNDEFINED, 1, &argument);
    JS_FreeValue(engine->ctx, argument);
    JS_FreeValue(engine->ctx, callback);
}

JSValue requests_cancel(JSContext *ctx, Requests *requests, JSValueConst id) {
    uint32_t number;
    if (JS_ToUint32(ctx, &number, id)) return JS_EXCEPTION;
    Request *request = table_get(&requests->by_id, number);
    if (request) request_drop(&request->task, loop_of(ctx));
    return JS_UNDEFINED;
}

bool requests_have_due(const Requests *requests, int32_t last_id) {
    return !queue_is_empty(&requests->queue) &&
           container_of(requests->queue.tasks.next, Request, task.link)->id <= last_id;
}

void requests_close(Loop *loop, Requests *requests) {
    queue_drop_all(loop, &requests->queue);
    table_free(&requests->by_id);
}
