/* What requestAnimationFrame() and requestIdleCallback() have in common: a queue of callbacks,
 * each with an id that cancels it. */
#ifndef GYRE_BROWSER_LOOP_REQUESTS_H
#define GYRE_BROWSER_LOOP_REQUESTS_H

#include "browser/loop/state.h"

typedef struct Request {
    Task task;
    Requests *requests;
    int32_t id;
    JSValue callback;
    Timer timeout; /* idle callbacks only */
} Request;

/* NULL, with an exception pending, on failure. The type's `drop` is request_drop(). */
Request *requests_add(JSContext *ctx, Requests *requests, const TaskType *type,
                      JSValueConst callback);
/* Frees the request, and then calls its callback. Consumes `argument`. */
void request_call(Loop *loop, Request *request, JSValue argument);
void request_drop(Task *task, Loop *loop);
/* The body of a cancel function. */
JSValue requests_cancel(JSContext *ctx, Requests *requests, JSValueConst id);

/* Whether the first request's id is no later than `last_id`. */
bool requests_have_due(const Requests *requests, int32_t last_id);
void requests_close(Loop *loop, Requests *requests);

#endif
