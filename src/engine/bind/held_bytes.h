/* Node's pool reads a program's buffer at some moment before the callback, where gyre copies it at
 * the call. So where a strategy steers the run, the copy may be taken again as the work begins. */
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
