#include "browser/dom/value.h"

#include <math.h>
#include <string.h>

#include "browser/dom/attributes.h"
#include "browser/dom/controls.h"
#include "browser/dom/forms/numbers.h"
#include "browser/dom/interfaces.h"
#include "engine/bind/values.h"
#include "web/dom_exception.h"

ControlState *control_state(JSContext *ctx, DomNode *control) {
    if (control->control) return control->control;
    control->control = js_malloc(ctx, sizeof *control->control);
    if (control->control)
        *control->control = (ControlState){JS_UNDEFINED, JS_UNDEFINED, JS_UNDEFINED};
    return control->control;
}

void control_state_free(JSRuntime *rt, ControlState *state) {
    if (!state) return;
    JS_FreeValueRT(rt, state->text);
    JS_FreeValueRT(rt, state->text_before_edit);
    JS_FreeValueRT(rt, state->custom_error);
    js_free_rt(rt, state);
}

bool control_takes_text(JSContext *ctx, const DomNode *element) {
    InputType type = input_type(ctx, element);
    return element->tag == GUMBO_TAG_TEXTAREA || (type >= INPUT_TEXT && type <= INPUT_NUMBER);
}

/* For these the value is only the attribute. */
static bool has_fixed_value(InputType type) {
    return type >= INPUT_CHECKBOX;
}

/* A textarea's lines end with "\n", and an input has only one. */
static JSValue mend_lines(JSContext *ctx, JSValueConst text, InputType type) {
    Bytes bytes = {0};
    bytes_append_string(ctx, &bytes, text);
    bool trims = type == INPUT_EMAIL || type == INPUT_URL;
    size_t size = 0;
    for (size_t i = trims ? strspn(bytes_text(&bytes), HTML_SPACES) : 0; i < bytes.size; i++) {
        char c = bytes.data[i];
        if (c != '\r' && c != '\n')
            bytes.data[size++] = c;
        else if (type == INPUT_NONE && (c == '\n' || bytes.data[i + 1] != '\n'))
            bytes.data[size++] = '\n';
    }
    while (trims && size && strchr(HTML_SPACES, bytes.data[size - 1]))
        size--;
    bytes_truncate(&bytes, size);
    return bytes_to_string(ctx, &bytes);
}

/* Removes the spaces on both sides of each comma. */
static JSValue mend_addresses(JSContext *ctx, JSValueConst text) {
    Bytes bytes = {0};
    bytes_append_string(ctx, &bytes, text);
    size_t size = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        char c = bytes.data[i];
        if (c == ',') {
            while (size && strchr(HTML_SPACES, bytes.data[size - 1]))
                size--;
            i += strspn(bytes.data + i + 1, HTML_SPACES);
        }
        bytes.data[size++] = c;
    }
    bytes_truncate(&bytes, size);
    return bytes_to_string(ctx, &bytes);
}

static JSValue mend_color(JSContext *ctx, JSValueConst text) {
    if (!string_matches(ctx, text, "#[0-9a-fA-F]{6}")) return JS_NewString(ctx, "#000000");
    Bytes color = {0};
    bytes_append_string(ctx, &color, text);
    bytes_to_lower_case(&color);
    return bytes_to_string(ctx, &color);
}

/* The standard's value sanitization. Consumes `text`. */
static JSValue clean(JSContext *ctx, DomNode *control, JSValue text) {
    InputType type = input_type(ctx, control);
    if (JS_IsException(text) || has_fixed_value(type)) return text;
    if (type < INPUT_NUMBER)
        value_replace(ctx, &text, mend_lines(ctx, text, type));
    else if (type == INPUT_COLOR)
        value_replace(ctx, &text, mend_color(ctx, text));
    else if (type == INPUT_RANGE)
        value_replace(ctx, &text, range_value(ctx, control, text));
    else if (isnan(number_from_value(ctx, type, text)))
        value_replace(ctx, &text, JS_NewString(ctx, ""));
    if (type == INPUT_EMAIL && !JS_IsException(text) && attribute_has(ctx, control, "multiple"))
        value_replace(ctx, &text, mend_addresses(ctx, text));
    return text;
}

static JSValue default_value(JSContext *ctx, DomNode *control, InputType type) {
    if (control->tag == GUMBO_TAG_TEXTAREA) {
        Bytes text = {0};
        node_append_text(ctx, control, &text);
        return bytes_to_string(ctx, &text);
    }
    JSValueConst value = type == INPUT_FILE ? JS_NULL : attribute_named(ctx, control, "value");
    if (JS_IsNull(value) && (type == INPUT_CHECKBOX || type == INPUT_RADIO))
        return JS_NewString(ctx, "on");
    return text_argument(ctx, value);
}

JSValue control_text(JSContext *ctx, DomNode *control) {
    InputType type = input_type(ctx, control);
    if (control->control && !JS_IsUndefined(control->control->text) && !has_fixed_value(type))
        return JS_DupValue(ctx, control->control->text);
    return clean(ctx, control, default_value(ctx, control, type));
}

