#include "browser/dom/forms/control_api.h"

#include "browser/dom/attributes.h"
#include "browser/dom/controls.h"
#include "browser/dom/forms/select.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/value.h"

static JSValue get_value(JSContext *ctx, JSValueConst self) {
    DomNode *control = element_unwrap(ctx, self);
    return control ? control_value(ctx, control) : JS_EXCEPTION;
}

static JSValue set_value(JSContext *ctx, JSValueConst self, JSValueConst value) {
    DomNode *control = element_unwrap(ctx, self);
    return done_if(control && control_set_value(ctx, control, text_argument(ctx, value)));
}

static JSValue get_type(JSContext *ctx, JSValueConst self) {
    DomNode *input = element_unwrap(ctx, self);
    return input ? JS_NewString(ctx, input_type_name(input_type(ctx, input))) : JS_EXCEPTION;
}

enum {
    TYPE,
    VALUE
};

static JSValue set_attribute(JSContext *ctx, JSValueConst self, JSValueConst value, int which) {
    DomNode *element = element_unwrap(ctx, self);
    return done_if(element && attribute_set_named(ctx, element, which == TYPE ? "type" : "value",
                                                  JS_ToString(ctx, value)));
}

static JSValue set_type(JSContext *ctx, JSValueConst self, JSValueConst value) {
    return set_attribute(ctx, self, value, TYPE);
}

static JSValue get_flag(JSContext *ctx, JSValueConst self, int flag) {
    DomNode *control = element_unwrap(ctx, self);
    return control ? JS_NewBool(ctx, control->flags & flag) : JS_EXCEPTION;
}

static JSValue set_flag(JSContext *ctx, JSValueConst self, JSValueConst value, int flag) {
    DomNode *control = element_unwrap(ctx, self);
    if (!control) return JS_EXCEPTION;
    if (flag == NODE_CHECKED)
        control_set_checked(ctx, control, JS_ToBool(ctx, value));
    else
        node_set_flag(control, flag, JS_ToBool(ctx, value));
    return JS_UNDEFINED;
}

static JSValue get_option_value(JSContext *ctx, JSValueConst self, int which) {
    DomNode *option = element_unwrap(ctx, self);
    return option ? option_value(ctx, option) : JS_EXCEPTION;
}

enum {
    BY_INDEX,
    BY_VALUE
};

static JSValue get_choice(JSContext *ctx, JSValueConst self, int how) {
    DomNode *select = element_unwrap(ctx, self);
    if (!select) return JS_EXCEPTION;
    int32_t index = 0;
    options_for_each(option, select) {
        if (option->flags & NODE_CHECKED)
            return how == BY_INDEX ? JS_NewInt32(ctx, index) : option_value(ctx, option);
        index++;
    }
    return how == BY_INDEX ? JS_NewInt32(ctx, -1) : JS_NewString(ctx, "");
}

static JSValue set_choice(JSContext *ctx, JSValueConst self, JSValueConst given, int how) {
    int32_t index = 0;
    DomNode *select = element_unwrap(ctx, self), *chosen = select;
    if (!select || (how == BY_INDEX && JS_ToInt32(ctx, &index, given))) return JS_EXCEPTION;
    JSValue wanted = how == BY_INDEX ? JS_NewInt32(ctx, index) : JS_ToString(ctx, given);
    if (JS_IsException(wanted)) return wanted;
    bool found = false;
    for (index = 0; !found && (chosen = select_next_option(select, chosen)); index++) {
        JSValue own = how == BY_INDEX ? JS_NewInt32(ctx, index) : option_value(ctx, chosen);
        found = JS_IsStrictEqual(ctx, own, wanted);
        JS_FreeValue(ctx, own);
    }
    JS_FreeValue(ctx, wanted);
    select_choose(ctx, select, chosen);
    if (chosen) chosen->flags |= NODE_CHECKED_BY_HAND;
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry of_input[] = {
    ATTRIBUTE("value", get_value, set_value),
    ATTRIBUTE("type", get_type, set_type),
    ATTRIBUTE_MAGIC("checked", get_flag, set_flag, NODE_CHECKED),
    ATTRIBUTE_MAGIC("indeterminate", get_flag, set_flag, NODE_INDETERMINATE),
};
static const JSCFunctionListEntry of_text_area[] = {ATTRIBUTE("value", get_value, set_value)};
static const JSCFunctionListEntry of_select[] = {
    ATTRIBUTE_MAGIC("value", get_choice, set_choice, BY_VALUE),
    ATTRIBUTE_MAGIC("selectedIndex", get_choice, set_choice, BY_INDEX),
};
static const JSCFunctionListEntry of_option[] = {
    ATTRIBUTE_MAGIC("value", get_option_value, set_attribute, VALUE),
    ATTRIBUTE_MAGIC("selected", get_flag, set_flag, NODE_CHECKED),
};

const Members input_members = MEMBERS(of_input), text_area_members = MEMBERS(of_text_area),
              select_members = MEMBERS(of_select), option_members = MEMBERS(of_option);
