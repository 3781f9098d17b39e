#include "engine/errors/capture.h"

#include <string.h>

#include "engine/bind/values.h"
#include "engine/core/stack.h"
#include "engine/errors/call_site.h"

static SharedClassId capture_class;

/* Chooses the frames of an error's stack. Where several frames in a row are gyre's or the engine's,
 * it keeps only the outermost, which is the function that the program called. */
typedef struct Selection {
    Capture *capture;
    size_t room;
    JSValueConst above; /* as in CaptureOptions; undefined once its frame has been passed */
    bool shows_origin;  /* takes every frame, up to the first that has a file */
    bool has_outermost; /* of gyre's and the engine's frames since the program's last one */
    JSFrame outermost, outermost_builtin;
} Selection;

void site_set(JSContext *ctx, Site *site, JSAtom file, JSPlace place) {
    JSAtom old = site->file;
    *site = (Site){JS_DupAtom(ctx, file), place};
    JS_FreeAtom(ctx, old);
}

/* V8 shows neither the C functions that have no name, nor those that only pass a call on. */
static bool is_hidden_native(JSContext *ctx, const JSFrame *frame) {
    static const char *const forwarders[] = {"apply", "call", "construct", "eval"};
    if (frame->file != JS_ATOM_NULL || frame->combinator) return false;
    JSValue name = JS_GetDebugName(ctx, frame->function);
    const char *text = JS_IsString(name) ? JS_ToCString(ctx, name) : NULL;
    bool is_hidden = !text;
    for (size_t i = 0; i < countof(forwarders) && !is_hidden; i++)
        is_hidden = strcmp(text, forwarders[i]) == 0;
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, name);
    return is_hidden;
}

static void take(JSContext *ctx, Selection *selection, const JSFrame *frame) {
    if (selection->room == 0) return;
    selection->room--;
    bytes_append(&selection->capture->frames, frame, sizeof *frame);
    if (!selection->capture->frames.failed) frame_keep(ctx, frame);
}

static void take_program_frame(JSContext *ctx, Selection *selection, const JSFrame *frame) {
    /* The async frames come after the running ones. The outermost running frame was not called by
     * the first async frame, so it is left out there. */
    if (selection->has_outermost && selection->outermost.is_async == frame->is_async)
        take(ctx, selection, &selection->outermost);
    take(ctx, selection, frame);
    selection->has_outermost = selection->shows_origin = false;
}

static bool select_frame(JSContext *ctx, const JSFrame *frame, void *data) {
    Selection *selection = data;
    if (!JS_IsUndefined(selection->above)) {
        if (JS_IsSameValue(ctx, frame->function, selection->above)) selection->above = JS_UNDEFINED;
        return true;
    }
    if (is_hidden_native(ctx, frame)) return true;

    Site *made = &selection->capture->made;
    CodeKind kind = code_kind(ctx, frame->file);
    if (kind == CODE_PROGRAM && made->file == JS_ATOM_NULL)
        site_set(ctx, made, frame->file, JS_GetCodePlace(ctx, frame->function, frame->pc));
    if (kind == CODE_PROGRAM || kind == CODE_EVAL) {
        take_program_frame(ctx, selection, frame);
    } else if (selection->shows_origin) {
        take(ctx, selection, frame);
        selection->shows_origin = kind == CODE_NATIVE;
    } else {
        selection->has_outermost = true;
        selection->outermost = *frame;
        if (kind == CODE_BUILTIN && !frame->is_async) selection->outermost_builtin = *frame;
    }
    return selection->room > 0 || made->file == JS_ATOM_NULL;
}

static void frames_release(JSRuntime *rt, Capture *capture) {
    Capture released = *capture;
    capture->frames = (Bytes){0};
    size_t count;
    const JSFrame *frames = capture_frames(&released, &count);
    for (size_t i = 0; i < count; i++)
        frame_release(rt, &frames[i]);
    bytes_free(&released.frames);
}

void capture_set_stack(JSContext *ctx, Capture *capture, JSValue stack) {
    value_replace(ctx, &capture->stack, stack);
    frames_release(JS_GetRuntime(ctx), capture);
}

Capture *capture_of(JSValueConst holder) {
    return JS_GetOpaque(holder, capture_class);
}

static void capture_finalize(JSRuntime *rt, JSValueConst holder) {
    Capture *capture = capture_of(holder);
    if (!capture) return;
    frames_release(rt, capture);
    JS_FreeValueRT(rt, capture->stack);
    JS_FreeValueRT(rt, capture->error_constructor);
    JS_FreeAtomRT(rt, capture->made.file);
    JS_FreeAtomRT(rt, capture->thrown.file);
    js_free_rt(rt, capture);
}

static void capture_mark(JSRuntime *rt, JSValueConst holder, JS_MarkFunc *mark) {
    const Capture *capture = capture_of(holder);
    if (!capture) return;
    size_t count;
    const JSFrame *frames = capture_frames(capture, &count);
    for (size_t i = 0; i < count; i++)
        frame_mark(rt, &frames[i], mark);
    JS_MarkValue(rt, capture->stack, mark);
    JS_MarkValue(rt, capture->error_constructor, mark);
}

static bool capture_define(JSContext *ctx, void *state) {
    static const JSClassDef definition = {"Capture", capture_finalize, capture_mark};
    return class_define(ctx, &capture_class, &definition, NULL, 0);
}

JSValue capture_new(JSContext *ctx, CaptureOptions options) {
    static const StateType registration = {.init = capture_define};
    if (!engine_state(ctx, &registration)) return JS_EXCEPTION;
    JSValue holder = JS_NewObjectProtoClass(ctx, JS_NULL, capture_class);
    Capture *capture = JS_IsException(holder) ? NULL : js_malloc(ctx, sizeof *capture);
    if (!capture) {
        JS_FreeValue(ctx, holder);
        return JS_EXCEPTION;
    }
    *capture = (Capture){.stack = JS_UNINITIALIZED,
                         .error_constructor = JS_DupValue(ctx, JS_GetErrorConstructor(ctx))};
    JS_SetOpaque(holder, capture);

    Selection selection = {capture, options.limit, options.above, JS_IsUndefined(options.above)};
    JS_WalkFrames(ctx, true, select_frame, &selection);
    if (capture->frames.size == 0 && selection.outermost_builtin.file != JS_ATOM_NULL)
        take(ctx, &selection, &selection.outermost_builtin);
    return holder;
}
