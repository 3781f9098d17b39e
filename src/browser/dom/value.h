/* The value of an <input> or a <textarea>, and its selection. Functions that fail leave an
 * exception pending. */
#ifndef GYRE_BROWSER_DOM_VALUE_H
#define GYRE_BROWSER_DOM_VALUE_H

#include "browser/dom/node.h"

/* What a control holds besides its attributes. Each value is a string or undefined. */
typedef struct ControlState {
    JSValue text;             /* undefined while the markup's value counts */
    JSValue text_before_edit; /* undefined unless the user has edited since the last `change` */
    JSValue custom_error;
    uint32_t selection_start, selection_end; /* in UTF-16 units */
    uint64_t group_key;                      /* under which radios.c has it in its index, or 0 */
    bool is_edited;                          /* the user made the last change, not a script */
} ControlState;

/* Made on first use. */
ControlState *control_state(JSContext *ctx, DomNode *control);
void control_state_free(JSRuntime *rt, ControlState *state);

/* Whether it is of a kind that a user types into. */
bool control_takes_text(JSContext *ctx, const DomNode *element);
/* What a script reads. */
JSValue control_value(JSContext *ctx, DomNode *control);
/* What the user sees: "1e" in a number field, whose value is then "". */
JSValue control_text(JSContext *ctx, DomNode *control);
/* What a script writes. Consumes `value`, a string. */
bool control_set_value(JSContext *ctx, DomNode *control, JSValue value);
/* The markup's value counts again. */
void control_forget_value(JSContext *ctx, DomNode *control);
/* An input's `type` attribute has changed. */
bool input_type_changed(JSContext *ctx, DomNode *input);

/* The user replaces a range of the text. The caret ends up after it, and no event is fired. */
bool control_edit(JSContext *ctx, DomNode *control, uint32_t start, uint32_t end,
                  JSValueConst text);
/* Whether the user's edits call for a `change` event. They are then forgotten. */
bool control_commit(JSContext *ctx, DomNode *control);

#endif
