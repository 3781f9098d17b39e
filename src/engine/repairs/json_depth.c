/* JSON.stringify searches its whole path for a cycle at each level, so on gyre's large stack a deep
 * value would take a minute to overflow. It gets a stack on which that takes a moment. */
#include "engine/bind/objects.h"
#include "engine/repairs/repairs.h"

enum {
    STRINGIFY_STACK_SIZE = 2 * 1024 * 1024 /* about 10,000 levels */
};

static JSValue stringify(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Engine *engine = engine_of(ctx);
    size_t enough = engine_stack_used(engine) + STRINGIFY_STACK_SIZE;
    size_t whole = engine->stack_size;
    engine_resize_stack(engine, enough < whole ? enough : whole);
    JSValue text = JS_JSONStringify(ctx, argv[0], argv[1], argv[2]);
    engine_resize_stack(engine, whole);
    return text;
}

bool json_depth_repair(JSContext *ctx, JSValueConst global) {
    JSValue json = JS_GetPropertyStr(ctx, global, "JSON");
    bool repaired = !JS_IsException(json) &&
                    object_define_hidden(ctx, json, "stringify",
                                         JS_NewCFunction(ctx, stringify, "stringify", 3));
    JS_FreeValue(ctx, json);
    return repaired;
}
