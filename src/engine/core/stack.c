#include "engine/core/stack.h"

#include <string.h>

#include "base/text.h"
#include "engine/source_maps/source_maps.h"

typedef struct Walk {
    bool (*visit)(const StackFrame *frame, void *data);
    void *data;
} Walk;

static CodeKind kind_of_name(const char *file) {
    if (starts_with(file, "gyre:")) return CODE_BUILTIN;
    return starts_with(file, EVAL_PREFIX) ? CODE_EVAL : CODE_PROGRAM;
}

CodeKind code_kind(JSContext *ctx, JSAtom file) {
    const char *name = file == JS_ATOM_NULL ? NULL : JS_AtomToCString(ctx, file);
    CodeKind kind = name ? kind_of_name(name) : CODE_NATIVE;
    JS_FreeCString(ctx, name);
    return kind;
}

static bool visit_frame(JSContext *ctx, const JSFrame *call, void *data) {
    if (call->file == JS_ATOM_NULL) return true;
    const char *file = JS_AtomToCString(ctx, call->file);
    if (!file) return false;
    const Walk *walk = data;
    JSPlace place = JS_GetCodePlace(ctx, call->function, call->pc);
    FilePlace shown = source_maps_resolve(ctx, (FilePlace){file, place.line, place.column}).place;
    StackFrame frame = {call->function, kind_of_name(file), shown.file, shown.line, shown.column};
    bool goes_on = walk->visit(&frame, walk->data);
    JS_FreeCString(ctx, file);
    return goes_on;
}

void stack_walk(JSContext *ctx, bool (*visit)(const StackFrame *frame, void *data), void *data) {
    JS_WalkFrames(ctx, false, visit_frame, &(Walk){visit, data});
}

bool frame_is_in_package(const StackFrame *frame) {
    return strstr(frame->file, "/node_modules/");
}
