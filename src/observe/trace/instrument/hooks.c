#include "observe/trace/instrument/hooks.h"

#include <stdlib.h>
#include <string.h>

#include "engine/bind/classes.h"
#include "engine/bind/values.h"
#include "observe/trace/instrument/preview.h"

static JSClassID frame_class;

/* NULL once the trace is over. */
static Track *track_of(JSContext *ctx) {
    EngineHooks *hooks = engine_of(ctx)->hooks;
    Track *track = hooks ? track_of_hooks(hooks) : NULL;
    return track && !track->recorder->closed ? track : NULL;
}

/* A trace that has reached its limit stops the program here, and not some thousand calls later. */
static JSValue finish_hook(JSContext *ctx, JSValue result) {
    Engine *engine = engine_of(ctx);
    if (!engine->stop_requested && !engine->stopped) return result;
    JS_FreeValue(ctx, result);
    return engine_stop(engine);
}

static int int_of(JSValueConst literal) {
    return JS_VALUE_GET_INT(literal);
}

/* The function has returned or thrown, or was suspended and can never come back. */
static void finalize_frame(JSRuntime *rt, JSValue object) {
    Frame *frame = JS_GetOpaque(object, frame_class);
    if (!frame) return;
    Track *track = frame->track;
    bool is_recorded = !track->ended && recorder_lock(track->recorder);
    if (is_recorded) {
        bool threw = JS_HasException(track->engine->ctx);
        bool await_threw = threw && frame->kind != FRAME_PLAIN && track->microtasks.job_is_unseen;
        if (await_threw) track_return_to(track, frame, frame->position.line);
        if (frame_is_on_stack(frame)) track_pop_frame(track, frame, threw ? "throw" : "return");
    }
    frame_dismiss_delegate(frame);
    if (frame->delegator) frame_dismiss_delegate(frame->delegator);
    if (is_recorded) recorder_unlock(track->recorder);
    free(frame);
}

static Frame *frame_new(Track *track, FrameKind kind, JSValueConst name_value) {
    JSContext *ctx = track->engine->ctx;
    size_t size;
    const char *name = JS_ToCStringLen(ctx, &size, name_value);
    Frame *frame = name ? calloc(1, sizeof *frame + size + 1) : NULL;
    if (frame) {
        list_init(&frame->link);
        frame->track = track;
        frame->kind = kind;
        memcpy(frame->name, name, size);
    }
    JS_FreeCString(ctx, name);
    return frame;
}

/* Both `enter` and `call` have three arguments, and then, if values are wanted, "a,b", a, b. */
static Preview preview_arguments(Track *track, int argc, JSValueConst *argv) {
    enum {
        NAMES = 3
    };
    if (argc <= NAMES) return (Preview){0};
    return preview_variables(track->previewer, argv[NAMES], argc - NAMES - 1, argv + NAMES + 1);
}

/* enter(source, line, name, …) gives the frame. */
static JSValue enter(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int kind) {
    Track *track = track_of(ctx);
    if (!track) return finish_hook(ctx, JS_FALSE);
    JSValue object = JS_NewObjectClass(ctx, (int)frame_class);
    Frame *frame = JS_IsException(object) ? NULL : frame_new(track, kind, argv[2]);
    if (!frame) {
        JS_FreeValue(ctx, object);
        return JS_ThrowOutOfMemory(ctx);
    }
    JS_SetOpaque(object, frame);

    Preview preview = preview_arguments(track, argc, argv);
    Recorder *recorder = track->recorder;
    if (recorder_lock(recorder)) {
        frame->id = ++recorder->last_frame;
        frame->position = recorder_position(recorder, int_of(argv[0]), int_of(argv[1]));
        track_push_frame(track, frame,
                         &(Event){.variables = argc > 4 ? preview.variables : NULL,
                                  .objects = preview.objects,
                                  .text = preview.brief,
                                  .size = preview.brief ? strlen(preview.brief) : 0});
        recorder_unlock(recorder);
    }
    return finish_hook(ctx, object);
}

