/* gyre_value, to and from the engine. A value that these fill owns its data, and a handle
 * in it is lent. */
#ifndef GYRE_API_VALUE_H
#define GYRE_API_VALUE_H

#include <gyre.h>

#include "engine/core/engine.h"

#define VALUE_UNDEFINED ((gyre_value){.data = ""})

/* False, and `copy` is undefined, when out of memory. */
bool value_copy(gyre_value *copy, gyre_value value);
/* Frees its data, and leaves it undefined. From any thread. */
void value_release(gyre_value *value);

/* These may run script (toJSON, getters), and fail with an exception pending. */
bool value_from_script(JSContext *ctx, gyre_value *value, JSValueConst source);
JSValue value_to_script(JSContext *ctx, const gyre_value *value);

#endif
