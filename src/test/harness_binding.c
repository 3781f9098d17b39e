/* The harness, as the adapters' side of `gyre test` sees it. */
#include <string.h>

#include "base/hash.h"
#include "engine/bind/objects.h"
#include "test/harness.h"

static Harness *harness_in(JSContext *ctx) {
    return harness_of(loop_of(ctx)->scheduler->strategy);
}

static JSValue text_or_undefined(JSContext *ctx, const char *text) {
    return text ? JS_NewString(ctx, text) : JS_UNDEFINED;
}

static JSValue read_request(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Harness *harness = harness_in(ctx);
    const SuiteOptions *options = harness->options;
    JSValue paths = JS_NewArray(ctx);
    for (uint32_t i = 0; options->paths[i]; i++)
        array_put(ctx, &paths, i, JS_NewString(ctx, options->paths[i]));
    JSValue request = JS_NewObject(ctx);
    if (object_set(ctx, request, "paths", paths) &&
        object_set(ctx, request, "runner", text_or_undefined(ctx, options->runner)) &&
        object_set(ctx, request, "name", text_or_undefined(ctx, options->name)) &&
        object_set(ctx, request, "file", text_or_undefined(ctx, harness->file)))
        return request;
    JS_FreeValue(ctx, request);
    return JS_EXCEPTION;
}

static JSValue runner_may_exit(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Harness *harness = harness_in(ctx);
    return JS_NewBool(ctx, list_is_empty(&harness->open_tests) &&
                               harness_runner_is_running(harness, ctx));
}

/* The functions whose first argument is a text. */
typedef enum Call {
    NAME_RUNNER,
    ADD_FILE,
    ADD_PACKAGE,
    IS_LEFT_OUT,
    BEGIN,
    END,
    SKIP,
    FAIL_FILE,
    STOP
} Call;

static JSValue make_call(JSContext *ctx, Call call, const char *text, uint32_t key, Status status) {
    Harness *harness = harness_in(ctx);
    switch (call) {
    case NAME_RUNNER:
    case ADD_FILE:
        harness_tell(harness, call == ADD_FILE ? NOTICE_FILE : NOTICE_RUNNER, text);
        break;
    case ADD_PACKAGE:
        bytes_append(&harness->runner_packages, text, strlen(text) + 1);
        break;
    case IS_LEFT_OUT:
        return JS_NewBool(ctx,
                          table_get(harness->left_out, hash_bytes(text, strlen(text))) != NULL);
    case BEGIN:
        key = harness_begin_test(harness, text, key);
        return key ? JS_NewUint32(ctx, key) : JS_ThrowOutOfMemory(ctx);
    case END:
        harness_end_test(harness, key, status, text);
        break;
    case SKIP:
        return harness_skip_test(harness, text) ? JS_UNDEFINED : JS_ThrowOutOfMemory(ctx);
    case FAIL_FILE:
        harness_fail_file(harness, text);
        break;
    case STOP:
        harness_stop(harness, *text ? text : NULL, false);
        break;
    }
    return harness->is_over ? engine_stop(harness->engine) : JS_UNDEFINED;
}

static JSValue call_with_text(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                              int call) {
    uint32_t key, status;
    size_t size;
    if (JS_ToUint32(ctx, &key, argv[1]) < 0 || JS_ToUint32(ctx, &status, argv[2]) < 0)
        return JS_EXCEPTION;
    const char *text = string_to_utf8(ctx, argv[0], &size);
    if (!text) return JS_EXCEPTION;
    JSValue result = make_call(ctx, call, text, key, status);
    JS_FreeCString(ctx, text);
    return result;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("readRequest", 0, read_request),
    JS_CFUNC_DEF("runnerMayExit", 0, runner_may_exit),
    JS_CFUNC_MAGIC_DEF("nameRunner", 3, call_with_text, NAME_RUNNER),
    JS_CFUNC_MAGIC_DEF("addFile", 3, call_with_text, ADD_FILE),
    JS_CFUNC_MAGIC_DEF("addPackage", 3, call_with_text, ADD_PACKAGE),
    JS_CFUNC_MAGIC_DEF("isLeftOut", 3, call_with_text, IS_LEFT_OUT),
    JS_CFUNC_MAGIC_DEF("begin", 3, call_with_text, BEGIN),
    JS_CFUNC_MAGIC_DEF("end", 3, call_with_text, END),
    JS_CFUNC_MAGIC_DEF("skip", 3, call_with_text, SKIP),
    JS_CFUNC_MAGIC_DEF("failFile", 3, call_with_text, FAIL_FILE),
    JS_CFUNC_MAGIC_DEF("stop", 3, call_with_text, STOP),
    JS_PROP_INT32_DEF("PASS", STATUS_PASS, 0),
    JS_PROP_INT32_DEF("SKIP", STATUS_SKIP, 0),
    JS_PROP_INT32_DEF("FAIL", STATUS_FAIL, 0),
};

JSValue harness_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
