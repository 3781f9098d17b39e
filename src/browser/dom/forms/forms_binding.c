/* What the scripted members of forms ask of their controls. */
#include "browser/dom/attributes.h"
#include "browser/dom/forms/numbers.h"
#include "browser/dom/forms/select.h"
#include "browser/dom/forms/validity.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/value.h"
#include "engine/bind/values.h"

static bool is_named(JSContext *ctx, const DomNode *control, JSValueConst name) {
    for (uint32_t i = 0; i < control->attribute_count; i++)
        if (JS_IsStrictEqual(ctx, control->attributes[i].value, name))
            return JS_IsStrictEqual(ctx, attribute_named(ctx, control, "name"), name) ||
                   JS_IsStrictEqual(ctx, attribute_named(ctx, control, "id"), name);
    return false;
}

/* With `is_exposed`, as `elements` has them; and with a `name`, only those of that name or id. */
static JSValue listed_in(JSContext *ctx, DomNode *form, bool is_exposed, JSValueConst name) {
    JSValue controls = JS_NewArray(ctx);
    uint32_t count = 0;
    for (DomNode *node = NULL; (node = form_next_listed(ctx, form, node));)
        if ((!JS_IsString(name) || is_named(ctx, node, name)) &&
            (!is_exposed || input_type(ctx, node) != INPUT_IMAGE))
            array_put(ctx, &controls, count++, node_value(ctx, node));
    return controls;
}

static JSValue numbers_new(JSContext *ctx, const double *numbers, uint32_t count) {
    JSValue array = JS_NewArray(ctx);
    for (uint32_t i = 0; i < count; i++)
        array_put(ctx, &array, i, JS_NewFloat64(ctx, numbers[i]));
    return array;
}

static void reset_checked(JSContext *ctx, DomNode *control, const char *attribute) {
    control->flags &= ~NODE_CHECKED_BY_HAND;
    control_apply_checked(ctx, control, attribute_has(ctx, control, attribute));
}

static void reset(JSContext *ctx, DomNode *control) {
    control_forget_value(ctx, control);
    if (control->tag == GUMBO_TAG_INPUT) reset_checked(ctx, control, "checked");
    if (control->tag != GUMBO_TAG_SELECT) return;
    select_choose(ctx, control, NULL);
    options_for_each(option, control) reset_checked(ctx, option, "selected");
}

enum {
    LISTED,
    ELEMENTS,
    FORM,
    LABELLED,
    SUBMITS,
    WILL_VALIDATE,
    FAULTS,
    NUMBER,
    LIMITS,
    RESET,
    SUBMIT
};

static JSValue use_control(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                           int how) {
    DomNode *element = element_unwrap(ctx, argv[0]);
    if (!element) return JS_EXCEPTION;
    switch (how) {
    case LISTED:
    case ELEMENTS:
        return listed_in(ctx, element, how == ELEMENTS, argv[1]);
    case FORM:
        return node_value(ctx, control_form(ctx, element));
    case LABELLED:
        return node_value(ctx, label_control(ctx, element));
    case SUBMITS:
        return JS_NewBool(ctx, control_submits(ctx, element));
    case WILL_VALIDATE:
        return JS_NewBool(ctx, control_will_validate(ctx, element));
    case FAULTS:
        return JS_NewUint32(ctx, control_faults(ctx, element));
    case NUMBER:
        return JS_NewFloat64(ctx, number_from_value(ctx, input_type(ctx, element), argv[1]));
    case LIMITS: {
        Limits limits = input_limits(ctx, element);
        return numbers_new(ctx, (double[]){limits.min, limits.max, limits.step, limits.base}, 4);
    }
    case RESET:
        reset(ctx, element);
        return JS_UNDEFINED;
    default:
        form_request_submit(ctx, element, node_of(argv[1]));
        return JS_UNDEFINED;
    }
}

enum {
    GET_SELECTION,
    SET_SELECTION,
    GET_ERROR,
    SET_ERROR
};

static JSValue use_state(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int how) {
    DomNode *element = element_unwrap(ctx, argv[0]);
    ControlState *state = element ? control_state(ctx, element) : NULL;
    if (!state) return JS_EXCEPTION;
    if (how == GET_SELECTION)
        return numbers_new(ctx, (double[]){state->selection_start, state->selection_end}, 2);
    if (how == SET_SELECTION)
        return done_if(JS_ToUint32(ctx, &state->selection_start, argv[1]) == 0 &&
                       JS_ToUint32(ctx, &state->selection_end, argv[2]) == 0);
    if (how == GET_ERROR) return JS_DupValue(ctx, state->custom_error);
    value_replace(ctx, &state->custom_error, JS_DupValue(ctx, argv[1]));
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_MAGIC_DEF("listedIn", 2, use_control, LISTED),
    JS_CFUNC_MAGIC_DEF("elementsIn", 2, use_control, ELEMENTS),
    JS_CFUNC_MAGIC_DEF("formOf", 1, use_control, FORM),
    JS_CFUNC_MAGIC_DEF("labelControl", 1, use_control, LABELLED),
    JS_CFUNC_MAGIC_DEF("isSubmitButton", 1, use_control, SUBMITS),
    JS_CFUNC_MAGIC_DEF("willValidate", 1, use_control, WILL_VALIDATE),
    JS_CFUNC_MAGIC_DEF("faultsOf", 1, use_control, FAULTS),
    JS_CFUNC_MAGIC_DEF("toNumber", 2, use_control, NUMBER),
    JS_CFUNC_MAGIC_DEF("limitsOf", 1, use_control, LIMITS),
    JS_CFUNC_MAGIC_DEF("resetControl", 1, use_control, RESET),
    JS_CFUNC_MAGIC_DEF("requestSubmit", 2, use_control, SUBMIT),
    JS_CFUNC_MAGIC_DEF("selectionOf", 1, use_state, GET_SELECTION),
    JS_CFUNC_MAGIC_DEF("setSelection", 3, use_state, SET_SELECTION),
    JS_CFUNC_MAGIC_DEF("customErrorOf", 1, use_state, GET_ERROR),
    JS_CFUNC_MAGIC_DEF("setCustomError", 2, use_state, SET_ERROR),
};

JSValue forms_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
