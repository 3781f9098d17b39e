/* As in Node, a read looks in the sandbox first and then among the context's own globals, and a
 * write goes to both. */
#include "node/vm/sandbox.h"

#include "engine/bind/values.h"

typedef struct Global {
    JSValue sandbox;
    JSValue own; /* the language's globals, and those that scripts have made; it inherits nothing */
} Global;

static SharedClassId global_class;

static Global *global_of(JSValueConst object) {
    return JS_GetOpaque(object, global_class);
}

/* Leaves `flags` alone if there is no such property. False with an exception pending. */
static bool read_flags(JSContext *ctx, JSValueConst object, JSAtom key, int *flags) {
    JSPropertyDescriptor descriptor;
    int found = JS_GetOwnProperty(ctx, &descriptor, object, key);
    if (found <= 0) return found == 0;
    *flags = descriptor.flags;
    JS_FreeValue(ctx, descriptor.value);
    JS_FreeValue(ctx, descriptor.getter);
    JS_FreeValue(ctx, descriptor.setter);
    return true;
}

static bool is_read_only(int flags) {
    return !(flags & (JS_PROP_WRITABLE | JS_PROP_GETSET));
}

static int global_get_own(JSContext *ctx, JSPropertyDescriptor *descriptor, JSValueConst object,
                          JSAtom key) {
    const Global *global = global_of(object);
    int found = JS_GetOwnProperty(ctx, descriptor, global->sandbox, key);
    return found ? found : JS_GetOwnProperty(ctx, descriptor, global->own, key);
}

/* As in Node, what the sandbox inherits can be read, but is not `in` the global object. */
static int global_has(JSContext *ctx, JSValueConst object, JSAtom key) {
    int found = global_get_own(ctx, NULL, object, key);
    if (found) return found;
    JSValue prototype = JS_GetPrototype(ctx, object);
    found = JS_HasProperty(ctx, prototype, key);
    JS_FreeValue(ctx, prototype);
    return found;
}

/* The context's own global, or the property that the global object inherits. */
static JSValue get_beyond_sandbox(JSContext *ctx, JSValueConst object, JSAtom key,
                                  JSValueConst receiver) {
    const Global *global = global_of(object);
    int found = JS_HasProperty(ctx, global->own, key);
    if (found) return found < 0 ? JS_EXCEPTION : JS_GetPropertyFor(ctx, global->own, key, receiver);
    JSValue prototype = JS_GetPrototype(ctx, object);
    JSValue value =
        JS_IsObject(prototype) ? JS_GetPropertyFor(ctx, prototype, key, receiver) : JS_UNDEFINED;
    JS_FreeValue(ctx, prototype);
    return value;
}

static JSValue global_get(JSContext *ctx, JSValueConst object, JSAtom key, JSValueConst receiver) {
    const Global *global = global_of(object);
    JSValue value = JS_GetProperty(ctx, global->sandbox, key);
    int found = JS_IsUndefined(value) ? JS_HasProperty(ctx, global->sandbox, key) : true;
    if (found <= 0) value = found ? JS_EXCEPTION : get_beyond_sandbox(ctx, object, key, receiver);
    /* So that `sandbox.window = sandbox` gives `window === this`. */
    if (JS_IsObject(value) && JS_IsSameValue(ctx, value, global->sandbox))
        value_replace(ctx, &value, JS_DupValue(ctx, object));
    return value;
}

/* A symbol stays inside the context, unless the sandbox has it already. */
static int reaches_sandbox(JSContext *ctx, const Global *global, JSAtom key) {
    JSValue name = JS_AtomToValue(ctx, key);
    bool is_symbol = JS_IsSymbol(name);
    JS_FreeValue(ctx, name);
    return is_symbol ? JS_HasProperty(ctx, global->sandbox, key) : true;
}

static int global_set(JSContext *ctx, JSValueConst object, JSAtom key, JSValueConst value,
                      JSValueConst receiver, int flags) {
    const Global *global = global_of(object);
    JSValueConst sandbox = global->sandbox, own = global->own;
    if (!JS_IsSameValue(ctx, receiver, object))
        return JS_SetPropertyFor(ctx, sandbox, key, JS_DupValue(ctx, value), receiver, flags);

    int inside = JS_PROP_WRITABLE, outside = JS_PROP_WRITABLE;
    if (!read_flags(ctx, own, key, &inside) || !read_flags(ctx, sandbox, key, &outside)) return -1;
    bool is_fixed = is_read_only(outside) && !(outside & JS_PROP_CONFIGURABLE);
    if (is_fixed && !is_read_only(inside) && !(flags & JS_PROP_BARE_NAME))
        return JS_DefineProperty(ctx, sandbox, key, value, JS_UNDEFINED, JS_UNDEFINED,
                                 flags | JS_PROP_HAS_VALUE | JS_PROP_HAS_WRITABLE |
                                     JS_PROP_WRITABLE); /* which fails in Node's words */
    if (is_read_only(outside))
        return JS_SetPropertyFor(ctx, sandbox, key, JS_DupValue(ctx, value), own, flags);
    if (outside & JS_PROP_GETSET)
        return JS_SetPropertyFor(ctx, sandbox, key, JS_DupValue(ctx, value), sandbox, 0);
    int is_shared = is_read_only(inside) ? false : reaches_sandbox(ctx, global, key);
    if (is_shared < 0 || (is_shared && JS_SetPropertyFor(ctx, sandbox, key, JS_DupValue(ctx, value),
                                                         sandbox, 0) < 0))
        return -1;
    return JS_SetPropertyFor(ctx, own, key, JS_DupValue(ctx, value), own, flags);
}

