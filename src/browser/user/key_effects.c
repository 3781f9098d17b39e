#include "browser/user/key_effects.h"

#include "browser/dom/activation.h"
#include "browser/dom/controls.h"
#include "browser/dom/focus.h"
#include "browser/dom/forms/radios.h"
#include "browser/dom/value.h"
#include "browser/user/editing.h"
#include "browser/user/tab_order.h"
#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"

static bool is_arrow(int key) {
    return key >= KEY_LEFT && key <= KEY_DOWN;
}

static bool is_button(JSContext *ctx, const DomNode *element) {
    return element->tag == GUMBO_TAG_BUTTON || element_is_summary(element) ||
           input_type(ctx, element) >= INPUT_SUBMIT;
}

/* Undefined if it failed, which is reported. */
static JSValue ask_widget(JSContext *ctx, const char *function, DomNode *element, const Key *key) {
    JSValue arguments[] = {element->target.object, JS_NewString(ctx, key->name)};
    JSValue answer = JS_IsException(arguments[1])
                         ? JS_EXCEPTION
                         : builtin_call(ctx, "browser/user/widgets", function, 2, arguments);
    JS_FreeValue(ctx, arguments[1]);
    if (!JS_IsException(answer)) return answer;
    engine_report_exception(engine_of(ctx));
    return JS_UNDEFINED;
}

static void choose_option(JSContext *ctx, DomNode *select, const Key *key) {
    if (JS_ToBool(ctx, ask_widget(ctx, "chooseOption", select, key)))
        control_announce_change(ctx, select);
}

static void move_slider(JSContext *ctx, DomNode *slider, const Key *key) {
    JSValue value = ask_widget(ctx, "steppedValue", slider, key);
    if (JS_IsUndefined(value)) return;
    if (control_set_value(ctx, slider, value))
        control_announce_change(ctx, slider);
    else
        engine_report_exception(engine_of(ctx));
}

static void step_number(JSContext *ctx, DomNode *field, const Key *key) {
    JSValue value = ask_widget(ctx, "steppedValue", field, key);
    if (!JS_IsUndefined(value) && editing_announce(ctx, field, "insertText", value)) {
        editing_replace_all(ctx, field, value);
        focus_commit_edits(ctx, field);
    }
    JS_FreeValue(ctx, value);
}

/* After the last button of the group comes the first. */
static void choose_next_radio(JSContext *ctx, DomNode *radio, bool backwards) {
    DomNode *before[2] = {NULL}, *after[2] = {NULL}; /* the first and the last of each side */
    DomNode **side = before;
    for (DomNode *other = NULL; (other = radio_next_in_group(ctx, radio, other));) {
        if (other == radio) side = after;
        if (other == radio || !element_can_focus(ctx, other)) continue;
        if (!side[0]) side[0] = other;
        side[1] = other;
    }
    DomNode *near = backwards ? before[1] : after[0], *far = backwards ? after[1] : before[0];
    DomNode *next = node_retain(ctx, near ? near : far);
    if (!next) return;
    focus_move(ctx, next);
    element_click(ctx, next, true);
    node_release(ctx, next);
}

static void move_caret(JSContext *ctx, const Stroke *stroke) {
    int key = stroke->key.number;
    bool goes_far = stroke->modifiers & MODIFIER_CONTROL;
    Stride stride = STRIDE_LINE;
    if (key == KEY_LEFT || key == KEY_RIGHT) stride = goes_far ? STRIDE_WORD : STRIDE_CHARACTER;
    if (key == KEY_HOME || key == KEY_END) stride = goes_far ? STRIDE_ALL : STRIDE_LINE_END;
    editing_move_caret(ctx, stride, key == KEY_LEFT || key == KEY_UP || key == KEY_HOME,
                       stroke->modifiers & MODIFIER_SHIFT);
}

