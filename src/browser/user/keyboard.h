/* A key's events, and what the browser does unless they are cancelled. */
#ifndef GYRE_BROWSER_USER_KEYBOARD_H
#define GYRE_BROWSER_USER_KEYBOARD_H

#include "browser/user/keys.h"

/* Inside a task. False, with an exception pending, if it cannot be done. */
bool keyboard_strike(JSContext *ctx, const Stroke *stroke);
/* Whether the focus is in something that takes text. */
bool keyboard_can_type(JSContext *ctx);

#endif
