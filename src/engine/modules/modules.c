#include "engine/modules/modules.h"

#include "engine/bind/builtins.h"

static const StateType importer_state = {sizeof(const char *)};

static JSValue on_import(JSContext *ctx, JSValueConst specifier, JSValueConst referrer,
                         JSValueConst attributes) {
    ctx = engine_of(ctx)->ctx; /* and not that of a `vm` context */
    const char **importer = engine_state(ctx, &importer_state);
    JSValueConst arguments[] = {specifier, referrer, attributes};
    return builtin_call(ctx, *importer, "importDynamically", countof(arguments), arguments);
}

bool modules_set_importer(JSContext *ctx, const char *id) {
    const char **importer = engine_state(ctx, &importer_state);
    if (!importer) return false;
    *importer = id;
    JS_SetImportHook(JS_GetRuntime(ctx), on_import);
    return true;
}
