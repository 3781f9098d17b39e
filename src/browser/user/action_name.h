/* What traces and explanations call a user's action. */
#ifndef GYRE_BROWSER_USER_ACTION_NAME_H
#define GYRE_BROWSER_USER_ACTION_NAME_H

#include <gyre.h>

#include "base/bytes.h"

/* Appends words like "the second click on `#buy`". `action` is one of `actions`. */
void action_name(const gyre_action *actions, const gyre_action *action, Bytes *name);

#endif
