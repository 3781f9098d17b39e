#include "browser/user/keyboard.h"

#include <string.h>

#include "browser/dom/controls.h"
#include "browser/dom/ui_events.h"
#include "browser/user/editing.h"
#include "browser/user/key_effects.h"
#include "engine/bind/values.h"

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

/* For the caller to release. */
static DomNode *hold_focused(JSContext *ctx) {
    return node_retain(ctx, node_of(dom_of(ctx)->focused));
}

/* Gives the element on which it went down, unless that was cancelled, for the caller to release. */
static DomNode *push_key(JSContext *ctx, const Stroke *stroke) {
    if (!fire_key(ctx, "keydown", stroke)) return NULL;
    DomNode *element = hold_focused(ctx);
    if (!key_down_effect(ctx, element, stroke) && stroke->key.character &&
        fire_key(ctx, "keypress", stroke)) {
        DomNode *typed_in = hold_focused(ctx);
        key_press_effect(ctx, typed_in, stroke);
        node_release(ctx, typed_in);
    }
    return element;
}

static void release_pushed(JSContext *ctx, void *state) {
    node_release(ctx, *(DomNode **)state);
    *(DomNode **)state = NULL;
}

/* A field for a date or a time has parts, whose order depends on the locale. */
static bool refuses_typing(JSContext *ctx, const Stroke *stroke) {
    const DomNode *focused = node_of(dom_of(ctx)->focused);
    InputType type = focused ? input_type(ctx, focused) : INPUT_NONE;
    if (type < INPUT_DATE || type > INPUT_DATE_TIME || stroke->key.character <= ' ') return false;
    throw_error(ctx, NULL, "gyre cannot type into an <input type=%s>", input_type_name(type));
    return true;
}

bool keyboard_strike(JSContext *ctx, const Stroke *stroke) {
    static const StateType type = {sizeof(DomNode *), NULL, release_pushed};
    DomNode **pushed = engine_state(ctx, &type);
    if (!pushed || (stroke->kind == STROKE_DOWN && refuses_typing(ctx, stroke))) return false;
    if (stroke->kind == STROKE_INSERT) {
        editing_insert(ctx, stroke->key.name);
    } else if (stroke->kind == STROKE_DOWN) {
        release_pushed(ctx, pushed);
        *pushed = push_key(ctx, stroke);
    } else {
        if (fire_key(ctx, "keyup", stroke) && stroke->key.number == KEY_SPACE && *pushed &&
            *pushed == node_of(dom_of(ctx)->focused))
            space_effect(ctx, *pushed);
        release_pushed(ctx, pushed);
    }
    return true;
}

bool keyboard_can_type(JSContext *ctx) {
    return editing_is_possible(ctx, node_of(dom_of(ctx)->focused));
}
