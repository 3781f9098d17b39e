#include "engine/modules/modules.h"

#include "engine/bind/builtins.h"
#include "engine/bind/values.h"

/* The ids of built-in modules, in the order in which they are asked. Either may be NULL. */
typedef struct Importers {
    const char *ids[2];
} Importers;

static const StateType importers_state = {sizeof(Importers)};

static JSValue ask_importers(JSContext *ctx, JSValueConst specifier, JSValueConst referrer,
                             JSValueConst attributes) {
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

/* The importers run in the main context, but a `vm` context is given a promise of its own. */
static JSValue on_import(JSContext *ctx, JSValueConst specifier, JSValueConst referrer,
                         JSValueConst attributes) {
    JSValue answer = ask_importers(engine_of(ctx)->ctx, specifier, referrer, attributes);
    if (ctx == engine_of(ctx)->ctx || JS_IsException(answer)) return answer;
    JSValue settlers[2];
    JSValue promise = JS_NewPromiseCapability(ctx, settlers);
    if (!JS_IsException(promise)) {
        if (JS_IsException(JS_Call(ctx, settlers[0], JS_UNDEFINED, 1, &answer)))
            value_replace(ctx, &promise, JS_EXCEPTION);
        JS_FreeValue(ctx, settlers[0]);
        JS_FreeValue(ctx, settlers[1]);
    }
    JS_FreeValue(ctx, answer);
    return promise;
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
