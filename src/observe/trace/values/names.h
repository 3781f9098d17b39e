/* What a trace calls functions, calls and exceptions; see docs/trace.md. Each appends to `name`. */
#ifndef GYRE_OBSERVE_TRACE_VALUES_NAMES_H
#define GYRE_OBSERVE_TRACE_VALUES_NAMES_H

#include "observe/trace/values/peek.h"

/* `brew`, `new Cup`, `exports.load`, `(then callback)`, `(click listener)`. */
void name_function(const Peeker *peeker, const JSWatchStep *step, Bytes *name);
/* Its own name, which is `console.log` for that function. */
void name_untraced_function(const Peeker *peeker, JSValueConst function, Bytes *name);
/* `console.log`, `.then`, `new Promise`. */
void name_call(JSContext *ctx, const JSWatchStep *step, Bytes *name);
/* `TypeError: x is not a function`, `'text'`. */
void name_thrown_value(const Peeker *peeker, JSValueConst value, Bytes *name);

/* Whether a call of this name adds a listener. Arguments may follow the name. */
bool name_is_listening(const char *call);

#endif
