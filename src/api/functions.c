#include "api/functions.h"

#include <stdlib.h>

#include "api/handles.h"
#include "api/value.h"
#include "engine/bind/objects.h"

/* Where asynchronous requests are answered. It outlives the runtime until the last of them is. */
typedef struct Mailbox {
    Lock lock;
    Loop *loop;     /* under `lock`; NULL once the runtime has gone */
    size_t holders; /* under `lock`: the runtime, and each unanswered request */
    Link requests;  /* those whose promise is pending; for the loop's thread only */
} Mailbox;

struct gyre_request {
    PostedResult posted;
    Link link;
    gyre_runtime *runtime; /* for the loop's thread only */
    Mailbox *mailbox;      /* NULL if it is synchronous */
    JSValue settlers[2];   /* resolve and reject */
    gyre_value answer;
    JSValue answered_object; /* if it is synchronous: the handle need not outlast the answer */
    bool answer_lost;        /* for lack of memory */
    size_t count;
    gyre_value arguments[];
};

/* Requests */

static void request_free(gyre_request *request) {
    for (size_t i = 0; i < request->count; i++)
        value_release(&request->arguments[i]);
    value_release(&request->answer);
    free(request);
}

/* The same on the loop's thread, where the handles that it was lent are released too. */
static void request_end(gyre_request *request) {
    for (size_t i = 0; i < request->count; i++)
        handle_end_loan(request->runtime, &request->arguments[i]);
    JS_FreeValue(request->runtime->agent->engine.ctx, request->answered_object);
    request_free(request);
}

/* NULL, with an exception pending, on failure. */
static gyre_request *request_new(JSContext *ctx, int argc, JSValueConst *argv) {
    gyre_request *request = calloc(1, sizeof *request + (size_t)argc * sizeof(gyre_value));
    if (!request) {
        JS_ThrowOutOfMemory(ctx);
        return NULL;
    }
    request->runtime = runtime_of(ctx);
    request->answered_object = JS_UNDEFINED;
    for (int i = 0; i < argc; i++) {
        if (value_from_script(ctx, &request->arguments[request->count++], argv[i])) continue;
        request_end(request);
        return NULL;
    }
    return request;
}

size_t gyre_argument_count(const gyre_request *request) {
    return request ? request->count : 0;
}

gyre_value gyre_argument(const gyre_request *request, size_t index) {
    return index < gyre_argument_count(request) ? request->arguments[index] : VALUE_UNDEFINED;
}

static JSValue return_or_throw_answer(JSContext *ctx, const gyre_request *request) {
    if (request->answer_lost) return JS_ThrowOutOfMemory(ctx);
    if (JS_IsObject(request->answered_object)) return JS_DupValue(ctx, request->answered_object);
    JSValue answer = value_to_script(ctx, &request->answer);
    bool is_failure = request->answer.type == GYRE_TYPE_ERROR && !JS_IsException(answer);
    return is_failure ? JS_Throw(ctx, answer) : answer;
}

/* Promises */

/* Lets go of all that ties a request to the loop's thread. */
static void request_detach(JSContext *ctx, gyre_request *request) {
    if (list_is_empty(&request->link)) return;
    list_remove(&request->link);
    source_set_awaited(loop_of(ctx), &request->posted.source, false);
    wait_end(loop_of(ctx), &request->posted.source.wait);
    JS_FreeValue(ctx, request->settlers[0]);
    JS_FreeValue(ctx, request->settlers[1]);
}

static void drop_answer(Task *task, Loop *loop) {
    gyre_request *request = container_of(task, gyre_request, posted.task);
    request_detach(engine_of_loop(loop)->ctx, request);
    request_end(request);
}

static void settle_promise(Task *task, Loop *loop) {
    gyre_request *request = container_of(task, gyre_request, posted.task);
    Engine *engine = engine_of_loop(loop);
    JSValue outcome = return_or_throw_answer(engine->ctx, request);
    bool failed = JS_IsException(outcome);
    if (failed) outcome = JS_GetException(engine->ctx);
    engine_call(engine, request->settlers[failed], JS_UNDEFINED, 1, &outcome);
    JS_FreeValue(engine->ctx, outcome);
    drop_answer(task, loop);
}

static void mailbox_unlock_and_release(Mailbox *mailbox) {
    bool is_last = --mailbox->holders == 0;
    lock_release(&mailbox->lock);
    if (!is_last) return;
    lock_destroy(&mailbox->lock);
    free(mailbox);
}

static void hold_answered_object(gyre_request *request) {
    JSContext *ctx = request->runtime->agent->engine.ctx;
    const ObjectHandle *handle = handle_find(request->runtime, &request->answer);
    value_replace(ctx, &request->answered_object,
                  handle ? JS_DupValue(ctx, handle->object) : JS_UNDEFINED);
}

