#include "browser/dom/ui_events.h"

#include <string.h>
#include <strings.h>

#include "web/dom_exception.h"
#include "web/messaging/message_event.h"

// clang-format off
#define MODIFIER_FIELDS \
    {"altKey", FIELD_BOOLEAN}, {"ctrlKey", FIELD_BOOLEAN}, {"metaKey", FIELD_BOOLEAN}, \
    {"shiftKey", FIELD_BOOLEAN}

static const EventField ui_fields[] = {
    {"detail", FIELD_INTEGER}, {"view", FIELD_TARGET}, {"which", FIELD_INTEGER}, {NULL}};
static const EventField focus_fields[] = {{"relatedTarget", FIELD_TARGET}, {NULL}};
static const EventField mouse_fields[] = {
    MODIFIER_FIELDS, {"button", FIELD_INTEGER}, {"buttons", FIELD_INTEGER},
    {"clientX", FIELD_NUMBER}, {"clientY", FIELD_NUMBER}, {"relatedTarget", FIELD_TARGET},
    {"screenX", FIELD_NUMBER}, {"screenY", FIELD_NUMBER}, {NULL}};
static const EventField pointer_fields[] = {
    {"isPrimary", FIELD_BOOLEAN}, {"pointerId", FIELD_INTEGER}, {"pointerType", FIELD_STRING},
    {NULL}};
static const EventField wheel_fields[] = {
    {"deltaMode", FIELD_INTEGER}, {"deltaX", FIELD_NUMBER}, {"deltaY", FIELD_NUMBER},
    {"deltaZ", FIELD_NUMBER}, {NULL}};
static const EventField keyboard_fields[] = {
    MODIFIER_FIELDS, {"charCode", FIELD_INTEGER}, {"code", FIELD_STRING}, {"key", FIELD_STRING},
    {"isComposing", FIELD_BOOLEAN}, {"keyCode", FIELD_INTEGER}, {"repeat", FIELD_BOOLEAN},
    {"location", FIELD_INTEGER}, {NULL}};
static const EventField composition_fields[] = {{"data", FIELD_STRING}, {NULL}};
static const EventField input_fields[] = {
    {"data", FIELD_ANY}, {"inputType", FIELD_STRING}, {"isComposing", FIELD_BOOLEAN}, {NULL}};
static const EventField submit_fields[] = {{"submitter", FIELD_TARGET}, {NULL}};
static const EventField form_data_fields[] = {{"formData", FIELD_REQUIRED}, {NULL}};
static const EventField toggle_fields[] = {
    {"newState", FIELD_STRING}, {"oldState", FIELD_STRING}, {NULL}};
static const EventField page_transition_fields[] = {{"persisted", FIELD_BOOLEAN}, {NULL}};
static const EventField pop_state_fields[] = {{"state", FIELD_ANY}, {NULL}};
static const EventField hash_change_fields[] = {
    {"newURL", FIELD_STRING}, {"oldURL", FIELD_STRING}, {NULL}};
static const EventField animation_fields[] = {
    {"animationName", FIELD_STRING}, {"elapsedTime", FIELD_NUMBER}, {"pseudoElement", FIELD_STRING},
    {NULL}};
static const EventField transition_fields[] = {
    {"elapsedTime", FIELD_NUMBER}, {"propertyName", FIELD_STRING}, {"pseudoElement", FIELD_STRING},
    {NULL}};
// clang-format on

enum {
    INIT_UI,
    INIT_MOUSE,
    INIT_KEYBOARD
};

static JSValue initialize(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                          int which) {
    static const char *const names[][13] = {
        [INIT_UI] = {"view", "detail"},
        [INIT_MOUSE] = {"view", "detail", "screenX", "screenY", "clientX", "clientY", "ctrlKey",
                        "altKey", "shiftKey", "metaKey", "button", "relatedTarget"},
        [INIT_KEYBOARD] = {"view", "key", "location", "ctrlKey", "altKey", "shiftKey", "metaKey"},
    };
    return event_reinitialize(ctx, self, argc, argv, names[which]);
}

static JSValue get_modifier_state(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    static const char *const modifiers[][2] = {
        {"Alt", "altKey"}, {"Control", "ctrlKey"}, {"Meta", "metaKey"}, {"Shift", "shiftKey"}};
    if (!event_unwrap(ctx, self)) return JS_EXCEPTION;
    const char *key = JS_ToCString(ctx, argv[0]);
    JSValue state = key ? JS_FALSE : JS_EXCEPTION;
    for (size_t i = 0; key && i < countof(modifiers); i++)
        if (strcmp(key, modifiers[i][0]) == 0)
            state = event_get(ctx, event_of(self), modifiers[i][1]);
    JS_FreeCString(ctx, key);
    return state;
}

/* Without layout, nothing is scrolled or offset. */
static JSValue get_coordinate(JSContext *ctx, JSValueConst self, int is_vertical) {
    Event *event = event_unwrap(ctx, self);
    return event ? event_get(ctx, event, is_vertical ? "clientY" : "clientX") : JS_EXCEPTION;
}

static const JSCFunctionListEntry ui_members[] = {
    METHOD_MAGIC("initUIEvent", 1, initialize, INIT_UI),
};
static const JSCFunctionListEntry mouse_members[] = {
    ATTRIBUTE_MAGIC("x", get_coordinate, NULL, false),
    ATTRIBUTE_MAGIC("y", get_coordinate, NULL, true),
    ATTRIBUTE_MAGIC("pageX", get_coordinate, NULL, false),
    ATTRIBUTE_MAGIC("pageY", get_coordinate, NULL, true),
    ATTRIBUTE_MAGIC("offsetX", get_coordinate, NULL, false),
    ATTRIBUTE_MAGIC("offsetY", get_coordinate, NULL, true),
    METHOD_MAGIC("initMouseEvent", 1, initialize, INIT_MOUSE),
    METHOD("getModifierState", 1, get_modifier_state),
};
static const JSCFunctionListEntry keyboard_members[] = {
    METHOD_MAGIC("initKeyboardEvent", 1, initialize, INIT_KEYBOARD),
    METHOD("getModifierState", 1, get_modifier_state),
};

