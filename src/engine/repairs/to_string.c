/* Function.prototype.toString without the marked changes of ../rewrite.js. */
#include <string.h>

#include "engine/bind/objects.h"
#include "engine/repairs/repairs.h"

static bool skip_mark(const char **text, const char *mark) {
    bool found = strncmp(*text, mark, strlen(mark)) == 0;
    if (found) *text += strlen(mark);
    return found;
}

/* Insertions nest, and a function may end inside one. */
void rewrites_undo(Bytes *original, const char *text, const char *end) {
    for (int insertions = 0; text < end;) {
        if (skip_mark(&text, "\t/*\x01*/")) {
            insertions++;
        } else if (skip_mark(&text, "/*\x02*/")) {
            if (insertions > 0) insertions--;
        } else if (!skip_mark(&text, "\t/*\x03") && !skip_mark(&text, "\x04*/")) {
            if (insertions == 0) bytes_append(original, text, 1);
            text++;
        }
    }
}

static JSValue function_to_string(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                                  int magic, JSValue *engines_own) {
    Bytes text = {0};
    Bytes original = {0};
    JSValue result = JS_EXCEPTION;
    if (bytes_append_value(ctx, &text, JS_Call(ctx, *engines_own, self, 0, NULL))) {
        rewrites_undo(&original, text.data, text.data + text.size);
        result = string_from_bytes(ctx, &original);
    }
    bytes_free(&original);
    bytes_free(&text);
    return result;
}

static bool to_string_install(JSContext *ctx, void *state) {
    JSValue prototype = global_prototype(ctx, "Function");
    JSValue engines_own = JS_GetPropertyStr(ctx, prototype, "toString");
    JSValue repaired = function_with_data(ctx, function_to_string, "toString", 0, engines_own);
    bool installed = object_define_hidden(ctx, prototype, "toString", repaired);
    JS_FreeValue(ctx, engines_own);
    JS_FreeValue(ctx, prototype);
    return installed;
}

bool to_string_repair(JSContext *ctx) {
    static const StateType once = {sizeof(char), to_string_install, NULL};
    return engine_state(engine_of(ctx)->ctx, &once) != NULL;
}
