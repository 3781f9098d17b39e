/* The Tab key. */
#ifndef GYRE_BROWSER_USER_TAB_ORDER_H
#define GYRE_BROWSER_USER_TAB_ORDER_H

#include "engine/core/engine.h"

/* Inside a task. Past the last element, nothing has the focus. */
void tab_order_move_focus(JSContext *ctx, bool backwards);

#endif
