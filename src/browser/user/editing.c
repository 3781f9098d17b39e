#include "browser/user/editing.h"

#include <string.h>

#include "browser/dom/attributes.h"
#include "browser/dom/controls.h"
#include "browser/dom/focus.h"
#include "browser/dom/reflect.h"
#include "browser/dom/ui_events.h"
#include "browser/dom/value.h"
#include "engine/bind/builtins.h"
#include "engine/bind/values.h"

static DomNode *focused_element(JSContext *ctx) {
    return node_of(dom_of(ctx)->focused);
}

/* A field that is read-only still hears of what is typed. */
static bool hears_typing(JSContext *ctx, DomNode *element) {
    if (!element) return false;
    return control_takes_text(ctx, element) ? !control_is_disabled(ctx, element)
                                            : element_is_editing_host(ctx, element);
}

bool editing_is_possible(JSContext *ctx, DomNode *element) {
    return hears_typing(ctx, element) &&
           !(element_is_control(element) && attribute_has(ctx, element, "readonly"));
}

/* A field's text and selection */

typedef struct Field {
    ControlState *state;
    Text text;
    size_t start, end;
} Field;

/* False if it is no field, or on a failure, which is reported. Else call field_close(). */
static bool field_open(JSContext *ctx, DomNode *element, Field *field) {
    if (!element || !control_takes_text(ctx, element)) return false;
    ControlState *state = control_state(ctx, element);
    JSValue string = state ? control_text(ctx, element) : JS_EXCEPTION;
    Text text = {0};
    if (!JS_IsException(string)) text.units = JS_ToCStringLenUTF16(ctx, &text.size, string);
    JS_FreeValue(ctx, string);
    if (!state || !text.units) {
        engine_report_exception(engine_of(ctx));
        return false;
    }
    size_t end = state->selection_end < text.size ? state->selection_end : text.size;
    *field = (Field){state, text, state->selection_start < end ? state->selection_start : end, end};
    return true;
}

static void field_close(JSContext *ctx, const Field *field) {
    JS_FreeCStringUTF16(ctx, field->text.units);
}

static void field_select(const Field *field, size_t one_end, size_t other_end) {
    field->state->selection_start = (uint32_t)(one_end < other_end ? one_end : other_end);
    field->state->selection_end = (uint32_t)(one_end < other_end ? other_end : one_end);
}

/* An editable element has all of its content selected, or none. */
static void select_content(JSContext *ctx, DomNode *element, bool is_selected) {
    if (!element || !element_is_editing_host(ctx, element)) return;
    JSValueConst arguments[] = {element->target.object, JS_NewBool(ctx, is_selected)};
    if (JS_IsException(builtin_call(ctx, "browser/user/editable", "setSelected", countof(arguments),
                                    arguments)))
        engine_report_exception(engine_of(ctx));
}

static void select_to_end(JSContext *ctx, DomNode *element, bool from_start) {
    select_content(ctx, element, from_start);
    Field field;
    if (!field_open(ctx, element, &field)) return;
    field_select(&field, from_start ? 0 : field.text.size, field.text.size);
    field_close(ctx, &field);
}

void editing_select_all(JSContext *ctx, DomNode *field) {
    select_to_end(ctx, field, true);
}

void editing_put_caret_at_end(JSContext *ctx, DomNode *field) {
    select_to_end(ctx, field, false);
}

/* The anchor is the end of a selection that stays while Shift moves the other. */
void editing_move_caret(JSContext *ctx, Stride stride, bool backwards, bool selects) {
    static const StateType anchor_type = {sizeof(size_t)};
    size_t *anchor = engine_state(ctx, &anchor_type);
    Field field;
    if (!selects) select_content(ctx, focused_element(ctx), false);
    if (!anchor) engine_report_exception(engine_of(ctx));
    if (!anchor || !field_open(ctx, focused_element(ctx), &field)) return;
    if (*anchor != field.end) *anchor = field.start;
    bool moves_start = selects ? *anchor == field.end : backwards;
    size_t caret = moves_start ? field.start : field.end;
    if (selects || stride != STRIDE_CHARACTER || field.start == field.end)
        caret = caret_move(field.text, caret, stride, backwards);
    field_select(&field, selects ? *anchor : caret, caret);
    if (!selects) *anchor = 0;
    field_close(ctx, &field);
}

/* What a field refuses */

static bool has_unit(Text text, size_t from, size_t to, const char *wanted) {
    for (size_t i = from; i < to; i++)
        if (text.units[i] && text.units[i] < 0x80 && strchr(wanted, text.units[i])) return true;
    return false;
}

/* A number has one exponent, and one point before that. */
static bool fits_in_number(const Field *field, char character) {
    Text text = field->text;
    if (strchr("0123456789+-", character)) return true;
    if (!strchr(".eE", character) || has_unit(text, 0, field->start, "eE")) return false;
    return character == '.' ? !has_unit(text, 0, field->start, ".") &&
                                  !has_unit(text, field->end, text.size, ".")
                            : !has_unit(text, field->end, text.size, ".eE");
}

static bool fits(JSContext *ctx, DomNode *element, const Field *field, const char *character) {
    if (input_type(ctx, element) == INPUT_NUMBER) return fits_in_number(field, *character);
    int most = attribute_integer(ctx, element, "maxlength", -1);
    size_t added = strlen(character) > 3 ? 2 : 1; /* four bytes of UTF-8 are two units */
    return most < 0 || field->text.size - (field->end - field->start) + added <= (size_t)most;
}

