#include "engine/shapes.h"

#include "engine/bind/objects.h"

typedef struct Shape {
    const char *class_name;
    const char *properties[2];
    int flags;
} Shape;

static const Shape shapes[] = {
    {"Function", {"length"}, JS_PROP_CONFIGURABLE},
    {"Object", {"value"}, JS_PROP_C_W_E},
    {"Object", {"value", "done"}, JS_PROP_C_W_E},
};

static JSValue new_example(JSContext *ctx, const Shape *shape) {
    JSValue prototype = global_prototype(ctx, shape->class_name);
    if (JS_IsException(prototype)) return prototype;
    JSValue example = JS_NewObjectProto(ctx, prototype);
    JS_FreeValue(ctx, prototype);
    for (size_t i = 0; i < countof(shape->properties) && shape->properties[i]; i++) {
        if (!JS_IsException(example) &&
            JS_DefinePropertyValueStr(ctx, example, shape->properties[i], JS_NULL, shape->flags) <
                0)
            value_replace(ctx, &example, JS_EXCEPTION);
    }
    return example;
}

static bool init_examples(JSContext *ctx, void *state) {
    JSValue *examples = state;
    for (size_t i = 0; i < countof(shapes); i++) {
        examples[i] = new_example(ctx, &shapes[i]);
        if (JS_IsException(examples[i])) return false;
    }
    return true;
}

static void close_examples(JSContext *ctx, void *state) {
    JSValue *examples = state;
    for (size_t i = 0; i < countof(shapes); i++)
        JS_FreeValue(ctx, examples[i]);
}

bool shapes_keep(JSContext *ctx) {
    static const StateType type = {countof(shapes) * sizeof(JSValue), init_examples,
                                   close_examples};
    return engine_state(ctx, &type) != NULL;
}
