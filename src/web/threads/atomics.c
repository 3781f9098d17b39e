#include "web/threads/atomics.h"

#include <math.h>
#include <stdlib.h>

#include "engine/bind/classes.h"
#include "engine/bind/objects.h"
#include "engine/core/shared_memory.h"
#include "web/threads/worker.h"

/* A longer timeout, over a century, is for ever. */
#define LONGEST_TIMEOUT_MS 4e12

/* One element of a typed array. */
typedef struct Cell {
    void *address; /* NULL unless the memory is shared */
    bool is_wide;
} Cell;

typedef struct Waiter {
    Link link; /* in the cluster's list, until it is notified or gives up */
    const void *address;
    Loop *loop;
    /* For waitAsync() only. */
    bool is_async;
    uint32_t id;
    PostedResult result;
    JSValue resolve, array; /* the array keeps the address from being used again */
} Waiter;

typedef struct WaitRequest {
    Cluster *cluster;
    Cell cell;
    int64_t expected;
    double timeout_ms;
} WaitRequest;

/* `argv` begins with a typed array and an index. */
static bool find_cell(JSContext *ctx, JSValueConst *argv, Cell *cell) {
    JSClassID class = JS_GetClassID(argv[0]);
    if (class != JS_CLASS_INT32_ARRAY && class != JS_CLASS_BIG_INT64_ARRAY) {
        JS_ThrowTypeError(ctx, "The array is not an int32 or BigInt64 typed array.");
        return false;
    }
    uint64_t index;
    size_t size;
    uint8_t *bytes =
        JS_ToIndex(ctx, &index, argv[1]) ? NULL : typed_array_bytes(ctx, argv[0], &size);
    if (!bytes) return false;
    cell->is_wide = class == JS_CLASS_BIG_INT64_ARRAY;
    size_t width = cell->is_wide ? sizeof(int64_t) : sizeof(int32_t);
    if (index >= size / width) {
        JS_ThrowRangeError(ctx, "Invalid atomic access index");
        return false;
    }
    JSValue buffer = JS_GetTypedArrayBuffer(ctx, argv[0], NULL, NULL, NULL);
    bool is_shared = JS_GetClassID(buffer) == JS_CLASS_SHARED_ARRAY_BUFFER;
    cell->address = is_shared ? bytes + index * width : NULL;
    JS_FreeValue(ctx, buffer);
    return true;
}

static bool parse_wait(JSContext *ctx, JSValueConst *argv, WaitRequest *request) {
    if (!find_cell(ctx, argv, &request->cell)) return false;
    if (!request->cell.address) {
        JS_ThrowTypeError(ctx, "[object %sArray] is not a shared typed array.",
                          request->cell.is_wide ? "BigInt64" : "Int32");
        return false;
    }
    if ((request->cell.is_wide ? JS_ToBigInt64 : JS_ToInt64)(ctx, &request->expected, argv[2]) ||
        JS_ToFloat64(ctx, &request->timeout_ms, argv[3]))
        return false;
    request->timeout_ms =
        request->timeout_ms < LONGEST_TIMEOUT_MS ? fmax(request->timeout_ms, 0) : INFINITY;
    request->cluster = cluster_of(ctx);
    return request->cluster != NULL;
}

/* Joins the list if the cell holds the expected value. Both happen under the lock, so that no
 * notify() can come between them and be missed. */
static bool waiter_enlist(Waiter *waiter, const WaitRequest *request) {
    const Cell *cell = &request->cell;
    waiter->address = cell->address;
    cluster_lock(request->cluster);
    bool equal = cell->is_wide ? *(_Atomic int64_t *)cell->address == request->expected
                               : *(_Atomic int32_t *)cell->address == (int32_t)request->expected;
    if (equal) list_append(&request->cluster->waiters, &waiter->link);
    cluster_unlock(request->cluster);
    return equal;
}

/* True once notified. Otherwise leaves the list if it has `given_up`. */
static bool waiter_was_notified(Waiter *waiter, Cluster *cluster, bool given_up) {
    cluster_lock(cluster);
    bool notified = list_is_empty(&waiter->link);
    if (given_up) list_remove(&waiter->link);
    cluster_unlock(cluster);
    return notified;
}

