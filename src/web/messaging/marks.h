/* What cloning must know of an object beyond its class. */
#ifndef GYRE_WEB_MESSAGING_MARKS_H
#define GYRE_WEB_MESSAGING_MARKS_H

#include "engine/core/engine.h"

typedef enum Mark {
    MARK_UNTRANSFERABLE, /* by Node's markAsUntransferable() */
    MARK_UNCLONEABLE,    /* and markAsUncloneable() */
    MARK_CARRIED,        /* one of gyre's own objects, which has a Carrier: see transfers.js */
    MARK_COUNT
} Mark;

bool mark_is_set(JSContext *ctx, JSValueConst value, Mark mark);

/* False for the language's own objects and for plain instances, which need no JavaScript loaded. */
bool may_be_platform_object(JSContext *ctx, JSValueConst object);

#endif
