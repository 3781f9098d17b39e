/* Intl, the locale methods of strings, numbers and dates, and the local time zone. */
#ifndef GYRE_INTL_INTL_H
#define GYRE_INTL_INTL_H

#include "engine/core/engine.h"

/* Runs for every new context, and loads neither JavaScript nor ICU. Each context gets its own
 * Intl, so that its errors and arrays are that context's. */
bool intl_install(JSContext *ctx);

#endif
