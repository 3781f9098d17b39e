/* The target for C that scripts reach. The module DRIVER runs on HOST, and defines the global
 * check(bytes, text), which throws when a property does not hold. It may call requireBuiltin(). */
#include "api/runtime.h"
#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "fuzz.h"

static gyre_runtime *runtime;

static JSValue require_builtin(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *id = JS_ToCString(ctx, argv[0]);
    JSValue exports = id ? builtin_require(ctx, id) : JS_EXCEPTION;
    JS_FreeCString(ctx, id);
    return exports;
}

/* The leak check comes after this, and sees what any input has left behind. */
static void stop(void) {
    gyre_free(runtime);
}

static void start(void) {
    require(gyre_new(&(gyre_options){.host = HOST, .virtual_time = true}, &runtime) == GYRE_OK);
    JSContext *ctx = runtime->agent->engine.ctx;
    JSValue global = JS_GetGlobalObject(ctx);
    JS_SetPropertyStr(ctx, global, "requireBuiltin", JS_NewCFunction(ctx, require_builtin, "", 1));
    JS_FreeValue(ctx, global);
    require(gyre_load_file(runtime, DRIVER) == GYRE_OK);
    agent_run(runtime->agent);
    atexit(stop);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!runtime) start();
    Engine *engine = &runtime->agent->engine;
    JSContext *ctx = engine->ctx;
    JSValue global = JS_GetGlobalObject(ctx), check = JS_GetPropertyStr(ctx, global, "check");
    JSValue arguments[] = {uint8_array_copy(ctx, data, size), string_from_utf8(ctx, data, size)};
    require(engine_call(engine, check, JS_UNDEFINED, countof(arguments), arguments));
    for (size_t i = 0; i < countof(arguments); i++)
        JS_FreeValue(ctx, arguments[i]);
    JS_FreeValue(ctx, check);
    JS_FreeValue(ctx, global);
    return 0;
}
