/* The elements that a user can operate. */
#ifndef GYRE_BROWSER_DOM_CONTROLS_H
#define GYRE_BROWSER_DOM_CONTROLS_H

#include "browser/dom/node.h"

/* In groups, so that a comparison picks out a kind. */
typedef enum InputType {
    INPUT_NONE, /* it is no <input> */
    /* Typed in. */
    INPUT_TEXT,
    INPUT_SEARCH,
    INPUT_TEL,
    INPUT_PASSWORD,
    INPUT_URL,
    INPUT_EMAIL,
    INPUT_NUMBER,
    /* Picked. */
    INPUT_DATE,
    INPUT_MONTH,
    INPUT_WEEK,
    INPUT_TIME,
    INPUT_DATE_TIME,
    INPUT_RANGE,
    INPUT_COLOR,
    /* With no value of their own. */
    INPUT_CHECKBOX,
    INPUT_RADIO,
    INPUT_FILE,
    INPUT_HIDDEN,
    INPUT_SUBMIT,
    INPUT_IMAGE,
    INPUT_RESET,
    INPUT_BUTTON
} InputType;

InputType input_type(JSContext *ctx, const DomNode *node);
const char *input_type_name(InputType type);

bool element_is_link(JSContext *ctx, const DomNode *element);
/* Whether it is the <summary> of a <details>. */
bool element_is_summary(const DomNode *element);
/* Whether it is a button, an input, a select or a textarea. */
bool element_is_control(const DomNode *element);
bool control_is_disabled(JSContext *ctx, DomNode *element);
bool option_is_disabled(JSContext *ctx, const DomNode *option);
bool control_is_radio(JSContext *ctx, const DomNode *node);
bool control_submits(JSContext *ctx, const DomNode *node);
DomNode *label_control(JSContext *ctx, DomNode *label);

/* Of an input or an option. Checking a radio button unchecks the rest of its group. */
void control_apply_checked(JSContext *ctx, DomNode *control, bool checked);
/* The same by a user or a script, after which the attribute no longer counts. */
void control_set_checked(JSContext *ctx, DomNode *control, bool checked);

/* The form around it, or the one that its `form` attribute names. */
DomNode *control_form(JSContext *ctx, DomNode *control);
/* The member of a form's or a fieldset's `elements` after `after`, or with NULL the first. */
DomNode *form_next_listed(JSContext *ctx, DomNode *form, DomNode *after);

/* These run inside a task, and report what goes wrong. `submitter` may be NULL. */
void form_request_submit(JSContext *ctx, DomNode *form, DomNode *submitter);
/* What Enter does in a field. */
void form_submit_implicitly(JSContext *ctx, DomNode *field);

#endif
