/* The system's constants, as fs.constants and os.constants show them. */
#include "engine/bind/objects.h"
#include "platform/constants.h"

static const struct {
    const char *name;
    const Constant *constants;
} groups[] = {
    {"fs", file_constants},        {"dlopen", dlopen_constants},     {"errno", errno_constants},
    {"signals", signal_constants}, {"priority", priority_constants},
};

static JSValue make_group(JSContext *ctx, const Constant *constants) {
    JSValue group = JS_NewObjectProto(ctx, JS_NULL);
    for (const Constant *each = constants; each->name && !JS_IsException(group); each++)
        if (JS_DefinePropertyValueStr(ctx, group, each->name, JS_NewInt32(ctx, each->value),
                                      JS_PROP_ENUMERABLE) < 0)
            value_replace(ctx, &group, JS_EXCEPTION);
    return group;
}

JSValue constants_binding(JSContext *ctx) {
    JSValue members = JS_NewObject(ctx);
    for (size_t i = 0; i < countof(groups) && !JS_IsException(members); i++)
        if (!object_set(ctx, members, groups[i].name, make_group(ctx, groups[i].constants)))
            value_replace(ctx, &members, JS_EXCEPTION);
    return members;
}
