/* The bytes of an asynchronous write. gyre copies a program's buffer at the call, but Node's thread
 * pool reads it later, and so sees what the program changes meanwhile. To find such races, a
 * strategy may have the copy taken again as the work begins. */
#ifndef GYRE_ENGINE_BIND_HELD_BYTES_H
#define GYRE_ENGINE_BIND_HELD_BYTES_H

#include "engine/core/engine.h"

/* Appends text, a view or a list of views. False with an exception pending. */
bool held_bytes_append(JSContext *ctx, Bytes *copy, JSValueConst source);
/* What to keep until the work begins: `source` if a strategy may want it, or else undefined. */
JSValue held_bytes_keep(JSContext *ctx, JSValueConst source);
/* Lets the strategy replace `copy` with what `*kept` holds by now, and lets go of that. */
void held_bytes_offer(JSContext *ctx, JSValue *kept, Bytes *copy, const Operation *operation);

#endif
