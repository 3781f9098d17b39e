/* The one way from C into script, for every function of gyre.h that has a `result`. */
#ifndef GYRE_API_CALL_H
#define GYRE_API_CALL_H

#include "api/runtime.h"

typedef struct Call Call;

typedef struct CallType {
    TaskType task; /* {the public function's name, call_run} */
    JSValue (*perform)(JSContext *ctx, Call *call);
} CallType;

/* The caller sets what `perform` needs of the first fields. Handles among them are checked. */
struct Call {
    gyre_runtime *runtime;
    const gyre_value *target; /* a handle */
    const char *text;         /* a name, a path or code */
    const gyre_value *arguments;
    size_t count;

    JSValueConst object; /* what `target` stands for, until script runs */
};

void call_run(Task *task, Loop *loop);
/* Performs the call as a task or, from a callback, as part of the task that is running. */
gyre_status call_make(Call *call, const CallType *type, gyre_value *result);
/* For a call that cannot be made: leaves `result` undefined, and returns `status`. */
gyre_status call_abandon(gyre_status status, gyre_value *result);
/* The same, where the function `name` was given NULL. */
gyre_status call_refuse_null(gyre_runtime *runtime, const char *name, gyre_value *result);

/* For `perform`: calls a function with the call's arguments. */
JSValue call_with_arguments(JSContext *ctx, JSValueConst function, JSValueConst self,
                            const Call *call);

/* awaiting.c: leaves the outcome of a handle's promise to gyre_await(), so that the host does not
 * report a rejection. False, with an exception pending, on failure. */
bool promise_watch(gyre_runtime *runtime, const gyre_value *promise);

#endif
