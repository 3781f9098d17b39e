/* What keys do to the text of the element that has the focus: a field, or an element with
 * `contenteditable`, whose caret is always at its end. These run inside a task, report what goes
 * wrong, and do nothing to an element of another kind. */
#ifndef GYRE_BROWSER_USER_EDITING_H
#define GYRE_BROWSER_USER_EDITING_H

#include "browser/dom/node.h"
#include "browser/user/caret.h"

/* Whether the user can change its text. Takes NULL. */
bool editing_is_possible(JSContext *ctx, DomNode *element);

void editing_insert(JSContext *ctx, const char *character);
/* False if that was cancelled. A field of one line only hears of it. */
bool editing_break_line(JSContext *ctx, bool with_shift);
void editing_delete(JSContext *ctx, Stride stride, bool backwards);
/* As a field's own button would: a number's arrows, or the cross of a search. */
void editing_replace_all(JSContext *ctx, DomNode *field, JSValueConst text);
/* The `beforeinput` event. False if it was cancelled. Borrows `data`. */
bool editing_announce(JSContext *ctx, DomNode *element, const char *input_type, JSValueConst data);

void editing_move_caret(JSContext *ctx, Stride stride, bool backwards, bool selects);
void editing_select_all(JSContext *ctx, DomNode *field);
void editing_put_caret_at_end(JSContext *ctx, DomNode *field);

#endif
