#include "browser/user/keyboard.h"

#include <string.h>

#include "browser/dom/focus.h"
#include "browser/dom/ui_events.h"

/* Each event goes to what has the focus by then. */
static bool fire_key(JSContext *ctx, const char *type, const Stroke *stroke) {
    static const char *const modifier_fields[] = {"shiftKey", "ctrlKey", "altKey", "metaKey"};
    Dom *dom = dom_of(ctx);
    DomNode *target = node_of(dom->focused);
    if (!target) target = document_section(dom->document, GUMBO_TAG_BODY);
    if (!target) target = dom->document;

    const Key *key = &stroke->key;
    bool is_press = strcmp(type, "keypress") == 0;
    int number = is_press ? key->character : key->number;
    Event *event = event_new(ctx, &keyboard_event_class, type,
                             EVENT_BUBBLES | EVENT_CANCELABLE | EVENT_COMPOSED);
    event_set(ctx, event, "view", JS_GetGlobalObject(ctx));
    event_set(ctx, event, "key", JS_NewString(ctx, key->name));
    event_set(ctx, event, "code", JS_NewString(ctx, key->code));
    event_set(ctx, event, "keyCode", JS_NewInt32(ctx, number));
    event_set(ctx, event, "which", JS_NewInt32(ctx, number));
    event_set(ctx, event, "charCode", JS_NewInt32(ctx, is_press ? number : 0));
    event_set(ctx, event, "location", JS_NewInt32(ctx, key->modifier != 0)); /* the left one */
    for (size_t i = 0; i < countof(modifier_fields); i++)
        event_set(ctx, event, modifier_fields[i], JS_NewBool(ctx, stroke->modifiers & 1U << i));
    return event_fire(ctx, &target->target, event);
}

void keyboard_strike(JSContext *ctx, const Stroke *stroke) {
    if (stroke->kind == STROKE_UP) fire_key(ctx, "keyup", stroke);
    if (stroke->kind == STROKE_DOWN && fire_key(ctx, "keydown", stroke) && stroke->key.character &&
        !(stroke->modifiers & ~MODIFIER_SHIFT))
        fire_key(ctx, "keypress", stroke);
}

bool keyboard_can_type(JSContext *ctx) {
    return node_of(dom_of(ctx)->focused) != NULL;
}
