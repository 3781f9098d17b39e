#ifndef GYRE_PLATFORM_SIGNALS_H
#define GYRE_PLATFORM_SIGNALS_H

#include "platform/platform.h"

struct SignalWatch {
    Loop *loop;
    int number;
    void (*arrived)(SignalWatch *watch); /* called from the poller, so it must not enter script */
    void *handler;                       /* the platform's own; NULL at first */
};

#endif
