/* `error.stack` as V8 writes it: a header line, then at most Error.stackTraceLimit frames. */
#include <string.h>

#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "engine/core/stack.h"
#include "engine/repairs/repairs.h"

typedef struct Formatter {
    JSValue error_constructor;
    JSValue setter;    /* of every `stack`, once there is one */
    bool is_preparing; /* errors made by Error.prepareStackTrace do not come back to it */
} Formatter;

static bool formatter_init(JSContext *ctx, void *state) {
    ((Formatter *)state)->error_constructor = JS_UNDEFINED;
    return true;
}

static void formatter_close(JSContext *ctx, void *state) {
    value_replace(ctx, &((Formatter *)state)->error_constructor, JS_UNDEFINED);
    value_replace(ctx, &((Formatter *)state)->setter, JS_UNDEFINED);
}

static const StateType formatter_state = {sizeof(Formatter), formatter_init, formatter_close};

bool error_stack_init(JSContext *ctx, JSValueConst error_constructor) {
    Formatter *formatter = engine_state(ctx, &formatter_state);
    if (formatter && JS_IsUndefined(formatter->error_constructor))
        formatter->error_constructor = JS_DupValue(ctx, error_constructor);
    return formatter != NULL;
}

/* A backtrace knows functions only by name. If none has that name, no frame is skipped. */
static const char *frames_above(JSContext *ctx, const char *backtrace, JSValueConst function) {
    if (!JS_IsFunction(ctx, function)) return backtrace;
    const char *name = object_get_text(ctx, function, "name");
    if (!name) return NULL;
    const char *rest = backtrace;
    bool found = false;
    for (StackFrame frame; !found && stack_next_frame(&rest, &frame);)
        found = frame_is_named(&frame, name);
    JS_FreeCString(ctx, name);
    return found ? rest : backtrace;
}

static void frame_add(JSContext *ctx, Bytes *frames, StackFrame frame) {
    const SourceText *source =
        frame_is_users(&frame) ? source_find(ctx, frame.file, (size_t)frame.file_size, frame.line)
                               : NULL;
    if (source) frame.column = source_column(source, frame.line, frame.column);
    bytes_append(frames, &frame, sizeof frame);
}

/* Of each run of frames that are not the program's, only the outermost is of interest: the call
 * that the program made. A fault inside gyre also shows where it arose. */
static void frames_select(JSContext *ctx, const char *backtrace, bool is_fault, Bytes *frames,
                          size_t limit) {
    StackFrame outermost = {0};
    StackFrame outermost_script = {0};
    for (StackFrame frame;
         frames->size / sizeof frame < limit && stack_next_frame(&backtrace, &frame);) {
        if (frame_is_users(&frame)) {
            if (outermost.file) frame_add(ctx, frames, outermost);
            frame_add(ctx, frames, frame);
            outermost.file = NULL;
            is_fault = false;
        } else if (is_fault) {
            frame_add(ctx, frames, frame);
            is_fault = frame.file_size == 0;
        } else {
            outermost = frame;
            if (frame.file_size > 0) outermost_script = frame;
        }
    }
    if (frames->size == 0 && outermost_script.file) frame_add(ctx, frames, outermost_script);
    if (frames->size / sizeof(StackFrame) > limit)
        bytes_truncate(frames, limit * sizeof(StackFrame));
}

static void frame_print(Bytes *text, const StackFrame *frame) {
    if (frame->function_size > 0)
        bytes_printf(text, "%.*s (", frame->function_size, frame->function);
    if (frame->file_size == 0)
        bytes_append_text(text, "<anonymous>");
    else
        bytes_append(text, frame->file, (size_t)frame->file_size);
    if (frame->line > 0) bytes_printf(text, ":%d:%d", frame->line, frame->column);
    if (frame->function_size > 0) bytes_append_text(text, ")");
}

/* A getter that throws must not keep the error from being made. */
static void property_print(JSContext *ctx, Bytes *text, JSValueConst target, const char *name,
                           const char *otherwise) {
    JSValue value = JS_GetPropertyStr(ctx, target, name);
    if (!JS_IsUndefined(value) && bytes_append_value(ctx, text, value)) return;
    if (!JS_IsUndefined(value)) discard_exception(ctx);
    bytes_append_text(text, otherwise);
}

static void header_print(JSContext *ctx, Bytes *text, JSValueConst target) {
    property_print(ctx, text, target, "name", "Error");
    size_t name_end = text->size;
    if (name_end > 0) bytes_append_text(text, ": ");
    size_t message_start = text->size;
    property_print(ctx, text, target, "message", "");
    if (text->size == message_start) bytes_truncate(text, name_end);
}

static JSValue frames_text(JSContext *ctx, const Bytes *frames) {
    Bytes text = {0};
    const StackFrame *all = (const StackFrame *)frames->data;
    for (size_t i = 0; i < frames->size / sizeof *all; i++) {
        bytes_append_text(&text, "\n    at ");
        frame_print(&text, &all[i]);
    }
    JSValue result = string_from_bytes(ctx, &text);
    bytes_free(&text);
    return result;
}

