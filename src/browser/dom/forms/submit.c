/* Submitting a form. */
#include "browser/dom/activation.h"
#include "browser/dom/attributes.h"
#include "browser/dom/controls.h"
#include "browser/dom/focus.h"
#include "browser/dom/forms/validity.h"
#include "browser/dom/ui_events.h"
#include "engine/bind/builtins.h"

/* Fires `invalid` at each control with a fault, and shows the user the first of them. */
static void report_faults(JSContext *ctx, DomNode *form) {
    JSValue controls = JS_NewArray(ctx);
    uint32_t count = 0;
    for (DomNode *node = NULL; (node = form_next_listed(ctx, form, node));)
        if (element_is_control(node) && element_is_invalid(ctx, node))
            array_put(ctx, &controls, count++, node_value(ctx, node));
    if (JS_IsException(controls)) count = 0;

    DomNode *shown = NULL;
    for (uint32_t i = 0; i < count; i++) {
        DomNode *control = node_of(JS_GetPropertyUint32(ctx, controls, i));
        if (event_fire_plain(ctx, &control->target, "invalid", EVENT_CANCELABLE) && !shown &&
            element_can_focus(ctx, control))
            shown = control;
        node_release(ctx, control);
    }
    if (shown) focus_move(ctx, shown);
    JS_FreeValue(ctx, controls);
}

void form_request_submit(JSContext *ctx, DomNode *form, DomNode *submitter) {
    if (!form || !(form->flags & NODE_IN_PAGE) || form->flags & NODE_SUBMITTING) return;
    bool is_checked = !attribute_has(ctx, form, "novalidate") &&
                      !(submitter && attribute_has(ctx, submitter, "formnovalidate"));
    form->flags |= NODE_SUBMITTING;
    bool goes_on = !is_checked || !element_is_invalid(ctx, form);
    if (!goes_on) {
        report_faults(ctx, form);
    } else {
        Event *event =
            event_new(ctx, &submit_event_class, "submit", EVENT_BUBBLES | EVENT_CANCELABLE);
        event_set(ctx, event, "submitter", node_value(ctx, submitter));
        goes_on = event_fire(ctx, &form->target, event);
    }
    form->flags &= ~NODE_SUBMITTING;
    JSValueConst arguments[] = {form->target.object,
                                submitter ? submitter->target.object : JS_NULL};
    if (goes_on &&
        JS_IsException(builtin_call(ctx, "browser/dom/forms/form", "send", 2, arguments)))
        engine_report_exception(engine_of(ctx));
}

void form_submit_implicitly(JSContext *ctx, DomNode *field) {
    DomNode *form = control_form(ctx, field), *button = NULL;
    if (!form) return;
    int fields = 0;
    while ((button = form_next_listed(ctx, form, button)) && !control_submits(ctx, button)) {
        InputType type = input_type(ctx, button);
        fields += type >= INPUT_TEXT && type <= INPUT_DATE_TIME;
    }
    DomNode *used = node_retain(ctx, button ? button : form);
    if (button)
        element_click(ctx, button, true);
    else if (fields == 1)
        form_request_submit(ctx, form, NULL);
    node_release(ctx, used);
}