/* call(frame, line, name, …) gives `this`, which spreads to nothing. */
static JSValue call(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Track *track = track_of(ctx);
    Frame *frame = track ? JS_GetOpaque(argv[0], frame_class) : NULL;
    if (!frame) return finish_hook(ctx, JS_DupValue(ctx, self));
    const char *name = JS_ToCString(ctx, argv[2]);
    if (!name) return JS_EXCEPTION;

    Preview preview = preview_arguments(track, argc, argv);
    bool locals_changed = preview.hash != frame->locals_hash;
    frame->locals_hash = preview.hash;
    if (recorder_lock(track->recorder)) {
        track_return_to(track, frame, int_of(argv[1]));
        track_record(track, &(Event){.type = EVENT_CALL,
                                     .name = name,
                                     .origin.position = frame->position,
                                     .variables = locals_changed ? preview.variables : NULL,
                                     .objects = preview.objects});
        track->position = frame->position;
        recorder_unlock(track->recorder);
    }
    JS_FreeCString(ctx, name);
    return finish_hook(ctx, JS_DupValue(ctx, self));
}

/* callAfter(value, frame, line, name, …) does the same, and gives the value. */
static JSValue call_after(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return call(ctx, argv[0], argc - 1, argv + 1);
}

typedef enum Passage {
    RESUME,
    AWAITING,
    YIELDING,
    ITERATING,
    DELEGATING
} Passage;

static void begin_delegating(Frame *frame, JSClassID iterable) {
    frame->is_async_delegator = iterable == JS_CLASS_ASYNC_GENERATOR;
    frame->seeks_delegate = iterable == JS_CLASS_GENERATOR || frame->is_async_delegator;
    frame->leaving = frame->is_async_delegator ? "await" : "yield";
}

/* resume(frame, line, value) and the like give the value. */
static JSValue pass(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int passage) {
    Track *track = track_of(ctx);
    Frame *frame = track ? JS_GetOpaque(argv[0], frame_class) : NULL;
    if (frame && recorder_lock(track->recorder)) {
        track_return_to(track, frame, int_of(argv[1]));
        if (passage == AWAITING || passage == YIELDING) {
            track_pop_frame(track, frame, passage == AWAITING ? "await" : "yield");
        } else if (passage != RESUME) {
            microtasks_step(track, NULL);
            track->position = frame->position;
            if (passage == DELEGATING)
                begin_delegating(frame, JS_GetClassID(argv[2]));
            else
                frame->leaving = "await";
        }
        recorder_unlock(track->recorder);
    }
    return finish_hook(ctx, JS_DupValue(ctx, argv[2]));
}

static JSValue get_self(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_DupValue(ctx, self);
}

static const JSCFunctionListEntry hooks[] = {
    JS_CFUNC_MAGIC_DEF("enter", 3, enter, FRAME_PLAIN),
    JS_CFUNC_MAGIC_DEF("enterAsync", 3, enter, FRAME_ASYNC),
    JS_CFUNC_MAGIC_DEF("enterGenerator", 3, enter, FRAME_GENERATOR),
    JS_CFUNC_MAGIC_DEF("enterFile", 3, enter, FRAME_FILE),
    JS_CFUNC_DEF("call", 3, call),
    JS_CFUNC_DEF("callAfter", 4, call_after),
    JS_CFUNC_MAGIC_DEF("resume", 3, pass, RESUME),
    JS_CFUNC_MAGIC_DEF("awaiting", 3, pass, AWAITING),
    JS_CFUNC_MAGIC_DEF("yielding", 3, pass, YIELDING),
    JS_CFUNC_MAGIC_DEF("iterating", 3, pass, ITERATING),
    JS_CFUNC_MAGIC_DEF("delegating", 3, pass, DELEGATING),
    /* It is its own empty iterator, for the program may have changed that of arrays. */
    JS_CFUNC_DEF("[Symbol.iterator]", 0, get_self),
    JS_CFUNC_DEF("next", 0, get_self),
    JS_PROP_BOOL_DEF("done", true, 0),
};

/* A global `let` is no property of the global object, so no reflection finds it. */
static bool declare_hooks(JSContext *ctx) {
    static const char code[] = "let __gyre = this; Object.setPrototypeOf(this, null);";
    JSValue object = object_with(ctx, hooks, countof(hooks));
    if (JS_IsException(object)) return false;
    JSValue result =
        JS_EvalThis(ctx, object, code, strlen(code), "gyre:trace", JS_EVAL_TYPE_GLOBAL);
    JS_FreeValue(ctx, object);
    JS_FreeValue(ctx, result);
    return !JS_IsException(result);
}

bool hooks_install(Track *track) {
    static const JSClassDef frame_definition = {"Frame", .finalizer = finalize_frame};
    JSContext *ctx = track->engine->ctx;
    if (track->previewer) return true;
    if (class_define(ctx, &frame_class, &frame_definition, NULL, 0) && declare_hooks(ctx))
        track->previewer = previewer_new(ctx);
    if (!track->previewer) discard_exception(ctx);
    return track->previewer != NULL;
}