enum {
    STACK_TEXT,
    STACK_HAS_HEADER,
    STACK_DATA_COUNT
};

/* The header is written at the first read, so it has the name that a subclass's constructor set. */
static JSValue stack_get(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int magic,
                         JSValue *data) {
    if (JS_ToBool(ctx, data[STACK_HAS_HEADER])) return JS_DupValue(ctx, data[STACK_TEXT]);
    data[STACK_HAS_HEADER] = JS_TRUE; /* first: a getter of the message may read the stack */
    Bytes text = {0};
    header_print(ctx, &text, self);
    Engine *engine = engine_of(ctx);
    JSValue stack = JS_EXCEPTION;
    if (engine->stopped)
        engine_stop(engine);
    else if (bytes_append_value(ctx, &text, JS_DupValue(ctx, data[STACK_TEXT])))
        stack = string_from_bytes(ctx, &text);
    if (!JS_IsException(stack)) value_replace(ctx, &data[STACK_TEXT], JS_DupValue(ctx, stack));
    bytes_free(&text);
    return stack;
}

static JSValue stack_set(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    bool is_set = object_define_hidden(ctx, self, "stack", JS_DupValue(ctx, argv[0]));
    return is_set ? JS_UNDEFINED : JS_EXCEPTION;
}

static bool stack_define_lazily(JSContext *ctx, Formatter *formatter, JSValueConst target,
                                JSValueConst frames) {
    if (!JS_IsObject(formatter->setter)) formatter->setter = JS_NewCFunction(ctx, stack_set, "", 1);
    if (JS_IsException(formatter->setter)) return false;
    JSValueConst data[] = {[STACK_TEXT] = frames, [STACK_HAS_HEADER] = JS_FALSE};
    JSAtom key = JS_NewAtom(ctx, "stack"); /* the engine's own, so this cannot fail */
    JSValue getter = JS_NewCFunctionData(ctx, stack_get, 0, 0, STACK_DATA_COUNT, data);
    bool defined =
        !JS_IsException(getter) &&
        JS_DefinePropertyGetSet(ctx, target, key, getter, JS_DupValue(ctx, formatter->setter),
                                JS_PROP_CONFIGURABLE) >= 0;
    JS_FreeAtom(ctx, key);
    return defined;
}

static JSValue stack_prepared(JSContext *ctx, Formatter *formatter, JSValueConst target,
                              JSValueConst frames) {
    JSValueConst arguments[] = {target, frames};
    formatter->is_preparing = true;
    JSValue stack = builtin_call(engine_of(ctx)->ctx, "engine/repairs/call_sites", "prepareStack",
                                 countof(arguments), arguments);
    formatter->is_preparing = false;
    return stack;
}

static bool stack_define(JSContext *ctx, JSValueConst target, const char *backtrace,
                         bool is_fault) {
    Formatter *formatter = engine_state(ctx, &formatter_state);
    if (!formatter) return false;
    JSValue setting = JS_GetPropertyStr(ctx, formatter->error_constructor, "stackTraceLimit");
    if (!JS_IsNumber(setting)) {
        JS_FreeValue(ctx, setting);
        return !JS_IsException(setting) && object_define_hidden(ctx, target, "stack", JS_UNDEFINED);
    }
    double limit;
    JS_ToFloat64(ctx, &limit, setting);
    if (limit > INT32_MAX) limit = INT32_MAX;
    JSValue prepare = JS_GetPropertyStr(ctx, formatter->error_constructor, "prepareStackTrace");
    if (JS_IsException(prepare)) return false;
    bool is_prepared = JS_IsFunction(ctx, prepare) && !formatter->is_preparing;
    JS_FreeValue(ctx, prepare);

    Bytes frames = {0};
    frames_select(ctx, backtrace, is_fault, &frames, limit > 0 ? (size_t)limit : 0);
    JSValue text = frames_text(ctx, &frames);
    bytes_free(&frames);
    if (JS_IsException(text)) return false;
    bool defined = is_prepared ? object_define_hidden(ctx, target, "stack",
                                                      stack_prepared(ctx, formatter, target, text))
                               : stack_define_lazily(ctx, formatter, target, text);
    JS_FreeValue(ctx, text);
    return defined;
}

bool error_stack_define(JSContext *ctx, JSValueConst target, const char *backtrace,
                        JSValueConst above) {
    const char *frames = frames_above(ctx, backtrace, above);
    return frames && stack_define(ctx, target, frames, false);
}

/* The engine's own backtraces have no header, and end with a line break. */
static bool is_backtrace(const char *stack) {
    return strncmp(stack, "    at ", strlen("    at ")) == 0 && stack[strlen(stack) - 1] == '\n';
}

void error_complete_stack(JSContext *ctx, JSValueConst error) {
    if (!JS_IsError(error)) return;
    const char *stack = object_get_text(ctx, error, "stack");
    if (!stack || (is_backtrace(stack) && !stack_define(ctx, error, stack, true)))
        discard_exception(ctx);
    JS_FreeCString(ctx, stack);
}
