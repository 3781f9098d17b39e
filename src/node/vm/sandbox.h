/* The sandbox of a vm context is the object outside it whose properties are its globals. */
#ifndef GYRE_NODE_VM_SANDBOX_H
#define GYRE_NODE_VM_SANDBOX_H

#include "engine/core/engine.h"

/* Gives a new context a global object that reads and writes `sandbox`. */
bool sandbox_attach(JSContext *ctx, JSValueConst sandbox);

#endif
