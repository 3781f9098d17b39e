#include "engine/errors/error_stack.h"

#include "engine/bind/objects.h"
#include "engine/core/stack.h"
#include "engine/errors/call_site.h"
#include "engine/errors/throw_site.h"

enum {
    DEFAULT_STACK_TRACE_LIMIT = 10
};

typedef struct Stacks {
    JSAtom capture_key, stack_key, limit_key;
    JSValue getter, setter; /* of every `stack` */
    bool is_preparing; /* inside Error.prepareStackTrace, which must not be called for the stacks
                          that it reads */
} Stacks;

static const StateType stacks_state;

/* A getter that throws must not keep the stack from being read. */
static void print_property(JSContext *ctx, Bytes *text, JSValueConst error, const char *name,
                           const char *otherwise) {
    JSValue value = JS_GetPropertyStr(ctx, error, name);
    if (!JS_IsUndefined(value) && bytes_append_value(ctx, text, value)) return;
    if (!JS_IsUndefined(value)) discard_exception(ctx);
    bytes_append_text(text, otherwise);
}

static void print_header(JSContext *ctx, Bytes *text, JSValueConst error) {
    print_property(ctx, text, error, "name", "Error");
    size_t name_end = text->size;
    if (name_end > 0) bytes_append_text(text, ": ");
    size_t message_start = text->size;
    print_property(ctx, text, error, "message", "");
    if (text->size == message_start) bytes_truncate(text, name_end);
}

static void print_frames(JSContext *ctx, Bytes *text, const Capture *capture) {
    size_t count, first = 0;
    const JSFrame *frames = capture_frames(capture, &count);
    if (capture->is_about_source) {
        /* The loader's frames are left out, and the faulty place in the source is shown instead. */
        while (first < count && code_kind(ctx, frames[first].file) != CODE_PROGRAM)
            first++;
        bytes_append_text(text, "\n    at ");
        place_print(ctx, text, capture->made.file, capture->made.place);
    }
    for (size_t i = first; i < count; i++) {
        bytes_append_text(text, "\n    at ");
        frame_print(ctx, text, &frames[i], i + 1 < count ? &frames[i + 1] : NULL);
    }
}

static JSValue stack_as_text(JSContext *ctx, JSValueConst error, Capture *capture) {
    Bytes frames = {0}, text = {0};
    print_frames(ctx, &frames, capture);
    capture_set_stack(ctx, capture, JS_UNDEFINED); /* a getter of the message may read it */
    print_header(ctx, &text, error);
    bytes_append(&text, bytes_text(&frames), frames.size);
    Engine *engine = engine_of(ctx);
    JSValue stack = engine->stopped ? engine_stop(engine) : string_from_bytes(ctx, &text);
    bytes_free(&text);
    bytes_free(&frames);
    return stack;
}

static JSValue call_sites(JSContext *ctx, const Capture *capture) {
    size_t count;
    const JSFrame *frames = capture_frames(capture, &count);
    JSValue sites = JS_NewArray(ctx);
    bool is_strict = false; /* strict code learns nothing of its callers' functions and receivers */
    for (size_t i = 0; i < count; i++) {
        JSFrame frame = frames[i];
        frame.is_strict = is_strict |= frame.is_strict;
        array_put(ctx, &sites, (uint32_t)i, call_site_new(ctx, &frame));
    }
    return sites;
}

/* What this constructor's prepareStackTrace gives; JS_UNINITIALIZED if it has none. */
static JSValue stack_as_prepared(JSContext *ctx, Stacks *stacks, JSValueConst constructor,
                                 JSValueConst error, const Capture *capture) {
    if (stacks->is_preparing) return JS_UNINITIALIZED;
    stacks->is_preparing = true;
    JSValue prepare = JS_GetPropertyStr(ctx, constructor, "prepareStackTrace");
    JSValue stack = JS_IsException(prepare) ? JS_EXCEPTION : JS_UNINITIALIZED;
    if (JS_IsFunction(ctx, prepare)) {
        JSValue sites = call_sites(ctx, capture);
        stack = JS_IsException(sites)
                    ? JS_EXCEPTION
                    : JS_Call(ctx, prepare, constructor, 2, (JSValueConst[]){error, sites});
        JS_FreeValue(ctx, sites);
    }
    JS_FreeValue(ctx, prepare);
    stacks->is_preparing = false;
    return stack;
}

