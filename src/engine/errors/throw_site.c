#include "engine/errors/throw_site.h"

#include "engine/bind/values.h"
#include "engine/core/stack.h"
#include "engine/errors/error_stack.h"

/* An Error stores where it was thrown. Other values have nowhere to store that, so it is kept here,
 * for the last one only. */
typedef struct LastThrow {
    JSValue value;
    Site site;
} LastThrow;

static void last_throw_close(JSContext *ctx, void *state) {
    LastThrow *last = state;
    value_replace(ctx, &last->value, JS_UNDEFINED);
    site_set(ctx, &last->site, JS_ATOM_NULL, (JSPlace){0});
}

static const StateType last_throw_state = {sizeof(LastThrow), NULL, last_throw_close};

static Site *site_for(JSContext *ctx, JSValueConst value) {
    Capture *capture = error_capture(ctx, value);
    if (capture) return &capture->thrown;
    LastThrow *last = engine_state(ctx, &last_throw_state);
    if (last) value_replace(ctx, &last->value, JS_DupValue(ctx, value));
    return last ? &last->site : NULL;
}

static bool note_frame(JSContext *ctx, const JSFrame *frame, void *value) {
    bool is_in_program = code_kind(ctx, frame->file) == CODE_PROGRAM;
    Site *site = is_in_program ? site_for(ctx, *(JSValueConst *)value) : NULL;
    if (site) site_set(ctx, site, frame->file, JS_GetCodePlace(ctx, frame->function, frame->pc));
    return false;
}

void throw_site_note(JSContext *ctx, JSValueConst value) {
    JS_WalkFrames(ctx, false, note_frame, &value);
}

void throw_site_forget(JSContext *ctx, JSValueConst value) {
    Capture *capture = error_capture(ctx, value);
    if (capture) site_set(ctx, &capture->thrown, JS_ATOM_NULL, (JSPlace){0});
}

const Site *throw_site_find(JSContext *ctx, JSValueConst value) {
    const Capture *capture = error_capture(ctx, value);
    const LastThrow *last = capture ? NULL : engine_state(ctx, &last_throw_state);
    const Site *site = NULL;
    if (capture) site = capture->thrown.file ? &capture->thrown : &capture->made;
    if (last && JS_IsSameValue(ctx, last->value, value)) site = &last->site;
    return site && site->file ? site : NULL;
}
