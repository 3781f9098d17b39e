/* The two places where QuickJS itself asks the machine: the date, and random numbers. */
#ifndef GYRE_ENGINE_CORE_MADE_UP_H
#define GYRE_ENGINE_CORE_MADE_UP_H

#include "engine/core/engine.h"

/* Makes `Date` and `Math.random` ask the scheduler instead. */
bool made_up_install(JSContext *ctx);

#endif