/* As in Node, a context without a prepareStackTrace of its own uses that of the first context. */
static JSValue stack_format(JSContext *ctx, Stacks *stacks, JSValueConst error, Capture *capture) {
    JSValue stack = stack_as_prepared(ctx, stacks, capture->error_constructor, error, capture);
    JSValueConst first = JS_GetErrorConstructor(engine_of(ctx)->ctx);
    if (JS_IsUninitialized(stack) && !JS_IsSameValue(ctx, first, capture->error_constructor))
        stack = stack_as_prepared(ctx, stacks, first, error, capture);
    if (JS_IsUninitialized(stack)) stack = stack_as_text(ctx, error, capture);
    if (!JS_IsException(stack)) capture_set_stack(ctx, capture, JS_DupValue(ctx, stack));
    return stack;
}

static JSValue stack_get(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Stacks *stacks = engine_state(ctx, &stacks_state);
    JSValue holder = JS_GetDataProperty(ctx, self, stacks->capture_key);
    Capture *capture = capture_of(holder);
    JSValue stack = capture ? JS_DupValue(ctx, capture->stack) : JS_UNDEFINED;
    if (capture && JS_IsUninitialized(stack)) stack = stack_format(ctx, stacks, self, capture);
    JS_FreeValue(ctx, holder);
    return stack;
}

static JSValue stack_set(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Capture *capture = error_capture(ctx, self);
    if (capture) capture_set_stack(ctx, capture, JS_DupValue(ctx, argv[0]));
    return JS_UNDEFINED;
}

static bool stacks_init(JSContext *ctx, void *state) {
    Stacks *stacks = state;
    *stacks = (Stacks){JS_NewPrivateKey(ctx), JS_NewAtom(ctx, "stack"),
                       JS_NewAtom(ctx, "stackTraceLimit"), JS_NewCFunction(ctx, stack_get, "", 0),
                       JS_NewCFunction(ctx, stack_set, "", 1)};
    return stacks->capture_key && stacks->stack_key && stacks->limit_key &&
           !JS_IsException(stacks->getter) && !JS_IsException(stacks->setter);
}

static void stacks_close(JSContext *ctx, void *state) {
    Stacks *stacks = state;
    JS_FreeAtom(ctx, stacks->capture_key);
    JS_FreeAtom(ctx, stacks->stack_key);
    JS_FreeAtom(ctx, stacks->limit_key);
    JS_FreeValue(ctx, stacks->getter);
    JS_FreeValue(ctx, stacks->setter);
    *stacks = (Stacks){0};
    JS_SetErrorHooks(JS_GetRuntime(ctx), NULL);
}

static const StateType stacks_state = {sizeof(Stacks), stacks_init, stacks_close};

Capture *error_capture(JSContext *ctx, JSValueConst value) {
    const Stacks *stacks = engine_state(ctx, &stacks_state);
    JSValue holder = JS_GetDataProperty(ctx, value, stacks->capture_key);
    JS_FreeValue(ctx, holder); /* `value` still has it */
    return capture_of(holder);
}

static bool stack_define(JSContext *ctx, JSValueConst target, JSValueConst above) {
    const Stacks *stacks = engine_state(ctx, &stacks_state);
    JSValue setting = JS_GetDataProperty(ctx, JS_GetErrorConstructor(ctx), stacks->limit_key);
    bool has_stack = JS_IsNumber(setting);
    double limit = 0;
    if (has_stack) JS_ToFloat64(ctx, &limit, setting);
    JS_FreeValue(ctx, setting);
    if (limit > INT32_MAX) limit = INT32_MAX;

    if (JS_DefinePropertyGetSet(ctx, target, stacks->stack_key, JS_DupValue(ctx, stacks->getter),
                                JS_DupValue(ctx, stacks->setter),
                                JS_PROP_CONFIGURABLE | JS_PROP_THROW) < 0)
        return false;
    JSValue holder = capture_new(ctx, (CaptureOptions){limit > 0 ? (size_t)limit : 0, above});
    if (JS_IsException(holder)) return false;
    if (!has_stack) capture_of(holder)->stack = JS_UNDEFINED;
    return JS_DefinePropertyValue(ctx, target, stacks->capture_key, holder,
                                  JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE) >= 0;
}

