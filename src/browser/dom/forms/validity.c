#include "browser/dom/forms/validity.h"

#include "browser/dom/attributes.h"
#include "browser/dom/forms/numbers.h"
#include "browser/dom/forms/radios.h"
#include "browser/dom/forms/select.h"
#include "browser/dom/reflect.h"
#include "browser/dom/value.h"

#define LABEL "[a-zA-Z\\d](?:[a-zA-Z\\d\\-]{0,61}[a-zA-Z\\d])?"
#define EMAIL "[\\w.!#$%&'*+\\/=?^`\\{\\|\\}~\\-]+@" LABEL "(?:\\." LABEL ")*"
/* The web's own schemes need a host. */
#define WEB_SCHEME "(?:https?|wss?|ftp):"
#define ABSOLUTE_URL                                                                               \
    WEB_SCHEME "\\/*[^\\s\\/?#]+(?:[\\/?#].*)?|(?!" WEB_SCHEME ")[a-zA-Z][a-zA-Z\\d+.\\-]*:.*"

bool control_will_validate(JSContext *ctx, DomNode *element) {
    InputType type = input_type(ctx, element);
    if (!element_is_control(element) || control_is_disabled(ctx, element)) return false;
    if (element->tag == GUMBO_TAG_BUTTON) return control_submits(ctx, element);
    return type != INPUT_HIDDEN && type != INPUT_RESET && type != INPUT_BUTTON &&
           (element->tag == GUMBO_TAG_SELECT || !attribute_has(ctx, element, "readonly"));
}

/* A first option with no value only asks for a choice. */
static bool lacks_choice(JSContext *ctx, DomNode *select) {
    DomNode *chosen = select_first_chosen(select);
    if (!chosen) return true;
    if (chosen != select_next_option(select, select) || attribute_has(ctx, select, "multiple"))
        return false;
    JSValue value = option_value(ctx, chosen);
    bool is_empty = !JS_ToBool(ctx, value);
    JS_FreeValue(ctx, value);
    return is_empty;
}

static bool group_is_required(JSContext *ctx, DomNode *radio) {
    for (DomNode *node = NULL; (node = radio_next_in_group(ctx, radio, node));)
        if (attribute_has(ctx, node, "required")) return true;
    return false;
}

static bool is_missing(JSContext *ctx, DomNode *control, InputType type, JSValueConst value) {
    if (type == INPUT_RADIO) return !chosen_radio(ctx, control) && group_is_required(ctx, control);
    if (!attribute_has(ctx, control, "required") || !control_will_validate(ctx, control))
        return false;
    if (control->tag == GUMBO_TAG_SELECT) return lacks_choice(ctx, control);
    if (type == INPUT_CHECKBOX) return !(control->flags & NODE_CHECKED);
    return control->tag != GUMBO_TAG_BUTTON && type <= INPUT_FILE && !JS_ToBool(ctx, value);
}

static unsigned text_faults(JSContext *ctx, DomNode *control, InputType type, JSValueConst value) {
    unsigned faults = 0;
    const char *form = type == INPUT_URL                         ? ABSOLUTE_URL
                       : type != INPUT_EMAIL                     ? NULL
                       : attribute_has(ctx, control, "multiple") ? EMAIL "(?:\\s*,\\s*" EMAIL ")*"
                                                                 : EMAIL;
    if (form && !string_matches(ctx, value, form)) faults |= FAULT_TYPE;

    JSValueConst given = type == INPUT_NONE ? JS_NULL : attribute_named(ctx, control, "pattern");
    const char *pattern = JS_IsNull(given) ? NULL : JS_ToCString(ctx, given);
    if (pattern && !string_matches(ctx, value, pattern)) faults |= FAULT_PATTERN;
    JS_FreeCString(ctx, pattern);

    /* Only the user is held to the lengths. */
    int64_t length;
    if (!control->control || !control->control->is_edited || JS_GetLength(ctx, value, &length))
        return faults;
    int most = attribute_integer(ctx, control, "maxlength", -1);
    if (most >= 0 && length > most) faults |= FAULT_TOO_LONG;
    if (length < attribute_integer(ctx, control, "minlength", 0)) faults |= FAULT_TOO_SHORT;
    return faults;
}

static unsigned number_faults(JSContext *ctx, DomNode *input, InputType type, JSValueConst value) {
    Limits limits = input_limits(ctx, input);
    double number = number_from_value(ctx, type, value);
    return (number < limits.min ? FAULT_UNDERFLOW : 0) |
           (number > limits.max ? FAULT_OVERFLOW : 0) |
           (is_on_a_step(&limits, number) ? 0 : FAULT_STEP);
}

unsigned control_faults(JSContext *ctx, DomNode *element) {
    const ControlState *state = element->control;
    unsigned faults = state && JS_ToBool(ctx, state->custom_error) ? FAULT_CUSTOM : 0;
    if (!element_is_control(element)) return faults;
    InputType type = input_type(ctx, element);
    bool has_value = type != INPUT_NONE || element->tag == GUMBO_TAG_TEXTAREA;
    JSValue value = has_value ? control_value(ctx, element) : JS_UNDEFINED;
    if (JS_IsException(value)) {
        engine_halt_for_memory(engine_of(ctx));
        return faults;
    }
    if (is_missing(ctx, element, type, value)) faults |= FAULT_MISSING;
    if (JS_ToBool(ctx, value))
        faults |= (type < INPUT_NUMBER ? text_faults : number_faults)(ctx, element, type, value);
    else if (type == INPUT_NUMBER && state && state->is_edited && JS_ToBool(ctx, state->text))
        faults |= FAULT_BAD_INPUT;
    JS_FreeValue(ctx, value);
    return faults;
}

bool element_is_invalid(JSContext *ctx, DomNode *element) {
    if (element->tag != GUMBO_TAG_FORM && element->tag != GUMBO_TAG_FIELDSET)
        return control_will_validate(ctx, element) && control_faults(ctx, element);
    for (DomNode *node = NULL; (node = form_next_listed(ctx, element, node));)
        if (element_is_control(node) && element_is_invalid(ctx, node)) return true;
    return false;
}
