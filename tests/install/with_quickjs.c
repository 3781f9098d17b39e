/* Binds a function through QuickJS, in a program with names that gyre and libuv also use. */
#include <gyre_quickjs.h>

int bytes_append, loop_init, uv_run;

static JSValue twice(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int32_t number;
    return JS_ToInt32(ctx, &number, argv[0]) ? JS_EXCEPTION : JS_NewInt32(ctx, 2 * number);
}

int main(void) {
    gyre_runtime *runtime;
    if (gyre_new(NULL, &runtime) < 0) return 1;
    JSContext *ctx = gyre_context(runtime);
    JSValue global = JS_GetGlobalObject(ctx);
    JS_SetPropertyStr(ctx, global, "twice", JS_NewCFunction(ctx, twice, "twice", 1));
    JS_FreeValue(ctx, global);

    gyre_value result;
    gyre_eval(runtime, "twice(21)", &result);
    gyre_free(runtime);
    return result.number != 42;
}
