/* Clone data: any bytes give a value or an error, and what was read can be cloned again. */
#include "engine/clone/clone.h"
#include "engine/bind/values.h"
#include "engine/core/shared_memory.h"
#include "fuzz.h"

enum {
    MEMORY_LIMIT = 16 << 20
};

static JSRuntime *rt;
static JSContext *context;

static JSValue pack_nothing(JSContext *ctx, CloneDelegate *delegate, JSValueConst object) {
    return JS_UNDEFINED;
}

static JSValue unpack_as_is(JSContext *ctx, CloneDelegate *delegate, JSValueConst parts) {
    return JS_DupValue(ctx, parts);
}

static void refuse(JSContext *ctx, CloneDelegate *delegate, const char *reason) {
    JS_ThrowTypeError(ctx, "%s", reason);
}

/* JS_FreeRuntime() aborts if any input has leaked an object. */
static void stop(void) {
    JS_FreeContext(context);
    JS_FreeRuntime(rt);
}

static void start(void) {
    rt = JS_NewRuntime();
    JS_SetMemoryLimit(rt, MEMORY_LIMIT);
    shared_memory_install(rt);
    context = JS_NewContext(rt);
    atexit(stop);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!rt) start();
    CloneDelegate delegate = {pack_nothing, unpack_as_is, refuse};
    Clone input = {.data = {.data = (char *)data, .size = size}}, output = {0};
    JSValue value = clone_read(context, &input, &delegate);
    require(JS_IsException(value) == JS_HasException(context));
    if (!JS_IsException(value))
        require(clone_write(context, &output, value, &delegate) != JS_HasException(context));
    discard_exception(context);
    clone_free(&output);
    JS_FreeValue(context, value);
    return 0;
}
