/* The methods of a realm are made in its context, which is therefore their `ctx`. */
#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "engine/modules/source.h"
#include "engine/setup.h"
#include "intl/intl.h"
#include "node/vm/limits.h"
#include "node/vm/sandbox.h"

typedef struct Compiled {
    JSValue script;
    JSContext *ctx; /* which the script holds */
    bool has_run;
} Compiled;

static SharedClassId compiled_class;

static void compiled_finalize(JSRuntime *rt, JSValueConst object) {
    Compiled *compiled = JS_GetOpaque(object, compiled_class);
    if (compiled) JS_FreeValueRT(rt, compiled->script);
    js_free_rt(rt, compiled);
}

static void compiled_mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark) {
    const Compiled *compiled = JS_GetOpaque(object, compiled_class);
    if (compiled) JS_MarkValue(rt, compiled->script, mark);
}

static JSValue compile(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue script = source_compile_arguments(ctx, (SourceText){.kind = SOURCE_SCRIPT}, argv);
    if (JS_IsException(script)) return script;
    JSValue object = JS_NewObjectProtoClass(ctx, JS_NULL, compiled_class);
    Compiled *compiled = JS_IsException(object) ? NULL : js_malloc(ctx, sizeof *compiled);
    if (!compiled) {
        JS_FreeValue(ctx, object);
        JS_FreeValue(ctx, script);
        return JS_EXCEPTION;
    }
    *compiled = (Compiled){script, ctx};
    JS_SetOpaque(object, compiled);
    return object;
}

static JSValue compile_body(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Wrapper wrapper = {.name = "(anonymous)", .head = JS_ToCString(ctx, argv[5])};
    if (!wrapper.head) return JS_EXCEPTION;
    JSValue script = source_compile_arguments(
        ctx, (SourceText){.kind = SOURCE_COMMONJS, .wrapper = &wrapper}, argv);
    JS_FreeCString(ctx, wrapper.head);
    return JS_IsException(script) ? script : JS_EvalFunction(ctx, script);
}

static JSValue adopt(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Compiled *compiled = JS_GetOpaque2(ctx, argv[0], compiled_class);
    if (!compiled) return JS_EXCEPTION;
    if (compiled->ctx != ctx && !compiled->has_run && JS_MoveScript(ctx, compiled->script))
        compiled->ctx = ctx;
    return JS_NewBool(ctx, compiled->ctx == ctx);
}

static JSValue run_with_jobs(JSContext *ctx, JSValueConst code) {
    Compiled *compiled = JS_GetOpaque(code, compiled_class);
    if (compiled) compiled->has_run = true;
    JSValue result = compiled ? JS_EvalFunction(ctx, JS_DupValue(ctx, compiled->script))
                              : JS_Call(ctx, code, JS_UNDEFINED, 0, NULL);
    for (int ran = 1; ran > 0 && !JS_IsException(result);) {
        ran = JS_ExecuteKeptJob(ctx);
        if (ran < 0) value_replace(ctx, &result, JS_EXCEPTION);
    }
    return result;
}

static JSValue run(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Limits limits = {.breaks_on_sigint = JS_ToBool(ctx, argv[2])};
    if (JS_ToUint32(ctx, &limits.timeout_ms, argv[1]) < 0) return JS_EXCEPTION;
    return run_within_limits(ctx, limits, run_with_jobs, argv[0]);
}

static JSValue load(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *id = JS_ToCString(ctx, argv[0]);
    JSValue exports = id ? builtin_require_in_context(ctx, id) : JS_EXCEPTION;
    JS_FreeCString(ctx, id);
    return exports;
}

static JSValue forbid_eval(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JS_ForbidEval(ctx);
    return JS_UNDEFINED;
}

static JSValue realm_new(JSContext *ctx) {
    JSValue realm = JS_NewObject(ctx);
    if (JS_IsException(realm) || !object_set(ctx, realm, "global", JS_GetGlobalObject(ctx)) ||
        !object_set(ctx, realm, "compile", JS_NewCFunction(ctx, compile, "", 5)) ||
        !object_set(ctx, realm, "compileBody", JS_NewCFunction(ctx, compile_body, "", 6)) ||
        !object_set(ctx, realm, "adopt", JS_NewCFunction(ctx, adopt, "", 1)) ||
        !object_set(ctx, realm, "load", JS_NewCFunction(ctx, load, "", 1)) ||
        !object_set(ctx, realm, "forbidEval", JS_NewCFunction(ctx, forbid_eval, "", 0)) ||
        !object_set(ctx, realm, "run", JS_NewCFunction(ctx, run, "", 3)))
        value_replace(ctx, &realm, JS_EXCEPTION);
    return realm;
}

