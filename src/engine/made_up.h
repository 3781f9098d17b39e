/* The two places where QuickJS itself asks the machine: the date, and random numbers. */
#ifndef GYRE_ENGINE_MADE_UP_H
#define GYRE_ENGINE_MADE_UP_H

#include "engine/engine.h"

/* Makes `Date` and `Math.random` ask the chooser instead. */
bool made_up_install(JSContext *ctx);

#endif
