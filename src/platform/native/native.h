/* The platform of a plain run: Linux, through libuv. */
#ifndef GYRE_PLATFORM_NATIVE_NATIVE_H
#define GYRE_PLATFORM_NATIVE_NATIVE_H

#include "platform/platform.h"

/* It has no state, and freeing it does nothing. */
Platform *native_platform(void);

#endif
