#include "engine/bind/keys.h"

const JSAtom *keys_of(JSContext *ctx, const KeyList *list) {
    JSAtom *atoms = engine_state(ctx, &list->state);
    if (!atoms || atoms[list->count - 1] != JS_ATOM_NULL) return atoms;
    for (size_t i = 0; i < list->count; i++) {
        if (atoms[i] == JS_ATOM_NULL) atoms[i] = JS_NewAtom(ctx, list->names[i]);
        if (atoms[i] == JS_ATOM_NULL) return NULL;
    }
    return atoms;
}

void keys_close(JSContext *ctx, void *atoms) {
    for (JSAtom *atom = atoms; *atom != JS_ATOM_NULL; atom++)
        JS_FreeAtom(ctx, *atom);
}

bool keys_assign(JSContext *ctx, JSValueConst object, const Assignment *fields, size_t count) {
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        ok = ok && !JS_IsException(fields[i].value);
        if (ok)
            ok = JS_SetProperty(ctx, object, fields[i].key, fields[i].value) >= 0;
        else
            JS_FreeValue(ctx, fields[i].value);
    }
    return ok;
}
