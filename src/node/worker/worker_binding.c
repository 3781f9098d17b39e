#include <string.h>

#include "engine/bind/objects.h"
#include "node/node.h"
#include "node/worker/ports.h"
#include "options/node_options.h"
#include "web/messaging/message.h"
#include "web/messaging/message_event.h"

static Port *unwrap(JSContext *ctx, JSValueConst value) {
    return target_unwrap(ctx, value, &node_port_rules.type);
}

static JSValue add_raw_listener(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Port *port = unwrap(ctx, argv[0]);
    JSAtom type = port ? atom_from_string(ctx, argv[1]) : JS_ATOM_NULL;
    bool added = type != JS_ATOM_NULL && target_add_raw_listener(ctx, &port->target, type, argv[2],
                                                                 JS_ToBool(ctx, argv[3]));
    JS_FreeAtom(ctx, type);
    return added ? JS_UNDEFINED : JS_EXCEPTION;
}

static Event *make_event(JSContext *ctx, JSAtom atom, void *value) {
    const char *type = JS_AtomToCString(ctx, atom);
    if (!type) return NULL;
    bool is_message = strcmp(type, "message") == 0 || strcmp(type, "messageerror") == 0;
    Event *event = event_new(ctx, is_message ? &message_event_class : &custom_event_class, type, 0);
    event_set(ctx, event, is_message ? "data" : "detail", JS_DupValue(ctx, *(JSValue *)value));
    JS_FreeCString(ctx, type);
    return event;
}

static JSValue emit(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Port *port = unwrap(ctx, argv[0]);
    JSAtom type = port ? atom_from_string(ctx, argv[1]) : JS_ATOM_NULL;
    if (type == JS_ATOM_NULL) return JS_EXCEPTION;
    target_emit(ctx, &port->target, type, argv[2], make_event, &argv[2]);
    JS_FreeAtom(ctx, type);
    return engine_of(ctx)->stopped ? engine_stop(engine_of(ctx)) : JS_UNDEFINED;
}

static JSValue is_active(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Port *port = unwrap(ctx, argv[0]);
    return port ? JS_NewBool(ctx, port->source.wait.active) : JS_EXCEPTION;
}

static JSValue is_closing(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Port *port = unwrap(ctx, argv[0]);
    return port ? JS_NewBool(ctx, port->closing) : JS_EXCEPTION;
}

static JSValue receive_message(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Port *port = unwrap(ctx, argv[0]);
    if (!port) return JS_EXCEPTION;
    Message *message = node_port_take(port);
    if (!message) return JS_UNDEFINED;
    JSValue value = message_open(ctx, message, NULL);
    if (JS_IsException(value)) return value;
    JSValue result = JS_NewObject(ctx);
    if (!object_set(ctx, result, "message", value)) value_replace(ctx, &result, JS_EXCEPTION);
    return result;
}

static JSValue run_main(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Program program = {.path = JS_ToCString(ctx, argv[0])};
    bool has_text = !JS_IsUndefined(argv[1]);
    if (program.path && has_text) program.text = JS_ToCStringLen(ctx, &program.size, argv[1]);
    bool ok = program.path && (program.text || !has_text);
    if (ok && !has_text && strncmp(program.path, "data:", strlen("data:")) != 0)
        ok = agent_require_access(ctx, ACCESS_FILES, "A worker's file");
    if (ok) node_load_main(agent_of(ctx), &program, JS_ToBool(ctx, argv[2]));
    JS_FreeCString(ctx, program.path);
    JS_FreeCString(ctx, program.text);
    return ok ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue words_of_option(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *word = JS_ToCString(ctx, argv[0]);
    if (!word) return JS_EXCEPTION;
    const NodeOption *option = node_option_find(word);
    int count = option ? node_option_size(option, word) : 0;
    JS_FreeCString(ctx, word);
    return JS_NewInt32(ctx, count);
}

static JSValue split_options(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const char *text = JS_ToCString(ctx, argv[0]);
    if (!text) return JS_EXCEPTION;
    char *copy = js_strdup(ctx, text);
    const char **words = js_mallocz(ctx, (strlen(text) + 1) * sizeof *words);
    JSValue result = JS_EXCEPTION;
    if (copy && words) result = node_options_split(copy, words) ? JS_NewArray(ctx) : JS_UNDEFINED;
    for (uint32_t i = 0; JS_IsObject(result) && words[i]; i++)
        array_put(ctx, &result, i, JS_NewString(ctx, words[i]));
    js_free(ctx, words);
    js_free(ctx, copy);
    JS_FreeCString(ctx, text);
    return result;
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_DEF("wordsOfOption", 1, words_of_option),
    JS_CFUNC_DEF("splitOptions", 1, split_options),
    JS_CFUNC_DEF("addRawListener", 4, add_raw_listener),
    JS_CFUNC_DEF("emit", 3, emit),
    JS_CFUNC_DEF("isActive", 1, is_active),
    JS_CFUNC_DEF("isClosing", 1, is_closing),
    JS_CFUNC_DEF("receiveMessage", 1, receive_message),
    JS_CFUNC_DEF("runMain", 3, run_main),
};

JSValue worker_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