static const EventClass ui_event_class = {
    {EVENT_INTERFACE("UIEvent", &event_class), .members = MEMBERS(ui_members)}, ui_fields};
const EventClass mouse_event_class = {
    {EVENT_INTERFACE("MouseEvent", &ui_event_class), .members = MEMBERS(mouse_members)},
    mouse_fields};
const EventClass keyboard_event_class = {
    {EVENT_INTERFACE("KeyboardEvent", &ui_event_class), .members = MEMBERS(keyboard_members)},
    keyboard_fields};
const EventClass focus_event_class = EVENT_CLASS("FocusEvent", &ui_event_class, focus_fields);
const EventClass pointer_event_class =
    EVENT_CLASS("PointerEvent", &mouse_event_class, pointer_fields);
const EventClass submit_event_class = EVENT_CLASS("SubmitEvent", &event_class, submit_fields);
const EventClass form_data_event_class =
    EVENT_CLASS("FormDataEvent", &event_class, form_data_fields);
const EventClass toggle_event_class = EVENT_CLASS("ToggleEvent", &event_class, toggle_fields);
const EventClass page_transition_event_class =
    EVENT_CLASS("PageTransitionEvent", &event_class, page_transition_fields);
static const EventClass wheel_event_class =
    EVENT_CLASS("WheelEvent", &mouse_event_class, wheel_fields);
static const EventClass composition_event_class =
    EVENT_CLASS("CompositionEvent", &ui_event_class, composition_fields);
const EventClass input_event_class = EVENT_CLASS("InputEvent", &ui_event_class, input_fields);
const EventClass text_event_class = EVENT_CLASS("TextEvent", &ui_event_class, composition_fields);
const EventClass pop_state_event_class =
    EVENT_CLASS("PopStateEvent", &event_class, pop_state_fields);
const EventClass hash_change_event_class =
    EVENT_CLASS("HashChangeEvent", &event_class, hash_change_fields);

/* These never happen here; scripts can only make them. */
static const EventClass animation_event_class =
    EVENT_CLASS("AnimationEvent", &event_class, animation_fields);
static const EventClass transition_event_class =
    EVENT_CLASS("TransitionEvent", &event_class, transition_fields);
static const EventClass drag_event_class = EVENT_CLASS("DragEvent", &mouse_event_class, NULL);
static const EventClass unload_event_class = EVENT_CLASS("BeforeUnloadEvent", &event_class, NULL);
static const EventClass storage_event_class = EVENT_CLASS("StorageEvent", &event_class, NULL);
static const EventClass motion_event_class = EVENT_CLASS("DeviceMotionEvent", &event_class, NULL);
static const EventClass orientation_event_class =
    EVENT_CLASS("DeviceOrientationEvent", &event_class, NULL);

// clang-format off
const Interface *const ui_event_interfaces[] = {
    &animation_event_class.interface, &composition_event_class.interface,
    &drag_event_class.interface, &focus_event_class.interface, &hash_change_event_class.interface,
    &input_event_class.interface, &keyboard_event_class.interface, &motion_event_class.interface,
    &mouse_event_class.interface, &orientation_event_class.interface,
    &page_transition_event_class.interface, &pointer_event_class.interface,
    &pop_state_event_class.interface, &storage_event_class.interface, &submit_event_class.interface,
    &text_event_class.interface, &toggle_event_class.interface, &transition_event_class.interface,
    &ui_event_class.interface, &unload_event_class.interface, &wheel_event_class.interface,
    &form_data_event_class.interface, NULL};
// clang-format on

static const struct {
    const char *name;
    const EventClass *class;
} creatable[] = {
    {"BeforeUnloadEvent", &unload_event_class},
    {"CompositionEvent", &composition_event_class},
    {"CustomEvent", &custom_event_class},
    {"DeviceMotionEvent", &motion_event_class},
    {"DeviceOrientationEvent", &orientation_event_class},
    {"DragEvent", &drag_event_class},
    {"Event", &event_class},
    {"Events", &event_class},
    {"FocusEvent", &focus_event_class},
    {"HashChangeEvent", &hash_change_event_class},
    {"HTMLEvents", &event_class},
    {"KeyboardEvent", &keyboard_event_class},
    {"MessageEvent", &message_event_class},
    {"MouseEvent", &mouse_event_class},
    {"MouseEvents", &mouse_event_class},
    {"StorageEvent", &storage_event_class},
    {"SVGEvents", &event_class},
    {"TextEvent", &text_event_class},
    {"UIEvent", &ui_event_class},
    {"UIEvents", &ui_event_class},
};

JSValue ui_event_create(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    if (!require_arguments(ctx, "createEvent", argc, 1)) return JS_EXCEPTION;
    const char *name = JS_ToCString(ctx, argv[0]);
    if (!name) return JS_EXCEPTION;
    size_t i = 0;
    while (i < countof(creatable) && strcasecmp(name, creatable[i].name) != 0)
        i++;
    Event *event = i < countof(creatable) ? event_new(ctx, creatable[i].class, "", 0) : NULL;
    if (i == countof(creatable))
        throw_dom_exception(ctx, "NotSupportedError", "The event type '%s' is not supported.",
                            name);
    JS_FreeCString(ctx, name);
    if (!event) return JS_EXCEPTION;
    event->flags = EVENT_UNINITIALIZED;
    return event->object;
}