static bool take_innermost(JSContext *ctx, const JSFrame *frame, void *found) {
    *(JSFrame *)found = *frame;
    return false;
}

static JSValue capture_stack_trace(JSContext *ctx, JSValueConst self, int argc,
                                   JSValueConst *argv) {
    if (!JS_IsObject(argv[0]) || JS_IsProxy(argv[0]))
        return JS_ThrowTypeError(ctx, "invalid_argument");
    JSFrame own;
    JS_WalkFrames(ctx, false, take_innermost, &own);
    /* These two kinds of function have no frames. */
    bool has_frames = JS_IsFunction(ctx, argv[1]) && !JS_IsProxy(argv[1]) &&
                      JS_GetClassID(argv[1]) != JS_CLASS_BOUND_FUNCTION;
    return stack_define(ctx, argv[0], has_frames ? argv[1] : own.function) ? JS_UNDEFINED
                                                                           : JS_EXCEPTION;
}

static void on_error_made(JSContext *ctx, JSValueConst error, JSValueConst new_target) {
    if (JS_IsProxy(new_target)) new_target = JS_UNDEFINED;
    if (!stack_define(ctx, error, new_target)) discard_exception(ctx);
}

void error_set_place_in_source(JSContext *ctx, JSValueConst error, const char *file,
                               JSPlace place) {
    Capture *capture = error_capture(ctx, error);
    JSAtom name = capture ? JS_NewAtom(ctx, file) : JS_ATOM_NULL;
    if (capture && code_kind(ctx, name) == CODE_PROGRAM) {
        site_set(ctx, &capture->made, name, place);
        capture->is_about_source = true;
    }
    JS_FreeAtom(ctx, name);
}

static bool print_eval_origin(JSContext *ctx, const JSFrame *frame, void *text) {
    if (frame->file != JS_ATOM_NULL) frame_print_eval_origin(ctx, text, frame);
    return frame->file == JS_ATOM_NULL;
}

static JSValue name_eval(JSContext *ctx) {
    Bytes text = {0};
    JS_WalkFrames(ctx, false, print_eval_origin, &text);
    if (text.size == 0) bytes_append_text(&text, EVAL_PREFIX "<anonymous>");
    JSValue name = string_from_bytes(ctx, &text);
    bytes_free(&text);
    return name;
}

static bool property_delete(JSContext *ctx, JSValueConst object, const char *name) {
    JSAtom key = JS_NewAtom(ctx, name);
    bool deleted = key != JS_ATOM_NULL && JS_DeleteProperty(ctx, object, key, 0) >= 0;
    JS_FreeAtom(ctx, key);
    return deleted;
}

bool error_stack_install(JSContext *ctx) {
    static const JSErrorHooks hooks = {on_error_made, error_set_place_in_source, throw_site_note,
                                       name_eval};
    if (!engine_state(ctx, &stacks_state)) return false;
    JS_SetErrorHooks(JS_GetRuntime(ctx), &hooks);

    /* The engine's own stacks are made of accessors, where V8 has plain properties or none. */
    JSValueConst constructor = JS_GetErrorConstructor(ctx);
    JSValue prototype = JS_GetClassProto(ctx, JS_CLASS_ERROR);
    bool installed =
        property_delete(ctx, prototype, "stack") &&
        property_delete(ctx, constructor, "prepareStackTrace") &&
        object_set(ctx, constructor, "stackTraceLimit",
                   JS_NewInt32(ctx, DEFAULT_STACK_TRACE_LIMIT)) &&
        object_define_hidden(ctx, constructor, "captureStackTrace",
                             JS_NewCFunction(ctx, capture_stack_trace, "captureStackTrace", 2));
    JS_FreeValue(ctx, prototype);
    return installed;
}