void gyre_answer(gyre_request *request, gyre_value value) {
    if (!request) return;
    value_release(&request->answer);
    request->answer_lost = !value_copy(&request->answer, value);
    Mailbox *mailbox = request->mailbox;
    if (!mailbox) {
        hold_answered_object(request);
        return;
    }
    lock_acquire(&mailbox->lock);
    if (mailbox->loop)
        loop_post(mailbox->loop, &request->posted);
    else
        request_free(request);
    mailbox_unlock_and_release(mailbox);
}

static bool mailbox_open(JSContext *ctx, void *state) {
    Mailbox *mailbox = *(Mailbox **)state = malloc(sizeof *mailbox);
    if (!mailbox) {
        JS_ThrowOutOfMemory(ctx);
        return false;
    }
    *mailbox = (Mailbox){.loop = loop_of(ctx), .holders = 1};
    lock_init(&mailbox->lock);
    list_init(&mailbox->requests);
    return true;
}

/* The loop then drops the requests that were answered, and gyre_answer() frees the others. */
static void mailbox_close(JSContext *ctx, void *state) {
    Mailbox *mailbox = *(Mailbox **)state;
    if (!mailbox) return;
    lock_acquire(&mailbox->lock);
    list_for_each (link, &mailbox->requests)
        request_detach(ctx, container_of(link, gyre_request, link));
    mailbox->loop = NULL;
    mailbox_unlock_and_release(mailbox);
}

void runtime_await_answers(gyre_runtime *runtime, bool awaited) {
    if (!runtime->mailbox) return;
    list_for_each (link, &runtime->mailbox->requests)
        source_set_awaited(&runtime->agent->engine.loop,
                           &container_of(link, gyre_request, link)->posted.source, awaited);
}

/* From here on the request belongs to whoever answers it. */
static JSValue promise_an_answer(JSContext *ctx, gyre_runtime *runtime, gyre_request *request) {
    static const StateType mailbox_type = {sizeof(Mailbox *), mailbox_open, mailbox_close};
    static const TaskType type = {"gyre_answer", settle_promise, drop_answer};
    Mailbox **state = engine_state(ctx, &mailbox_type);
    JSValue promise = state ? JS_NewPromiseCapability(ctx, request->settlers) : JS_EXCEPTION;
    if (!state || JS_IsException(promise)) return JS_EXCEPTION;

    Mailbox *mailbox = request->mailbox = runtime->mailbox = *state;
    lock_acquire(&mailbox->lock);
    mailbox->holders++;
    lock_release(&mailbox->lock);
    list_append(&mailbox->requests, &request->link);

    Source *source = &request->posted.source;
    task_init(&request->posted.task, &type);
    source_init(loop_of(ctx), source, REACH_OUTSIDE, "a C function");
    source->wait.is_operation = true;
    wait_begin(loop_of(ctx), &source->wait, WAIT_EMBEDDER, source->label, NULL);
    source_set_awaited(loop_of(ctx), source, true);
    loop_tell_strategy(loop_of(ctx), NOTE_OUTSIDE, "C function");
    return promise;
}

/* Functions */

/* False if the program has ended meanwhile. */
static bool ask_embedder(const Definition *definition, gyre_request *request) {
    gyre_runtime *runtime = request->runtime;
    loop_tell_strategy(&runtime->agent->engine.loop, NOTE_TOUCH, NULL); /* it might do anything */
    Caller caller = runtime_begin_callback(runtime);
    definition->function(request, definition->context);
    runtime_end_callback(runtime, &caller);
    return !engine_has_stopped(&runtime->agent->engine);
}

JSValue function_call(JSContext *ctx, const Definition *definition, int argc, JSValueConst *argv) {
    gyre_request *request = request_new(ctx, argc, argv);
    if (!request) return JS_EXCEPTION;
    bool goes_on = ask_embedder(definition, request);
    if (definition->answers_bytes && request->answer.type == GYRE_TYPE_STRING)
        request->answer.type = GYRE_TYPE_BYTES;
    JSValue result = goes_on ? return_or_throw_answer(ctx, request) : engine_stop(engine_of(ctx));
    request_end(request);
    return result;
}

JSValue function_call_async(JSContext *ctx, const Definition *definition, int argc,
                            JSValueConst *argv) {
    gyre_request *request = request_new(ctx, argc, argv);
    if (!request) return JS_EXCEPTION;
    JSValue promise = promise_an_answer(ctx, request->runtime, request);
    if (JS_IsException(promise))
        request_end(request);
    else if (!ask_embedder(definition, request))
        value_replace(ctx, &promise, engine_stop(engine_of(ctx)));
    return promise;
}
