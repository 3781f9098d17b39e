/* The global `console`. A line of primitives is printed from here, and loads no JavaScript. The
 * rest goes to the host's console module. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "agent/agent.h"
#include "engine/bind/builtins.h"
#include "platform/posix/output.h"
#include "web/interface.h"

typedef struct Console {
    bool is_indented;
    bool uses_process_stream[OUTPUT_STDERR + 1];
    bool may_colour[OUTPUT_STDERR + 1];
} Console;

typedef struct Method {
    const char *name;
    /* Where it prints its arguments as they are; 0 if it does something else. */
    OutputStream stream;
} Method;

static const Method methods[] = {
    {"log", OUTPUT_STDOUT},
    {"info", OUTPUT_STDOUT},
    {"debug", OUTPUT_STDOUT},
    {"warn", OUTPUT_STDERR},
    {"error", OUTPUT_STDERR},
    {"dir"},
    {"time"},
    {"timeEnd"},
    {"timeLog"},
    {"trace"},
    {"assert"},
    {"clear"},
    {"count"},
    {"countReset"},
    {"group"},
    {"groupCollapsed"},
    {"groupEnd"},
    {"table"},
    {"dirxml"},
    {"profile"},
    {"profileEnd"},
    {"timeStamp"},
};

static bool console_init(JSContext *ctx, void *state) {
    Console *console = state;
    if (!web_rules(ctx)->colours_console || agent_of(ctx)->settings->write) return true;
    for (int stream = OUTPUT_STDOUT; stream <= OUTPUT_STDERR; stream++)
        console->may_colour[stream] = getenv("FORCE_COLOR") || output_is_terminal(stream);
    return true;
}

static const StateType console_state = {sizeof(Console), console_init, NULL};

/* Whether the value is shown as String() would show it. */
static bool is_plain(JSValueConst value, bool may_colour) {
    if (JS_IsString(value)) return true;
    if (may_colour) return false;
    if (JS_TAG_IS_FLOAT64(JS_VALUE_GET_TAG(value))) {
        double number = JS_VALUE_GET_FLOAT64(value);
        return number != 0 || !signbit(number);
    }
    return JS_IsNumber(value) || JS_IsBool(value) || JS_IsNull(value) || JS_IsUndefined(value);
}

/* Joins the arguments in `line`. 1 if they are all plain, 0 if not, and -1 on failure. */
static int join_plain(JSContext *ctx, Bytes *line, int argc, JSValueConst *argv, bool may_colour) {
    for (int i = 0; i < argc; i++) {
        if (!is_plain(argv[i], may_colour)) return 0;
        size_t size;
        const char *text = string_to_utf8(ctx, argv[i], &size);
        if (!text) return -1;
        bool is_format = i == 0 && argc > 1 && memchr(text, '%', size);
        if (i > 0) bytes_append_text(line, " ");
        bytes_append(line, text, size);
        JS_FreeCString(ctx, text);
        if (is_format) return 0;
    }
    bytes_append_text(line, "\n");
    if (!line->failed) return 1;
    JS_ThrowOutOfMemory(ctx);
    return -1;
}

static JSValue console_call(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                            int index) {
    const Console *console = engine_state(ctx, &console_state);
    if (!console) return JS_EXCEPTION;
    const Method *method = &methods[index];
    OutputStream stream = method->stream;

    if (stream && !console->is_indented && !console->uses_process_stream[stream]) {
        Bytes line = {0};
        int joined = join_plain(ctx, &line, argc, argv, console->may_colour[stream]);
        /* If the write fails, the host's module tries it again, and handles the error. */
        if (joined > 0 && agent_try_write(agent_of(ctx), stream, line.data, line.size)) joined = 0;
        bytes_free(&line);
        if (joined < 0) return JS_EXCEPTION;
        if (joined > 0) return engine_of(ctx)->stopped ? engine_stop(engine_of(ctx)) : JS_UNDEFINED;
    }
    return builtin_call(ctx, web_rules(ctx)->console_module, method->name, argc, argv);
}

static JSValue console_new(JSContext *ctx) {
    static const JSCFunctionListEntry tag[] = {
        JS_PROP_STRING_DEF("[Symbol.toStringTag]", "console", JS_PROP_CONFIGURABLE),
    };
    JSValue console = object_with(ctx, tag, countof(tag));
    /* The standard gives the console an empty prototype, to which old libraries add. */
    JSValue prototype = JS_NewObject(ctx);
    bool ok = !JS_IsException(console) && !JS_IsException(prototype) &&
              JS_SetPrototype(ctx, console, prototype) >= 0;
    JS_FreeValue(ctx, prototype);
    for (int i = 0; ok && i < (int)countof(methods); i++) {
        const char *name = methods[i].name;
        JSValue call = JS_NewCFunctionMagic(ctx, console_call, name, 0, JS_CFUNC_generic_magic, i);
        ok = !JS_IsException(call) && JS_SetPropertyStr(ctx, console, name, call) >= 0;
    }
    const WebRules *rules = web_rules(ctx);
    if (ok && rules->complete_console) ok = rules->complete_console(ctx, console);
    if (!ok) value_replace(ctx, &console, JS_EXCEPTION);
    return console;
}

static OutputStream stream_of(JSValueConst descriptor) {
    return JS_VALUE_GET_INT(descriptor) == OUTPUT_STDERR ? OUTPUT_STDERR : OUTPUT_STDOUT;
}

static JSValue use_process_stream(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Console *console = engine_state(ctx, &console_state);
    if (!console) return JS_EXCEPTION;
    console->uses_process_stream[stream_of(argv[0])] = true;
    return JS_UNDEFINED;
}

static JSValue needs_process_stream(JSContext *ctx, JSValueConst self, int argc,
                                    JSValueConst *argv) {
    const Console *console = engine_state(ctx, &console_state);
    if (!console) return JS_EXCEPTION;
    OutputStream stream = stream_of(argv[0]);
    return JS_NewBool(ctx, console->uses_process_stream[stream] || console->may_colour[stream]);
}

static JSValue set_indented(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Console *console = engine_state(ctx, &console_state);
    if (!console) return JS_EXCEPTION;
    console->is_indented = JS_ToBool(ctx, argv[0]);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("useProcessStream", 1, use_process_stream),
    JS_CFUNC_DEF("needsProcessStream", 1, needs_process_stream),
    JS_CFUNC_DEF("setIndented", 1, set_indented),
};

JSValue console_binding(JSContext *ctx) {
    JSValue exports = object_with(ctx, members, countof(members));
    if (JS_IsException(exports)) return exports;
    JSValue console = console_new(ctx);
    if (JS_IsException(console) || JS_SetPropertyStr(ctx, exports, "console", console) < 0)
        value_replace(ctx, &exports, JS_EXCEPTION);
    return exports;
}
