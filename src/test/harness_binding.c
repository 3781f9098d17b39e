/* The harness, as the adapters' side of `gyre test` sees it. */
#include <string.h>

#include "engine/bind/objects.h"
#include "options/node_options.h"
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

static JSValue is_left_out(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint32_t key;
    if (JS_ToUint32(ctx, &key, argv[0]) < 0) return JS_EXCEPTION;
    return JS_NewBool(ctx, table_get(harness_in(ctx)->left_out, key) != NULL);
}

/* The functions that take a text, and then up to two numbers. */
typedef enum Call {
    NAME_RUNNER,
    ADD_FILE,
    ADD_PACKAGE,
    IS_NEEDLESS_OPTION,
    DECLARE,
    BEGIN,
    END,
    SKIP,
    FAIL_FILE,
    STOP
} Call;

static JSValue make_call(JSContext *ctx, Call call, const char *text, uint32_t key,
                         uint32_t parent_or_status) {
    Harness *harness = harness_in(ctx);
    switch (call) {
    case NAME_RUNNER:
    case ADD_FILE:
        harness_tell(harness, call == ADD_FILE ? NOTICE_FILE : NOTICE_RUNNER, text);
        break;
    case ADD_PACKAGE:
        bytes_append(&harness->runner_packages, text, strlen(text) + 1);
        break;
    case IS_NEEDLESS_OPTION:
        return JS_NewBool(ctx, node_option_is_needless_in_tests(text));
    case DECLARE:
        key = harness_declare_test(harness, text, key);
        return key ? JS_NewUint32(ctx, key) : JS_ThrowOutOfMemory(ctx);
    case BEGIN:
        if (!harness_begin_test(harness, key, text, parent_or_status))
            return JS_ThrowOutOfMemory(ctx);
        return JS_UNDEFINED;
    case END:
        harness_end_test(harness, key, parent_or_status, text);
        break;
    case SKIP:
        harness_skip_test(harness, key, text);
        return JS_UNDEFINED;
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
    uint32_t key, parent_or_status;
    size_t size;
    if (JS_ToUint32(ctx, &key, argv[1]) < 0 || JS_ToUint32(ctx, &parent_or_status, argv[2]) < 0)
        return JS_EXCEPTION;
    const char *text = string_to_utf8(ctx, argv[0], &size);
    if (!text) return JS_EXCEPTION;
    JSValue result = make_call(ctx, call, text, key, parent_or_status);
    JS_FreeCString(ctx, text);
    return result;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("readRequest", 0, read_request),
    JS_CFUNC_DEF("runnerMayExit", 0, runner_may_exit),
    JS_CFUNC_DEF("isLeftOut", 1, is_left_out),
    JS_CFUNC_MAGIC_DEF("nameRunner", 3, call_with_text, NAME_RUNNER),
    JS_CFUNC_MAGIC_DEF("addFile", 3, call_with_text, ADD_FILE),
    JS_CFUNC_MAGIC_DEF("addPackage", 3, call_with_text, ADD_PACKAGE),
    JS_CFUNC_MAGIC_DEF("isNeedlessOption", 3, call_with_text, IS_NEEDLESS_OPTION),
    JS_CFUNC_MAGIC_DEF("declare", 3, call_with_text, DECLARE),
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
