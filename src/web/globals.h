#ifndef GYRE_WEB_GLOBALS_H
#define GYRE_WEB_GLOBALS_H

#include "agent/agent.h"

/* Rows for a table of LazyProperty. */
#define INTERFACE(name, id)                                                                        \
    { name, id, name, false }
#define MEMBER(name, id)                                                                           \
    { name, id, name, true }

/* The globals that every host has. A host's `install` calls this first. */
bool web_globals_install(JSContext *ctx, JSValueConst global);

#endif
