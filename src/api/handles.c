#include "api/handles.h"

#include <stdlib.h>

#define LAST_EXACT_INTEGER 0x1p53

static atomic_uint_fast64_t last_number;

/* An object's finalizer may release further handles, so the table is taken away first. */
static void close_handles(JSContext *ctx, void *state) {
    Table handles = *(Table *)state;
    *(Table *)state = (Table){0};
    for (size_t i = 0; i < handles.capacity; i++) {
        const ObjectHandle *handle = handles.slots[i].value;
        if (handle) JS_FreeValue(ctx, handle->object);
    }
    table_free_with_values(&handles);
}

gyre_status gyre_use_handles(gyre_runtime *runtime) {
    static const StateType type = {sizeof(Table), NULL, close_handles};
    gyre_status status = runtime_enter(runtime);
    if (status < 0) return status;
    runtime->handles = engine_state(runtime->agent->engine.ctx, &type);
    return runtime_leave(runtime, runtime->handles ? GYRE_OK : runtime_fail_for_memory(runtime));
}

gyre_status handles_require(gyre_runtime *runtime) {
    if (!runtime) return GYRE_ERROR_MISUSE;
    if (runtime->handles) return GYRE_OK;
    return runtime_fail(runtime, GYRE_ERROR_MISUSE, "gyre_use_handles() has to be called first");
}

bool handle_lend(gyre_runtime *runtime, gyre_value *value, JSValueConst object) {
    JSContext *ctx = runtime->agent->engine.ctx;
    uint64_t number = ++last_number;
    ObjectHandle *handle = malloc(sizeof *handle);
    if (!handle || !table_put(runtime->handles, number, handle)) {
        free(handle);
        JS_ThrowOutOfMemory(ctx);
        return false;
    }
    *handle = (ObjectHandle){JS_DupValue(ctx, object)};
    value->type = JS_IsFunction(ctx, object) ? GYRE_TYPE_FUNCTION : GYRE_TYPE_OBJECT;
    value->number = (double)number;
    return true;
}

ObjectHandle *handle_find(const gyre_runtime *runtime, const gyre_value *value) {
    bool may_exist = value_is_handle(value) && runtime && runtime->handles && value->number > 0 &&
                     value->number < LAST_EXACT_INTEGER;
    return may_exist ? table_get(runtime->handles, (int64_t)value->number) : NULL;
}

gyre_status handle_refuse(gyre_runtime *runtime, const gyre_value *value) {
    if (handles_require(runtime) < 0) return GYRE_ERROR_MISUSE;
    return runtime_fail(runtime, GYRE_ERROR_MISUSE, "%s",
                        value_is_handle(value) ? STALE_HANDLE : "the value is not a handle");
}

static void release(gyre_runtime *runtime, const gyre_value *value) {
    ObjectHandle *handle = table_remove(runtime->handles, (int64_t)value->number);
    JS_FreeValue(runtime->agent->engine.ctx, handle->object);
    free(handle);
}

void handle_end_loan(gyre_runtime *runtime, const gyre_value *value) {
    const ObjectHandle *handle = handle_find(runtime, value);
    if (handle && !handle->is_kept) release(runtime, value);
}

gyre_status gyre_keep(gyre_runtime *runtime, gyre_value handle) {
    ObjectHandle *found = handle_find(runtime, &handle);
    if (!found) return handle_refuse(runtime, &handle);
    found->is_kept = true;
    return GYRE_OK;
}

gyre_status gyre_release(gyre_runtime *runtime, gyre_value handle) {
    if (!handle_find(runtime, &handle)) return handle_refuse(runtime, &handle);
    release(runtime, &handle);
    return GYRE_OK;
}