static int global_define(JSContext *ctx, JSValueConst object, JSAtom key, JSValueConst value,
                         JSValueConst getter, JSValueConst setter, int flags) {
    const Global *global = global_of(object);
    int inside = JS_PROP_CONFIGURABLE;
    if (!read_flags(ctx, global->own, key, &inside)) return -1;
    if (is_read_only(inside) && !(inside & JS_PROP_CONFIGURABLE))
        return JS_DefineProperty(ctx, global->own, key, value, getter, setter, flags);
    int result = JS_DefineProperty(ctx, global->sandbox, key, value, getter, setter, flags);
    flags &= ~(JS_PROP_THROW | JS_PROP_THROW_STRICT);
    if (result > 0 && JS_DefineProperty(ctx, global->own, key, value, getter, setter, flags) < 0)
        return -1;
    return result;
}

static int global_delete(JSContext *ctx, JSValueConst object, JSAtom key) {
    const Global *global = global_of(object);
    int deleted = JS_DeleteProperty(ctx, global->sandbox, key, 0);
    return deleted > 0 ? JS_DeleteProperty(ctx, global->own, key, 0) : deleted;
}

/* Gives `seen` each key of `from`. */
static bool note_keys(JSContext *ctx, JSValueConst seen, JSValueConst from) {
    JSPropertyEnum *keys;
    uint32_t count, noted = 0;
    if (JS_GetOwnPropertyNames(ctx, &keys, &count, from, JS_GPN_STRING_MASK | JS_GPN_SYMBOL_MASK))
        return false;
    while (noted < count && JS_SetProperty(ctx, seen, keys[noted].atom, JS_TRUE) >= 0)
        noted++;
    JS_FreePropertyEnum(ctx, keys, count);
    return noted == count;
}

static int global_keys(JSContext *ctx, JSPropertyEnum **keys, uint32_t *count,
                       JSValueConst object) {
    const Global *global = global_of(object);
    JSValue seen = JS_NewObjectProto(ctx, JS_NULL);
    bool listed =
        !JS_IsException(seen) && note_keys(ctx, seen, global->own) &&
        note_keys(ctx, seen, global->sandbox) &&
        !JS_GetOwnPropertyNames(ctx, keys, count, seen, JS_GPN_STRING_MASK | JS_GPN_SYMBOL_MASK);
    JS_FreeValue(ctx, seen);
    return listed ? 0 : -1;
}

static void global_finalize(JSRuntime *rt, JSValueConst object) {
    Global *global = global_of(object);
    if (!global) return;
    JS_FreeValueRT(rt, global->sandbox);
    JS_FreeValueRT(rt, global->own);
    js_free_rt(rt, global);
}

static void global_mark(JSRuntime *rt, JSValueConst object, JS_MarkFunc *mark) {
    const Global *global = global_of(object);
    if (!global) return;
    JS_MarkValue(rt, global->sandbox, mark);
    JS_MarkValue(rt, global->own, mark);
}

bool sandbox_attach(JSContext *ctx, JSValueConst sandbox) {
    static JSClassExoticMethods exotic = {global_get_own, global_keys, global_delete, global_define,
                                          global_has,     global_get,  global_set};
    static const JSClassDef definition = {"Object", global_finalize, global_mark, NULL, &exotic};
    if (!class_define(ctx, &global_class, &definition, NULL, 0)) return false;
    JSValue object = JS_NewObjectClass(ctx, global_class);
    Global *global = JS_IsException(object) ? NULL : js_malloc(ctx, sizeof *global);
    if (global) {
        *global = (Global){JS_DupValue(ctx, sandbox), JS_GetGlobalObject(ctx)};
        JS_SetOpaque(object, global);
        JS_ReplaceGlobalObject(ctx, object);
    }
    bool attached = global && JS_SetPrototype(ctx, global->own, JS_NULL) >= 0 &&
                    object_define_hidden(ctx, global->own, "globalThis", JS_DupValue(ctx, object));
    JS_FreeValue(ctx, object);
    return attached;
}
