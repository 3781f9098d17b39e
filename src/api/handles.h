/* The script's objects that C holds. A gyre_value names one by a number that is never used twice
 * in the process, so a stale or foreign one is simply not found. */
#ifndef GYRE_API_HANDLES_H
#define GYRE_API_HANDLES_H

#include "api/runtime.h"

#define STALE_HANDLE "the handle was released, was lent and not kept, or is of another runtime"

typedef struct ObjectHandle {
    JSValue object;
    bool is_kept;    /* and otherwise lent */
    bool is_watched; /* see promise_watch() */
} ObjectHandle;

static inline bool value_is_handle(const gyre_value *value) {
    return value->type == GYRE_TYPE_OBJECT || value->type == GYRE_TYPE_FUNCTION;
}

/* Sets `value` to a new, lent handle. False, with an exception pending, on failure. */
bool handle_lend(gyre_runtime *runtime, gyre_value *value, JSValueConst object);
/* Releases a handle that has not been kept. Takes any value. */
void handle_end_loan(gyre_runtime *runtime, const gyre_value *value);
/* NULL unless `value` is a live handle of this runtime. Valid until script or a callback runs. */
ObjectHandle *handle_find(const gyre_runtime *runtime, const gyre_value *value);

/* Both give GYRE_ERROR_MISUSE with its reason, also for a NULL runtime: for a value that
 * handle_find() refuses, and unless gyre_use_handles() has been called. */
gyre_status handle_refuse(gyre_runtime *runtime, const gyre_value *value);
gyre_status handles_require(gyre_runtime *runtime);

#endif
