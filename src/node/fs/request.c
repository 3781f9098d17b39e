/* Running a request: at once, or as operations. */
#include "node/fs/request.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "agent/agent.h"
#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "node/fs/under_search.h"
#include "platform/platform.h"

Request *request_new(JSContext *ctx, const FileCall *call, const char *label) {
    Request *request = malloc(sizeof *request);
    if (!request) {
        JS_ThrowOutOfMemory(ctx);
        return NULL;
    }
    *request = (Request){
        .files = platform_of(loop_of(ctx))->files,
        .call = call,
        .next = &call->first,
        .label = label,
        .callback = JS_UNDEFINED,
        .target = JS_UNDEFINED,
        .steered = loop_of(ctx)->scheduler->strategy ? ctx : NULL,
        .held = JS_UNDEFINED,
        .fd = -1,
    };
    return request;
}

void request_free(JSContext *ctx, Request *request) {
    if (request->owns_fd) request->files->close(request->files, request->fd);
    JS_FreeValue(ctx, request->callback);
    JS_FreeValue(ctx, request->target);
    JS_FreeValue(ctx, request->held);
    bytes_free(&request->data);
    bytes_free(&request->disk_path);
    free(request->path);
    free(request->second_path);
    free(request->subject);
    free(request);
}

static void take_step(Request *request) {
    const Step *step = request->next;
    request->next = NULL;
    if (request->steered) request_take_late_bytes(request, step);
    request->count = step->perform(request);
    if (request->data.failed) request->count = -ENOMEM;
    if (request->steered) {
        request_give_early_bytes(request);
        request_announce_step(request, step);
    }

    if (request->count >= 0 || request->error.code) return;
    request->error.code = (int)request->count;
    request->error.syscall = step->syscall;
    request->error.blames_path = request->fd < 0;
}

static void take_steps(Operation *operation) {
    Request *request = container_of(operation, Request, operation);
    while (request->next) {
        take_step(request);
        if (request->stepwise) break;
    }
}

static void take_first_step(Operation *operation) {
    take_step(container_of(operation, Request, operation));
}

static bool is_on_whole_file(const Request *request) {
    return strchr(request->call->signature, 'e');
}

static JSValue path_value(JSContext *ctx, const char *path) {
    return path ? string_from_utf8(ctx, path, strlen(path)) : JS_UNDEFINED;
}

static JSValue error_of(JSContext *ctx, const Request *request) {
    JSValue details[] = {
        JS_NewInt32(ctx, request->error.code),
        JS_NewString(ctx, request->error.syscall),
        path_value(ctx, request->error.blames_path ? request->path : NULL),
        path_value(ctx, request->second_path),
    };
    bool complete = true;
    for (size_t i = 0; i < countof(details); i++)
        complete &= !JS_IsException(details[i]);
    JSValue error =
        complete ? builtin_call(ctx, "node/fs/errors", "callFailed", countof(details), details)
                 : JS_EXCEPTION;
    for (size_t i = 0; i < countof(details); i++)
        JS_FreeValue(ctx, details[i]);
    return error;
}

/* The result, or JS_EXCEPTION with the error pending. */
static JSValue outcome_of(JSContext *ctx, Request *request) {
    if (!request->error.code) {
        return request->call->result ? request->call->result(ctx, request) : JS_UNDEFINED;
    }
    JSValue error = error_of(ctx, request);
    return JS_IsException(error) ? error : JS_Throw(ctx, error);
}

JSValue request_run_now(JSContext *ctx, Request *request) {
    Time began = loop_block_begin(loop_of(ctx));
    take_steps(&request->operation);
    loop_block_end(loop_of(ctx), began, request->label, false);
    JSValue outcome = outcome_of(ctx, request);
    request_free(ctx, request);
    return outcome;
}

static const TaskType request_task;

static void submit_steps(Loop *loop, Request *request, bool may_block) {
    bool creates = request->flags & (O_CREAT | O_TRUNC);
    request->operation = (Operation){
        .effect = take_steps,
        .begin_effect =
            creates && !request->stepwise && is_on_whole_file(request) ? take_first_step : NULL,
        .path = request->subject,
        .read_only = request->call->effect == CALL_READS && !creates,
        .may_block = may_block,
    };
    task_init(&request->operation.task, &request_task);
    operation_submit(loop, &request->operation, request->kind, request->label);
}

static void call_back(Engine *engine, Request *request) {
    JSContext *ctx = engine->ctx;
    JSValue arguments[] = {JS_NULL, outcome_of(ctx, request)};
    if (JS_IsException(arguments[1])) {
        arguments[0] = JS_GetException(ctx);
        arguments[1] = JS_UNDEFINED;
    }
    int count = JS_IsUndefined(arguments[1]) ? 1 : 2;
    engine_call(engine, request->callback, JS_UNDEFINED, count, arguments);
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, arguments[1]);
}

static void drop_request(Task *task, Loop *loop) {
    Request *request = container_of(task, Request, operation.task);
    wait_end(loop, &request->operation.source.wait);
    request_free(engine_of_loop(loop)->ctx, request);
}

static void run_request(Task *task, Loop *loop) {
    Request *request = container_of(task, Request, operation.task);
    wait_end(loop, &request->operation.source.wait);
    if (request->next) {
        submit_steps(loop, request, request->operation.may_block);
        return;
    }
    call_back(engine_of_loop(loop), request);
    request_free(engine_of_loop(loop)->ctx, request);
}

static const TaskType request_task = {"file callback", run_request, drop_request};

/* A request that opens or uses a pipe or a terminal may wait for another program. So it runs on a
 * real thread, which can use the disk and not a view of it. */
static bool move_to_disk_if_blocking(Request *request) {
    Files *files = request->files;
    if (!strpbrk(request->call->signature, "fio") || !files_may_block(files, request_file(request)))
        return false;
    if (request->path && files->locate(files, request->path, &request->disk_path) < 0) return false;
    request->files = files->disk;
    request->steered = NULL;
    return true;
}

/* Node 26 reads or writes a whole file in one trip to the thread pool. Earlier ones take a trip for
 * each step, so that others often see a file half written: a virtual run usually does that too. */
static bool is_stepwise(JSContext *ctx, const Request *request) {
    if (!is_on_whole_file(request)) return false;
    if (agent_of(ctx)->host->kind == HOST_NODE10) return true;
    Loop *loop = loop_of(ctx);
    return loop->scheduler->is_virtual && !virtual_file_takes_one_trip(loop);
}

void request_submit(JSContext *ctx, Request *request, WaitKind kind) {
    Loop *loop = loop_of(ctx);
    request->kind = kind;
    request->stepwise = is_stepwise(ctx, request);
    submit_steps(loop, request, loop->scheduler->is_virtual && move_to_disk_if_blocking(request));
}