/* The engine tags its global object as "global", which would hide a window's own tag. */
static bool untag_global(JSContext *ctx) {
    JSValue global = JS_GetGlobalObject(ctx);
    JSAtom tag = JS_GetWellKnownSymbol(ctx, "toStringTag");
    bool deleted = JS_DeleteProperty(ctx, global, tag, 0) >= 0;
    JS_FreeAtom(ctx, tag);
    JS_FreeValue(ctx, global);
    return deleted;
}

static JSValue do_nothing(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_UNDEFINED;
}

/* V8 gives each context a console, which only a debugger hears. */
static JSValue silent_console_new(JSContext *ctx) {
    static const char *const methods[] = {
        "assert",     "clear", "count",          "countReset", "debug",   "dir",       "dirxml",
        "error",      "group", "groupCollapsed", "groupEnd",   "info",    "log",       "profile",
        "profileEnd", "table", "time",           "timeEnd",    "timeLog", "timeStamp", "trace",
        "warn"};
    JSValue console = JS_NewObject(ctx);
    for (size_t i = 0; i < countof(methods) && !JS_IsException(console); i++)
        if (!object_set(ctx, console, methods[i], JS_NewCFunction(ctx, do_nothing, methods[i], 0)))
            value_replace(ctx, &console, JS_EXCEPTION);
    return console;
}

static bool add_globals(JSContext *ctx, JSValueConst gc) {
    JSValue global = JS_GetGlobalObject(ctx), console = silent_console_new(ctx);
    bool are_added =
        !JS_IsException(console) && object_define_hidden(ctx, global, "console", console) &&
        (JS_IsUndefined(gc) || object_define_hidden(ctx, global, "gc", JS_DupValue(ctx, gc)));
    JS_FreeValue(ctx, global);
    return are_added;
}

/* The new context lives for as long as anything that was made in it. */
static JSValue create_realm(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSContext *inner = engine_new_context(engine_of(ctx));
    if (!inner) return JS_EXCEPTION;
    if (JS_ToBool(ctx, argv[2])) JS_KeepJobs(inner);
    JS_SetDefaultScriptOwner(inner, argv[3]);
    bool is_ready = intl_install(inner) && untag_global(inner) && add_globals(inner, argv[1]) &&
                    (!JS_IsObject(argv[0]) || sandbox_attach(inner, argv[0]));
    JSValue realm = is_ready ? realm_new(inner) : JS_EXCEPTION;
    if (!object_set(ctx, realm, "keepsJobs", JS_DupValue(ctx, argv[2])))
        value_replace(ctx, &realm, JS_EXCEPTION);
    JS_FreeContext(inner);
    return realm;
}

static JSValue measure_contexts(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSRuntime *rt = JS_GetRuntime(ctx);
    Bytes sizes = {0}; /* Making the array could collect a context. */
    for (JSContext *each = NULL; (each = JS_NextContext(rt, each));)
        bytes_append(&sizes, &(size_t){JS_GetContextMemory(each)}, sizeof(size_t));
    JSValue array = sizes.failed ? JS_ThrowOutOfMemory(ctx) : JS_NewArray(ctx);
    for (uint32_t i = 0; i < sizes.size / sizeof(size_t); i++)
        array_put(ctx, &array, i, JS_NewInt64(ctx, (int64_t)((const size_t *)sizes.data)[i]));
    bytes_free(&sizes);
    return array;
}

static const JSCFunctionListEntry vm_functions[] = {
    JS_CFUNC_DEF("measureContexts", 0, measure_contexts),
    JS_CFUNC_DEF("createRealm", 4, create_realm),
};

JSValue vm_binding(JSContext *ctx) {
    static const JSClassDef definition = {"Compiled", compiled_finalize, compiled_mark};
    if (!class_define(ctx, &compiled_class, &definition, NULL, 0)) return JS_EXCEPTION;
    JSValue binding = object_with(ctx, vm_functions, countof(vm_functions));
    if (!JS_IsException(binding) && !object_set(ctx, binding, "mainRealm", realm_new(ctx)))
        value_replace(ctx, &binding, JS_EXCEPTION);
    return binding;
}
