#include "engine/bind/held_bytes.h"

#include <string.h>

#include "engine/bind/objects.h"
#include "engine/bind/values.h"

bool held_bytes_append(JSContext *ctx, Bytes *copy, JSValueConst source) {
    if (!JS_IsArray(source)) return bytes_append_data(ctx, copy, source);
    int64_t count;
    bool appended = JS_GetLength(ctx, source, &count) == 0;
    for (int64_t i = 0; appended && i < count; i++) {
        JSValue view = JS_GetPropertyInt64(ctx, source, i);
        appended = !JS_IsException(view) && bytes_append_data(ctx, copy, view);
        JS_FreeValue(ctx, view);
    }
    return appended;
}

JSValue held_bytes_keep(JSContext *ctx, JSValueConst source) {
    bool may_change = JS_IsObject(source) && loop_of(ctx)->scheduler->strategy;
    return may_change ? JS_DupValue(ctx, source) : JS_UNDEFINED;
}

/* The strategy is asked only if the bytes have changed, so that a program which leaves its buffers
 * alone has no extra orders to search. */
void held_bytes_offer(JSContext *ctx, JSValue *kept, Bytes *copy, const Operation *operation) {
    if (JS_IsUndefined(*kept)) return;
    Loop *loop = loop_of(ctx);
    Strategy *strategy = loop->scheduler->strategy;
    Bytes late = {0};
    if (!held_bytes_append(ctx, &late, *kept)) discard_exception(ctx);
    value_replace(ctx, kept, JS_UNDEFINED);
    Decision decision = {DECISION_VALUE,
                         "a write took its bytes after the program had changed its buffer", 1};
    if (late.size && late.size == copy->size && memcmp(late.data, copy->data, late.size) != 0 &&
        strategy->decide(strategy, &decision)) {
        memcpy(copy->data, late.data, late.size);
        loop_notify(loop, .type = LOOP_DELAY, .label = decision.label,
                    .id = operation->source.wait.id);
    }
    bytes_free(&late);
}
