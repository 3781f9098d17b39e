/* <select> and its options. An option that is selected has NODE_CHECKED. */
#ifndef GYRE_BROWSER_DOM_FORMS_SELECT_H
#define GYRE_BROWSER_DOM_FORMS_SELECT_H

#include "browser/dom/collection.h"

/* The option after `after`, which may be the select itself. */
DomNode *select_next_option(const DomNode *select, const DomNode *after);

#define options_for_each(option, select)                                                           \
    for (DomNode *option = (select); (option = select_next_option(select, option));)

DomNode *select_first_chosen(DomNode *select);
/* Leaves only this option selected, or with NULL none. */
void select_choose(JSContext *ctx, DomNode *select, DomNode *chosen);
/* A list that takes one choice drops the others, and one that drops down always shows one. */
void option_set_selected(JSContext *ctx, DomNode *option, bool selected);
/* `parent` has gained or lost children, which may be options. */
void select_note_children(JSContext *ctx, DomNode *parent, NodeRun added);
JSValue option_value(JSContext *ctx, DomNode *option);

#endif