/* Changing the text */

typedef struct Edit {
    const char *input_type;
    const char *character; /* NULL to delete */
    Stride stride;
    bool backwards;
} Edit;

/* This and the next function are true if the text has changed. */

static bool change_field(JSContext *ctx, DomNode *element, const Edit *edit, JSValueConst text) {
    Field field;
    if (!field_open(ctx, element, &field)) return false;
    size_t start = field.start, end = field.end;
    if (!edit->character && start == end)
        *(edit->backwards ? &start : &end) =
            caret_move(field.text, start, edit->stride, edit->backwards);
    bool changes = edit->character ? fits(ctx, element, &field, edit->character) : start != end;
    field_close(ctx, &field);
    if (!changes || control_edit(ctx, element, (uint32_t)start, (uint32_t)end, text))
        return changes;
    engine_report_exception(engine_of(ctx));
    return false;
}

static bool change_content(JSContext *ctx, DomNode *host, const Edit *edit, JSValueConst text) {
    JSValue type = JS_NewString(ctx, edit->input_type);
    JSValueConst arguments[] = {host->target.object, type, text};
    JSValue changed = JS_IsException(type) ? type
                                           : builtin_call(ctx, "browser/user/editable", "apply",
                                                          countof(arguments), arguments);
    JS_FreeValue(ctx, type);
    if (JS_IsException(changed)) engine_report_exception(engine_of(ctx));
    engine_checkpoint(engine_of(ctx));
    return JS_IsBool(changed) && JS_ToBool(ctx, changed);
}

static bool fire_input(JSContext *ctx, DomNode *element, const char *type, unsigned flags,
                       const char *input_type, JSValueConst data) {
    Event *event = event_new(ctx, &input_event_class, type, flags | EVENT_BUBBLES | EVENT_COMPOSED);
    event_set(ctx, event, "inputType", JS_NewString(ctx, input_type));
    event_set(ctx, event, "data", JS_DupValue(ctx, data));
    return event_fire(ctx, &element->target, event);
}

bool editing_announce(JSContext *ctx, DomNode *element, const char *input_type, JSValueConst data) {
    return fire_input(ctx, element, "beforeinput", EVENT_CANCELABLE, input_type, data);
}

/* Chromium's older form of `beforeinput`, and the one that React listens to. */
static bool fire_text_input(JSContext *ctx, DomNode *element, JSValueConst text) {
    Event *event = event_new(ctx, &text_event_class, "textInput",
                             EVENT_BUBBLES | EVENT_CANCELABLE | EVENT_COMPOSED);
    event_set(ctx, event, "view", JS_GetGlobalObject(ctx));
    event_set(ctx, event, "data", JS_DupValue(ctx, text));
    return event_fire(ctx, &element->target, event);
}

/* A listener may move the focus, and the rest of the edit follows it. */
static void apply(JSContext *ctx, const Edit *edit) {
    const char *character = edit->character ? edit->character : "";
    JSValue text = string_from_utf8(ctx, character, strlen(character));
    if (JS_IsException(text)) {
        engine_report_exception(engine_of(ctx));
        return;
    }
    JSValueConst data = strcmp(edit->input_type, "insertText") == 0 ? text : JS_NULL;
    bool goes_on = editing_announce(ctx, focused_element(ctx), edit->input_type, data) &&
                   hears_typing(ctx, focused_element(ctx)) &&
                   (!edit->character || fire_text_input(ctx, focused_element(ctx), text));
    DomNode *element = node_retain(ctx, focused_element(ctx));
    if (goes_on && editing_is_possible(ctx, element) &&
        (element_is_control(element) ? change_field : change_content)(ctx, element, edit, text))
        fire_input(ctx, element, "input", 0, edit->input_type, data);
    node_release(ctx, element);
    JS_FreeValue(ctx, text);
}

void editing_insert(JSContext *ctx, const char *character) {
    if (hears_typing(ctx, focused_element(ctx))) apply(ctx, &(Edit){"insertText", character});
}

static bool has_paragraphs(JSContext *ctx, DomNode *element) {
    return !element_is_control(element) &&
           !attribute_is(ctx, element, "contenteditable", "plaintext-only");
}

bool editing_break_line(JSContext *ctx, bool with_shift) {
    DomNode *element = focused_element(ctx);
    if (!editing_is_possible(ctx, element)) return true;
    if (element->tag == GUMBO_TAG_INPUT)
        return editing_announce(ctx, element, "insertLineBreak", JS_NULL);
    bool begins_paragraph = !with_shift && has_paragraphs(ctx, element);
    apply(ctx, &(Edit){begins_paragraph ? "insertParagraph" : "insertLineBreak", "\n"});
    return true;
}

void editing_delete(JSContext *ctx, Stride stride, bool backwards) {
    static const char *const input_types[][2] = {
        [STRIDE_CHARACTER] = {"deleteContentForward", "deleteContentBackward"},
        [STRIDE_WORD] = {"deleteWordForward", "deleteWordBackward"}};
    if (editing_is_possible(ctx, focused_element(ctx)))
        apply(ctx, &(Edit){input_types[stride][backwards], NULL, stride, backwards});
}

void editing_replace_all(JSContext *ctx, DomNode *field, JSValueConst text) {
    if (control_edit(ctx, field, 0, UINT32_MAX, text))
        event_fire_plain(ctx, &field->target, "input", EVENT_BUBBLES | EVENT_COMPOSED);
    else
        engine_report_exception(engine_of(ctx));
}
