/* The question that a platform's `look_up` answers. */
#ifndef GYRE_PLATFORM_LOOKUP_H
#define GYRE_PLATFORM_LOOKUP_H

#include "platform/platform.h"

/* The flags of getaddrinfo(), with the values that they have on Linux. */
enum {
    LOOKUP_ONLY_NUMERIC = 4,
    LOOKUP_V4MAPPED = 8,
    LOOKUP_ALL = 16,
    LOOKUP_ADDRCONFIG = 32
};

struct NameQuery {
    const char *name; /* NULL for the loopback addresses */
    int version;      /* 4, 6, or 0 for either */
    int flags;
};

#endif
