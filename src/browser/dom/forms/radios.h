/* Radio buttons. A group is those that have one name and one form, or no form and one root. At most
 * one of a group is checked. */
#ifndef GYRE_BROWSER_DOM_FORMS_RADIOS_H
#define GYRE_BROWSER_DOM_FORMS_RADIOS_H

#include "browser/dom/node.h"

/* The member of the button's group after `after`, or with NULL the first. */
DomNode *radio_next_in_group(JSContext *ctx, DomNode *radio, DomNode *after);
/* The button of this one's group that is checked, which may be itself. */
DomNode *chosen_radio(JSContext *ctx, DomNode *radio);

/* Unchecks the rest of the group of a button that is checked. */
void radio_uncheck_others(JSContext *ctx, DomNode *radio);
/* An <input> has entered or left the page, or its `name`, `type` or `form` has changed. */
void radio_note_move(JSContext *ctx, DomNode *input);

#endif
