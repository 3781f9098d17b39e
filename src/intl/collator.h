#ifndef GYRE_INTL_COLLATOR_H
#define GYRE_INTL_COLLATOR_H

#include "engine/core/engine.h"

/* `a.localeCompare(b)` for two strings, without a call into script: sorts are made of these. */
JSValue collator_compare_by_default(JSContext *ctx, JSValueConst a, JSValueConst b);

#endif
