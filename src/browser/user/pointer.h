/* A user's mouse. */
#ifndef GYRE_BROWSER_USER_POINTER_H
#define GYRE_BROWSER_USER_POINTER_H

#include "engine/core/engine.h"

typedef enum ClickOutcome {
    CLICK_DONE,
    CLICK_MISSING,      /* no element matches */
    CLICK_OUT_OF_REACH, /* it is hidden, inert or closed to the pointer */
    CLICK_FAILED        /* an exception is pending */
} ClickOutcome;

/* Inside a task: clicks the first element that matches. */
ClickOutcome pointer_click(JSContext *ctx, const char *selector);
/* Whether that element is there, within reach and enabled. */
bool pointer_can_use(JSContext *ctx, const char *selector);

#endif
