/* What a MutationObserver is asked to watch: the options of observe(). */
#ifndef GYRE_BROWSER_DOM_INTEREST_H
#define GYRE_BROWSER_DOM_INTEREST_H

#include "web/interface.h"

/* In the order in which observe() reads them. */
typedef enum Watch {
    WATCH_ATTRIBUTE_FILTER = 1 << 0,
    WATCH_OLD_ATTRIBUTES = 1 << 1,
    WATCH_ATTRIBUTES = 1 << 2,
    WATCH_DATA = 1 << 3,
    WATCH_OLD_DATA = 1 << 4,
    WATCH_CHILDREN = 1 << 5,
    WATCH_SUBTREE = 1 << 6
} Watch;

typedef struct Interest {
    unsigned watches; /* of Watch */
    JSValue filter;   /* an object whose keys are the attributes' names */
} Interest;

/* False with an exception pending. Free the filter whatever the result. */
bool interest_read(JSContext *ctx, Interest *interest, JSValueConst options);

#endif
