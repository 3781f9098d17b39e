/* The pseudo-classes that ask about an element's state, such as `:checked`. */
#ifndef GYRE_BROWSER_DOM_STATES_H
#define GYRE_BROWSER_DOM_STATES_H

#include "browser/dom/node.h"

typedef bool StateTest(JSContext *ctx, DomNode *element);

/* `name` is in lower case. NULL if there is no such state. */
StateTest *state_named(const char *name);

#endif
