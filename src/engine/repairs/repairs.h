/* What the tracer's rewriting of sources needs. */
#ifndef GYRE_ENGINE_REPAIRS_REPAIRS_H
#define GYRE_ENGINE_REPAIRS_REPAIRS_H

#include "engine/core/engine.h"

void rewrites_undo(Bytes *original, const char *text, const char *end);
bool to_string_repair(JSContext *ctx);

#endif