static JSValue atomics_wait(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Agent *agent = agent_of(ctx);
    Loop *loop = loop_of(ctx);
    WaitRequest request;
    if (!parse_wait(ctx, argv, &request)) return JS_EXCEPTION;
    if (!agent->host->web->main_thread_may_block && !agent->worker)
        return JS_ThrowTypeError(ctx, "Atomics.wait cannot be called in this context");

    Time deadline = TIME_NEVER;
    if (isfinite(request.timeout_ms))
        deadline = loop_now(loop) + (Time)(request.timeout_ms * (double)MILLISECOND);
    Waiter waiter = {.loop = loop};
    if (!waiter_enlist(&waiter, &request)) return JS_NewString(ctx, "not-equal");

    Time began = loop_block_begin(loop);
    bool notified, given_up;
    for (;; loop_sleep(loop, deadline)) {
        /* The engine halts only afterwards, so that the doctor can still see this call's line. */
        given_up = agent->engine.stop_requested || agent->engine.stopped ||
                   loop_peek_time(loop) >= deadline;
        notified = waiter_was_notified(&waiter, request.cluster, given_up);
        if (notified || given_up) break;
    }
    loop_block_end(loop, began, "Atomics.wait", false);
    if (engine_has_stopped(&agent->engine)) return engine_stop(&agent->engine);
    return JS_NewString(ctx, notified ? "ok" : "timed-out");
}

static JSValue atomics_notify(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Cell cell;
    double wanted = INFINITY;
    if (!find_cell(ctx, argv, &cell) ||
        (!JS_IsUndefined(argv[2]) && JS_ToFloat64(ctx, &wanted, argv[2])))
        return JS_EXCEPTION;
    Cluster *cluster = cluster_of(ctx);
    if (!cluster) return JS_EXCEPTION;

    uint32_t count = 0;
    cluster_lock(cluster);
    list_for_each (link, &cluster->waiters) {
        Waiter *waiter = container_of(link, Waiter, link);
        if (waiter->address != cell.address || !(count + 1 <= wanted)) continue;
        count++;
        list_remove(link);
        if (waiter->loop == loop_of(ctx))
            waiter->result.source.reach = REACH_THREAD; /* never late */
        if (waiter->is_async)
            cluster_post(cluster, agent_of(ctx), waiter->loop, &waiter->result);
        else
            loop_wake(waiter->loop);
    }
    cluster_unlock(cluster);
    return JS_NewUint32(ctx, count);
}

/* Atomics.waitAsync() */

typedef struct AsyncWaits {
    Cluster *cluster;
    uint32_t last_id;
} AsyncWaits;

/* Takes this agent's waiter of that id, or with 0 its first, off the list. */
static Waiter *waiter_withdraw(Cluster *cluster, Loop *loop, uint32_t id) {
    Waiter *found = NULL;
    cluster_lock(cluster);
    list_for_each (link, &cluster->waiters) {
        Waiter *waiter = container_of(link, Waiter, link);
        if (waiter->loop != loop || !waiter->is_async || (id && waiter->id != id)) continue;
        list_remove(link);
        found = waiter;
        break;
    }
    cluster_unlock(cluster);
    return found;
}

static void waiter_free(JSContext *ctx, Waiter *waiter) {
    JS_FreeValue(ctx, waiter->resolve);
    JS_FreeValue(ctx, waiter->array);
    free(waiter);
}

static void waiter_settle(JSContext *ctx, Waiter *waiter, const char *outcome) {
    JSValue text = JS_NewString(ctx, outcome);
    call_with_results(ctx, waiter->resolve, JS_UNDEFINED, 1, &text);
    waiter_free(ctx, waiter);
}

static void notified_run(Task *task, Loop *loop) {
    JSContext *ctx = engine_of_loop(loop)->ctx;
    cluster_receive(cluster_of(ctx), agent_of(ctx));
    waiter_settle(ctx, container_of(task, Waiter, result.task), "ok");
}

static void notified_drop(Task *task, Loop *loop) {
    Agent *agent = agent_of_loop(loop);
    if (agent->worker) cluster_work_end(agent->worker->cluster, agent);
    waiter_free(agent->engine.ctx, container_of(task, Waiter, result.task));
}

static JSValue time_out(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int magic,
                        JSValue *id) {
    Waiter *waiter = waiter_withdraw(cluster_of(ctx), loop_of(ctx), JS_VALUE_GET_INT(*id));
    if (waiter) waiter_settle(ctx, waiter, "timed-out");
    return JS_UNDEFINED;
}