JSValue control_value(JSContext *ctx, DomNode *control) {
    JSValue text = control_text(ctx, control);
    /* A user may be about to type the fraction. */
    if (input_type(ctx, control) == INPUT_NUMBER && JS_IsString(text) &&
        string_matches(ctx, text, "-?\\d+\\.")) {
        Bytes digits = {0};
        bytes_append_string(ctx, &digits, text);
        if (digits.size) bytes_truncate(&digits, digits.size - 1);
        value_replace(ctx, &text, bytes_to_string(ctx, &digits));
    }
    return clean(ctx, control, text);
}

/* Consumes `text`. */
static void store(JSContext *ctx, DomNode *control, JSValue text, bool by_user) {
    ControlState *state = control->control;
    value_replace(ctx, &state->text, text);
    if (!by_user && (JS_IsUndefined(text) || JS_IsStrictEqual(ctx, text, state->text_before_edit)))
        value_replace(ctx, &state->text_before_edit, JS_UNDEFINED);
    state->is_edited = by_user;
    dom_note_edit(ctx, control);
}

bool control_set_value(JSContext *ctx, DomNode *control, JSValue value) {
    InputType type = input_type(ctx, control);
    if (JS_IsException(value)) return false;
    if (type == INPUT_FILE) {
        bool is_empty = !JS_ToBool(ctx, value);
        JS_FreeValue(ctx, value);
        if (!is_empty) throw_dom_exception(ctx, "InvalidStateError", "A file cannot be chosen.");
        return is_empty;
    }
    if (has_fixed_value(type)) return attribute_set_named(ctx, control, "value", value);

    ControlState *state = control_state(ctx, control);
    JSValue old = control_text(ctx, control), text = clean(ctx, control, value);
    int64_t length = 0;
    bool set = state && !JS_IsException(old) && JS_GetLength(ctx, text, &length) == 0;
    if (set && !JS_IsStrictEqual(ctx, old, text)) {
        state->selection_start = state->selection_end = (uint32_t)length;
        store(ctx, control, JS_DupValue(ctx, text), false);
    } else if (set) {
        value_replace(ctx, &state->text, JS_DupValue(ctx, text));
    }
    JS_FreeValue(ctx, old);
    JS_FreeValue(ctx, text);
    return set;
}

void control_forget_value(JSContext *ctx, DomNode *control) {
    if (control->control) store(ctx, control, JS_UNDEFINED, false);
}

bool input_type_changed(JSContext *ctx, DomNode *input) {
    InputType type = input_type(ctx, input);
    if (!input->control || !has_fixed_value(type)) return true;
    JSValue text = JS_DupValue(ctx, input->control->text);
    control_forget_value(ctx, input);
    if (type != INPUT_FILE && JS_ToBool(ctx, text))
        return attribute_store_named(ctx, input, "value", text);
    JS_FreeValue(ctx, text);
    return true;
}

static JSValue splice(JSContext *ctx, JSValueConst string, size_t start, size_t end,
                      JSValueConst inserted, uint32_t *caret) {
    size_t size, added;
    const uint16_t *old = JS_ToCStringLenUTF16(ctx, &size, string);
    const uint16_t *units = old ? JS_ToCStringLenUTF16(ctx, &added, inserted) : NULL;
    JSValue result = JS_EXCEPTION;
    if (units) {
        end = end < size ? end : size;
        start = start < end ? start : end;
        Bytes all = {0};
        bytes_append(&all, old, start * sizeof *old);
        bytes_append(&all, units, added * sizeof *old);
        bytes_append(&all, old + end, (size - end) * sizeof *old);
        *caret = (uint32_t)(start + added);
        result = all.failed ? JS_ThrowOutOfMemory(ctx)
                            : JS_NewStringUTF16(ctx, (uint16_t *)all.data, all.size / sizeof *old);
        bytes_free(&all);
    }
    JS_FreeCStringUTF16(ctx, units);
    JS_FreeCStringUTF16(ctx, old);
    return result;
}

bool control_edit(JSContext *ctx, DomNode *control, uint32_t start, uint32_t end,
                  JSValueConst text) {
    ControlState *state = control_state(ctx, control);
    JSValue old = state ? control_text(ctx, control) : JS_EXCEPTION;
    if (JS_IsException(old)) return false;
    JSValue edited = splice(ctx, old, start, end, text, &state->selection_start);
    if (!JS_IsException(edited)) {
        state->selection_end = state->selection_start;
        if (JS_IsUndefined(state->text_before_edit))
            state->text_before_edit = JS_DupValue(ctx, old);
        store(ctx, control, edited, true);
    }
    JS_FreeValue(ctx, old);
    return !JS_IsException(edited);
}

bool control_commit(JSContext *ctx, DomNode *control) {
    ControlState *state = control->control;
    if (!state || JS_IsUndefined(state->text_before_edit)) return false;
    bool differs = !JS_IsStrictEqual(ctx, state->text_before_edit, state->text);
    value_replace(ctx, &state->text_before_edit, JS_UNDEFINED);
    return differs;
}
