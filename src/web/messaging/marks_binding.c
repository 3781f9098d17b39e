#include "engine/bind/classes.h"
#include "engine/bind/values.h"
#include "web/events/event.h"
#include "web/messaging/marks.h"

typedef struct Marks {
    JSValue sets[MARK_COUNT]; /* WeakSets, made on first use */
    JSAtom to_string_tag;
} Marks;

static bool marks_init(JSContext *ctx, void *state) {
    Marks *marks = state;
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        marks->sets[mark] = JS_UNDEFINED;
    JSValue constructor = class_member(ctx, JS_CLASS_SYMBOL, "constructor");
    JSValue symbol = JS_GetPropertyStr(ctx, constructor, "toStringTag");
    if (JS_IsSymbol(symbol)) marks->to_string_tag = JS_ValueToAtom(ctx, symbol);
    JS_FreeValue(ctx, symbol);
    JS_FreeValue(ctx, constructor);
    return !JS_IsException(symbol);
}

static void marks_close(JSContext *ctx, void *state) {
    Marks *marks = state;
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        value_replace(ctx, &marks->sets[mark], JS_UNDEFINED);
    JS_FreeAtom(ctx, marks->to_string_tag);
}

static Marks *marks_of(JSContext *ctx) {
    static const StateType type = {sizeof(Marks), marks_init, marks_close};
    return engine_state(ctx, &type);
}

/* These two give false when out of memory. The clone that is asking then fails for the same
 * reason. */

bool mark_is_set(JSContext *ctx, JSValueConst value, Mark mark) {
    Marks *marks = marks_of(ctx);
    if (marks && JS_IsUndefined(marks->sets[mark])) return false;
    JSValue found = marks ? class_invoke(ctx, marks->sets[mark], "has", 1, &value) : JS_EXCEPTION;
    if (JS_IsException(found)) discard_exception(ctx);
    JS_FreeValue(ctx, found);
    return JS_IsBool(found) && JS_VALUE_GET_BOOL(found);
}

bool may_be_platform_object(JSContext *ctx, JSValueConst object) {
    JSClassID class = JS_GetClassID(object);
    if (class != JS_CLASS_OBJECT && class != JS_CLASS_ERROR)
        return class == JS_CLASS_PROXY || target_of(ctx, object) || event_of(object);
    if (mark_is_set(ctx, object, MARK_CARRIED)) return true;
    Marks *marks = marks_of(ctx);
    int tagged = marks ? JS_HasProperty(ctx, object, marks->to_string_tag) : -1;
    if (tagged < 0) discard_exception(ctx);
    return tagged > 0;
}

static JSValue set_mark(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int mark) {
    if (!JS_IsObject(argv[0])) return JS_UNDEFINED;
    Marks *marks = marks_of(ctx);
    if (!marks) return JS_EXCEPTION;
    if (JS_IsUndefined(marks->sets[mark])) {
        JSValue set = class_call(ctx, JS_CLASS_WEAKSET, true, 0, NULL);
        if (JS_IsException(set)) return set;
        marks->sets[mark] = set;
    }
    JSValue result = class_invoke(ctx, marks->sets[mark], "add", 1, argv);
    JS_FreeValue(ctx, result);
    return JS_IsException(result) ? result : JS_UNDEFINED;
}

static JSValue get_mark(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int mark) {
    return JS_NewBool(ctx, mark_is_set(ctx, argv[0], mark));
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_MAGIC_DEF("markAsUntransferable", 1, set_mark, MARK_UNTRANSFERABLE),
    JS_CFUNC_MAGIC_DEF("markAsUncloneable", 1, set_mark, MARK_UNCLONEABLE),
    JS_CFUNC_MAGIC_DEF("markAsCarried", 1, set_mark, MARK_CARRIED),
    JS_CFUNC_MAGIC_DEF("isMarkedAsUntransferable", 1, get_mark, MARK_UNTRANSFERABLE),
};

JSValue marks_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
