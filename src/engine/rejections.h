/* Rejected promises that nobody handles. The engine notes them; each host reports them its way. */
#ifndef GYRE_ENGINE_REJECTIONS_H
#define GYRE_ENGINE_REJECTIONS_H

#include "engine/core/engine.h"

bool rejections_track(Engine *engine);

/* Whether either function below has something to give. */
bool rejections_are_pending(const Engine *engine);
/* Counts the rejections that have no handler, and commits to them: they will be taken as unhandled
 * even if they get a handler in the meantime. */
size_t rejections_seal(Engine *engine);
/* The oldest rejected promise that still has no handler, or JS_UNDEFINED. The caller owns it, and
 * JS_PromiseResult() gives the reason. The running task goes on in the rejection's async context.
 */
JSValue rejections_take_unhandled(Engine *engine);
/* The oldest promise that got its first handler after it was taken above, or JS_UNDEFINED. */
JSValue rejections_take_handled(Engine *engine);

#endif