static void async_waits_close(JSContext *ctx, void *state) {
    AsyncWaits *waits = state;
    for (Waiter *waiter; (waiter = waiter_withdraw(waits->cluster, loop_of(ctx), 0));)
        waiter_free(ctx, waiter);
}

static bool start_timeout(JSContext *ctx, uint32_t id, double timeout_ms) {
    Agent *agent = agent_of(ctx);
    JSValue data = JS_NewInt32(ctx, (int32_t)id);
    JSValue callback = JS_NewCFunctionData(ctx, time_out, 0, 0, 1, &data);
    bool ok =
        !JS_IsException(callback) && agent->host->start_hidden_timer(agent, callback, timeout_ms);
    JS_FreeValue(ctx, callback);
    return ok;
}

/* A promise, or at once the outcome. As in V8, the wait does not keep the program alive. */
static JSValue begin_async_wait(JSContext *ctx, JSValueConst array, const WaitRequest *request) {
    static const StateType state_type = {sizeof(AsyncWaits), NULL, async_waits_close};
    static const TaskType notified = {"Atomics.waitAsync", notified_run, notified_drop};
    AsyncWaits *waits = engine_state(ctx, &state_type);
    if (!waits) return JS_EXCEPTION;
    waits->cluster = request->cluster;

    JSValue settlers[2];
    JSValue promise = JS_NewPromiseCapability(ctx, settlers);
    if (JS_IsException(promise)) return promise;
    JS_FreeValue(ctx, settlers[1]);
    Waiter *waiter = malloc(sizeof *waiter);
    if (!waiter) {
        JS_FreeValue(ctx, settlers[0]);
        JS_FreeValue(ctx, promise);
        return JS_ThrowOutOfMemory(ctx);
    }
    *waiter = (Waiter){.loop = loop_of(ctx),
                       .is_async = true,
                       .id = ++waits->last_id,
                       .resolve = settlers[0],
                       .array = JS_DupValue(ctx, array)};
    task_init(&waiter->result.task, &notified);
    source_init(waiter->loop, &waiter->result.source, REACH_PROCESS, "Atomics.waitAsync");

    bool equal = waiter_enlist(waiter, request);
    if (!equal ||
        (request->timeout_ms == 0 && waiter_withdraw(request->cluster, waiter->loop, waiter->id))) {
        waiter_free(ctx, waiter);
        value_replace(ctx, &promise, JS_NewString(ctx, equal ? "timed-out" : "not-equal"));
    } else if (isfinite(request->timeout_ms) &&
               !start_timeout(ctx, waiter->id, request->timeout_ms)) {
        value_replace(ctx, &promise, JS_EXCEPTION);
    }
    return promise;
}

static JSValue atomics_wait_async(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    WaitRequest request;
    if (!parse_wait(ctx, argv, &request)) return JS_EXCEPTION;
    JSValue value = begin_async_wait(ctx, argv[0], &request);
    if (JS_IsException(value)) return value;
    JSValue result = JS_NewObject(ctx);
    if (!object_set(ctx, result, "async", JS_NewBool(ctx, JS_IsObject(value))) ||
        !object_set(ctx, result, "value", JS_DupValue(ctx, value)))
        value_replace(ctx, &result, JS_EXCEPTION);
    JS_FreeValue(ctx, value);
    return result;
}

bool atomics_install(JSContext *ctx, JSValueConst global) {
    static const struct {
        const char *name;
        JSCFunction *function;
        int length;
    } functions[] = {
        {"wait", atomics_wait, 4},
        {"waitAsync", atomics_wait_async, 4},
        {"notify", atomics_notify, 3},
    };
    shared_memory_install(JS_GetRuntime(ctx));
    JSValue atomics = JS_GetPropertyStr(ctx, global, "Atomics");
    bool ok = !JS_IsException(atomics);
    for (size_t i = 0; ok && i < countof(functions); i++) {
        const char *name = functions[i].name;
        JSValue function = JS_NewCFunction(ctx, functions[i].function, name, functions[i].length);
        ok = !JS_IsException(function) && object_define_hidden(ctx, atomics, name, function);
    }
    JS_FreeValue(ctx, atomics);
    return ok;
}
