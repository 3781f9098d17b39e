#include <stdlib.h>

#include "agent/agent.h"
#include "engine/bind/objects.h"
#include "io/curl.h"

typedef struct Transfers {
    CurlClient *client;
    Link all;
    Table by_id;
    uint32_t last_id;
} Transfers;

typedef struct Transfer {
    CurlTransfer curl;
    Transfers *owner;
    JSContext *ctx;
    Link link;
    uint32_t id;
    Source source;
    Task task; /* tells the listener one thing, and comes again if there is more */
    JSValue listener;
    bool told_head;
} Transfer;

static void transfer_free(Transfer *transfer) {
    Loop *loop = loop_of(transfer->ctx);
    list_remove(&transfer->link);
    table_remove(&transfer->owner->by_id, transfer->id);
    curl_transfer_end(transfer->owner->client, &transfer->curl);
    task_cancel(loop, &transfer->task);
    source_set_awaited(loop, &transfer->source, false);
    wait_end(loop, &transfer->source.wait);
    JS_FreeValue(transfer->ctx, transfer->listener);
    free(transfer);
}

static void on_changed(CurlTransfer *curl) {
    Transfer *transfer = container_of(curl, Transfer, curl);
    Loop *loop = loop_of(transfer->ctx);
    if (curl->is_done) source_set_awaited(loop, &transfer->source, false);
    if (!task_is_queued(&transfer->task)) source_deliver(loop, &transfer->source, &transfer->task);
}

static void transfer_run(Task *task, Loop *loop) {
    Transfer *transfer = container_of(task, Transfer, task);
    CurlTransfer *curl = &transfer->curl;
    JSContext *ctx = transfer->ctx;
    JSValue listener = JS_DupValue(ctx, transfer->listener), news[2];
    bool is_head = curl->has_head && !transfer->told_head;
    if (is_head || curl->body.size > 0) {
        Bytes *bytes = is_head ? &curl->head : &curl->body;
        news[0] = JS_NewString(ctx, is_head ? "head" : "data");
        news[1] = uint8_array_copy(ctx, bytes->data, bytes->size);
        bytes_free(bytes);
        transfer->told_head = true;
        if (curl->is_done || curl->body.size > 0) on_changed(curl);
    } else {
        news[0] = JS_NewString(ctx, "end");
        news[1] = curl->failure ? JS_NewString(ctx, curl->failure) : JS_UNDEFINED;
        transfer_free(transfer);
    }
    call_with_results(ctx, listener, JS_UNDEFINED, countof(news), news);
    JS_FreeValue(ctx, listener);
}

static bool transfers_init(JSContext *ctx, void *state) {
    Transfers *transfers = state;
    const char *reason;
    list_init(&transfers->all);
    transfers->client = curl_client_new(loop_of(ctx), &reason);
    if (!transfers->client) throw_error(ctx, NULL, "%s", reason);
    return transfers->client != NULL;
}

static void transfers_close(JSContext *ctx, void *state) {
    Transfers *transfers = state;
    list_for_each (link, &transfers->all)
        transfer_free(container_of(link, Transfer, link));
    table_free(&transfers->by_id);
    curl_client_close(transfers->client);
}

static const StateType transfers_state = {sizeof(Transfers), transfers_init, transfers_close};

static JSValue transfer_start(JSContext *ctx, const CurlRequest *request, JSValueConst listener) {
    static const TaskType task_type = {"response", transfer_run, NULL};
    Loop *loop = loop_of(ctx);
    Transfers *transfers = engine_state(ctx, &transfers_state);
    if (!transfers) return JS_EXCEPTION;
    Transfer *transfer = malloc(sizeof *transfer);
    if (!transfer) return JS_ThrowOutOfMemory(ctx);
    *transfer = (Transfer){{on_changed},
                           transfers,
                           ctx,
                           .id = ++transfers->last_id,
                           .listener = JS_DupValue(ctx, listener)};
    list_append(&transfers->all, &transfer->link);
    task_init(&transfer->task, &task_type);
    source_init(loop, &transfer->source, REACH_OUTSIDE, "fetch");
    wait_begin(loop, &transfer->source.wait, WAIT_FETCH, "fetch", request->url);
    source_set_awaited(loop, &transfer->source, true);
    if (table_put(&transfers->by_id, transfer->id, transfer) &&
        curl_transfer_begin(transfers->client, &transfer->curl, request))
        return JS_NewUint32(ctx, transfer->id);
    transfer_free(transfer);
    return JS_ThrowOutOfMemory(ctx);
}

static JSValue begin(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue result = JS_EXCEPTION;
    Bytes headers = {0};
    CurlRequest request = {JS_ToCString(ctx, argv[0]), JS_ToCString(ctx, argv[1])};
    if (!request.url || !request.method || !bytes_append_data(ctx, &headers, argv[2]) ||
        !agent_require_access(ctx, ACCESS_NETWORK, "fetch"))
        goto done;
    if (!JS_IsNull(argv[3]) &&
        !(request.body = typed_array_bytes(ctx, argv[3], &request.body_size)))
        goto done;
    request.headers = bytes_text(&headers);
    result = transfer_start(ctx, &request, argv[4]);
done:
    JS_FreeCString(ctx, request.url);
    JS_FreeCString(ctx, request.method);
    bytes_free(&headers);
    return result;
}

/* An id comes from begin(), so the state is there. */
static Transfer *transfer_find(JSContext *ctx, JSValueConst id) {
    Transfers *transfers = engine_state(ctx, &transfers_state);
    return table_get(&transfers->by_id, (uint32_t)JS_VALUE_GET_INT(id));
}

static JSValue set_paused(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Transfer *transfer = transfer_find(ctx, argv[0]);
    if (!transfer) return JS_UNDEFINED;
    bool paused = JS_ToBool(ctx, argv[1]);
    wait_set_referenced(loop_of(ctx), &transfer->source.wait, !paused);
    source_set_awaited(loop_of(ctx), &transfer->source, !paused && !transfer->curl.is_done);
    curl_transfer_set_paused(transfer->owner->client, &transfer->curl, paused);
    return JS_UNDEFINED;
}

static JSValue cancel(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Transfer *transfer = transfer_find(ctx, argv[0]);
    if (transfer) transfer_free(transfer);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_DEF("begin", 5, begin),
    JS_CFUNC_DEF("setPaused", 2, set_paused),
    JS_CFUNC_DEF("cancel", 1, cancel),
};

JSValue curl_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
