#include "browser/dom/reactions.h"

#include "engine/bind/builtins.h"

#define CUSTOM_ELEMENTS "browser/dom/custom_elements"

static bool may_react(JSContext *ctx, const DomNode *node) {
    return node->flags & NODE_MAY_BE_CUSTOM && dom_of(ctx)->has_custom_elements;
}

static void react(JSContext *ctx, const char *name, int argc, JSValueConst *argv) {
    JSValue function = builtin_get(ctx, CUSTOM_ELEMENTS, name);
    if (JS_IsException(function))
        engine_report_exception(engine_of(ctx));
    else
        engine_call(engine_of(ctx), function, JS_UNDEFINED, argc, argv);
    JS_FreeValue(ctx, function);
}

bool reactions_note_move(JSContext *ctx, DomNode *node) {
    if (!may_react(ctx, node)) return true;
    Dom *dom = dom_of(ctx);
    JSValue move = JS_NewArray(ctx);
    array_put(ctx, &move, 0, node_value(ctx, node));
    array_put(ctx, &move, 1, JS_NewBool(ctx, node->flags & NODE_IN_PAGE));
    if (dom->move_count == 0) dom->moves = JS_NewArray(ctx);
    array_put(ctx, &dom->moves, dom->move_count++, move);
    if (JS_IsException(dom->moves)) dom->move_count = 0;
    return dom->move_count > 0;
}

/* What a callback moves in turn gets a list of its own. */
void reactions_run(JSContext *ctx) {
    Dom *dom = dom_of(ctx);
    if (dom->move_count == 0) return;
    JSValue moves = dom->moves;
    dom->moves = JS_UNDEFINED;
    dom->move_count = 0;
    react(ctx, "moved", 1, &moves);
    JS_FreeValue(ctx, moves);
}

void reactions_created(JSContext *ctx, DomNode *element) {
    if (may_react(ctx, element)) react(ctx, "upgrade", 1, &element->target.object);
}

void reactions_attribute(JSContext *ctx, DomNode *element, JSAtom name, JSValueConst old_value) {
    if (!may_react(ctx, element)) return;
    JSValue arguments[] = {element->target.object, JS_AtomToString(ctx, name), old_value};
    if (JS_IsException(arguments[1]))
        engine_report_exception(engine_of(ctx));
    else
        react(ctx, "attributeChanged", countof(arguments), arguments);
    JS_FreeValue(ctx, arguments[1]);
}

JSValue reactions_construct(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                            int argc, JSValueConst *argv) {
    return builtin_call(ctx, CUSTOM_ELEMENTS, "construct", 1, &prototype);
}