/* An arrow, Home, End, PageUp or PageDown. */
static void navigate(JSContext *ctx, DomNode *element, const Stroke *stroke) {
    const Key *key = &stroke->key;
    InputType type = input_type(ctx, element);
    if (type == INPUT_RANGE)
        move_slider(ctx, element, key);
    else if (key->number < KEY_END)
        return;
    else if (element->tag == GUMBO_TAG_SELECT)
        choose_option(ctx, element, key);
    else if (type == INPUT_RADIO && is_arrow(key->number))
        choose_next_radio(ctx, element, key->number <= KEY_UP);
    else if (type != INPUT_NUMBER || (key->number != KEY_UP && key->number != KEY_DOWN))
        move_caret(ctx, stroke);
    else if (editing_is_possible(ctx, element))
        step_number(ctx, element, key);
}

/* True if there was something to clear. */
static bool clear_search(JSContext *ctx, DomNode *field) {
    if (!editing_is_possible(ctx, field) || input_type(ctx, field) != INPUT_SEARCH) return false;
    JSValue text = control_text(ctx, field), nothing = JS_NewString(ctx, "");
    bool has_text = JS_IsString(text) && JS_ToBool(ctx, text);
    if (JS_IsException(text)) engine_report_exception(engine_of(ctx));
    if (has_text) {
        editing_replace_all(ctx, field, nothing);
        event_fire_plain(ctx, &field->target, "search", EVENT_BUBBLES);
    }
    JS_FreeValue(ctx, nothing);
    JS_FreeValue(ctx, text);
    return has_text;
}

static void close_modal_dialog(JSContext *ctx) {
    JSValue dialog = JS_DupValue(ctx, dom_of(ctx)->modal);
    if (JS_IsNull(dialog)) return;
    JSValue close = JS_GetPropertyStr(ctx, dialog, "requestClose");
    call_with_results(ctx, close, dialog, 0, NULL);
    JS_FreeValue(ctx, close);
    JS_FreeValue(ctx, dialog);
}

bool key_down_effect(JSContext *ctx, DomNode *element, const Stroke *stroke) {
    int key = stroke->key.number;
    bool has_control = stroke->modifiers & MODIFIER_CONTROL;
    if (stroke->modifiers & (MODIFIER_ALT | MODIFIER_META)) return true;
    if (key == KEY_TAB && !has_control)
        tab_order_move_focus(ctx, stroke->modifiers & MODIFIER_SHIFT);
    if (key == KEY_ESCAPE && !clear_search(ctx, element)) close_modal_dialog(ctx);
    if (!element || control_is_disabled(ctx, element)) return has_control;

    if (key == KEY_ENTER && element_is_link(ctx, element)) {
        element_click(ctx, element, true);
        return true;
    }
    if (key == KEY_BACKSPACE || key == KEY_DELETE)
        editing_delete(ctx, has_control ? STRIDE_WORD : STRIDE_CHARACTER, key == KEY_BACKSPACE);
    if (key >= KEY_PAGE_UP && key <= KEY_DOWN) navigate(ctx, element, stroke);
    if (key == 'A' && stroke->modifiers == MODIFIER_CONTROL) editing_select_all(ctx, element);
    return has_control;
}

static void press_enter(JSContext *ctx, DomNode *element, bool with_shift) {
    InputType type = input_type(ctx, element);
    if (is_button(ctx, element)) {
        element_click(ctx, element, true);
    } else if (editing_break_line(ctx, with_shift) && type != INPUT_NONE) {
        focus_commit_edits(ctx, element);
        form_submit_implicitly(ctx, element);
        if (type == INPUT_SEARCH) event_fire_plain(ctx, &element->target, "search", EVENT_BUBBLES);
    }
}

void key_press_effect(JSContext *ctx, DomNode *element, const Stroke *stroke) {
    const Key *key = &stroke->key;
    if (!element || control_is_disabled(ctx, element)) return;
    if (key->number == KEY_ENTER)
        press_enter(ctx, element, stroke->modifiers & MODIFIER_SHIFT);
    else if (element->tag == GUMBO_TAG_SELECT)
        choose_option(ctx, element, key);
    else
        editing_insert(ctx, key->name);
}

void space_effect(JSContext *ctx, DomNode *element) {
    InputType type = input_type(ctx, element);
    if (is_button(ctx, element) || type == INPUT_CHECKBOX ||
        (type == INPUT_RADIO && !(element->flags & NODE_CHECKED)))
        element_click(ctx, element, true);
}
