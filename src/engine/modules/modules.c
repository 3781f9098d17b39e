#include "engine/modules/modules.h"

#include "engine/bind/builtins.h"
#include "engine/bind/values.h"

/* The ids of built-in modules, in the order in which they are asked. Either may be NULL. */
typedef struct Importers {
    const char *ids[2];
} Importers;

static const StateType importers_state = {sizeof(Importers)};

static JSValue on_import(JSContext *ctx, JSValueConst specifier, JSValueConst referrer,
                         JSValueConst attributes) {
    ctx = engine_of(ctx)->ctx; /* and not that of a `vm` context */
    if (JS_IsFunction(ctx, referrer))
        return JS_Call(ctx, referrer, JS_UNDEFINED, 2, (JSValueConst[]){specifier, attributes});
    const Importers *importers = engine_state(ctx, &importers_state);
    JSValueConst arguments[] = {specifier, referrer, attributes};
    for (size_t i = 0; i < countof(importers->ids); i++) {
        const char *id = importers->ids[i];
        if (!id) continue;
        JSValue promise = builtin_call(ctx, id, "importDynamically", countof(arguments), arguments);
        if (!JS_IsUndefined(promise)) return promise;
    }
    return throw_error(ctx, NULL, "import() needs a program to have been loaded");
}

static bool set_importer(JSContext *ctx, size_t index, const char *id) {
    Importers *importers = engine_state(ctx, &importers_state);
    if (!importers) return false;
    importers->ids[index] = id;
    JS_SetImportHook(JS_GetRuntime(ctx), on_import);
    return true;
}

bool modules_set_first_importer(JSContext *ctx, const char *id) {
    return set_importer(ctx, 0, id);
}

bool modules_set_importer(JSContext *ctx, const char *id) {
    return set_importer(ctx, 1, id);
}
