/* The engine behind a runtime, for bindings that gyre_define() cannot express. QuickJS's own
 * functions are in the static library only: link with the package gyre-quickjs. */
#ifndef GYRE_QUICKJS_H
#define GYRE_QUICKJS_H

#include <gyre.h>
#include <quickjs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The main thread's context; NULL for NULL. The runtime owns it, along with both opaque pointers,
 * the interrupt handler, the module loader, the rejection tracker and the job queue. Free your
 * values before gyre_free().
 *
 * Make values and set properties at any time, on the thread that last ran the runtime. Run script
 * only from a function that script has called or from a gyre_task, so that microtasks run and
 * traces stay whole. */
GYRE_API JSContext *gyre_context(gyre_runtime *runtime);

#ifdef __cplusplus
}
#endif

#endif
