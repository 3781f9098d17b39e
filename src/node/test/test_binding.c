/* What the test runner needs to know of the loop. */
#include "engine/bind/values.h"
#include "loop/timers.h"
#include "node/state.h"

static JSValue has_timers(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewBool(ctx, timers_deadline(loop_of(ctx)) != TIME_NEVER);
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("hasTimers", 0, has_timers),
};

JSValue test_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
