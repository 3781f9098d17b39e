#include "engine/bind/objects.h"
#include "engine/core/stack.h"
#include "engine/errors/error_stack.h"
#include "engine/errors/throw_site.h"

static JSValue site_to_value(JSContext *ctx, const Site *site) {
    if (!site || site->file == JS_ATOM_NULL) return JS_UNDEFINED;
    JSValue found = JS_NewObject(ctx);
    if (!object_set(ctx, found, "file", JS_AtomToString(ctx, site->file)) ||
        !object_set(ctx, found, "line", JS_NewInt32(ctx, site->place.line)) ||
        !object_set(ctx, found, "column", JS_NewInt32(ctx, site->place.column)) ||
        !object_set(ctx, found, "size", JS_NewInt32(ctx, site->place.length)))
        value_replace(ctx, &found, JS_EXCEPTION);
    return found;
}

static JSValue site_of(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return site_to_value(ctx, throw_site_find(ctx, argv[0]));
}

static JSValue origin_of(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Capture *capture = error_capture(ctx, argv[0]);
    return site_to_value(ctx, capture ? &capture->made : NULL);
}

static JSValue place_error(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSPlace place = {0};
    if (JS_ToInt32(ctx, &place.line, argv[2]) < 0 || JS_ToInt32(ctx, &place.column, argv[3]) < 0)
        return JS_EXCEPTION;
    JSAtom file = JS_ValueToAtom(ctx, argv[1]);
    if (file == JS_ATOM_NULL) return JS_EXCEPTION;
    Capture *capture = error_capture(ctx, argv[0]);
    if (capture) site_set(ctx, &capture->made, file, place);
    JS_FreeAtom(ctx, file);
    return JS_UNDEFINED;
}

static bool note_caller(JSContext *ctx, const JSFrame *frame, void *is_eval) {
    CodeKind kind = code_kind(ctx, frame->file);
    *(bool *)is_eval = kind == CODE_EVAL;
    return kind != CODE_EVAL && kind != CODE_PROGRAM;
}

static JSValue is_called_by_eval(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    bool is_eval = false;
    JS_WalkFrames(ctx, false, note_caller, &is_eval);
    return JS_NewBool(ctx, is_eval);
}

static const JSCFunctionListEntry errors_functions[] = {
    JS_CFUNC_DEF("isCalledByEval", 0, is_called_by_eval),
    JS_CFUNC_DEF("placeError", 4, place_error),
    JS_CFUNC_DEF("originOf", 1, origin_of),
    JS_CFUNC_DEF("siteOf", 1, site_of),
};

JSValue errors_binding(JSContext *ctx) {
    return object_with(ctx, errors_functions, countof(errors_functions));
}
