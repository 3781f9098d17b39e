/* Where V8 throws a RangeError (too deep, too long), QuickJS throws an InternalError. Such errors
 * are made to inherit everything from RangeError, and their own class is hidden. */
#include "engine/bind/objects.h"
#include "engine/repairs/repairs.h"

static bool property_delete(JSContext *ctx, JSValueConst object, const char *name) {
    JSAtom atom = JS_NewAtom(ctx, name);
    bool deleted = atom != JS_ATOM_NULL && JS_DeleteProperty(ctx, object, atom, 0) >= 0;
    JS_FreeAtom(ctx, atom);
    return deleted;
}

bool stack_overflow_repair(JSContext *ctx, JSValueConst global) {
    JSValue internal = global_prototype(ctx, "InternalError");
    JSValue range = global_prototype(ctx, "RangeError");
    bool repaired = JS_SetPrototype(ctx, internal, range) >= 0 &&
                    property_delete(ctx, internal, "name") &&
                    property_delete(ctx, internal, "constructor") &&
                    property_delete(ctx, global, "InternalError");
    JS_FreeValue(ctx, range);
    JS_FreeValue(ctx, internal);
    return repaired;
}
