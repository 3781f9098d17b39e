/* The memory behind SharedArrayBuffers, which lives until the last thread lets go of it. */
#ifndef GYRE_ENGINE_CORE_SHARED_MEMORY_H
#define GYRE_ENGINE_CORE_SHARED_MEMORY_H

#include <quickjs.h>

/* Before the runtime makes its first SharedArrayBuffer. */
void shared_memory_install(JSRuntime *rt);

/* `bytes` is what JS_GetArrayBuffer() gave. From any thread. */
void shared_memory_retain(void *bytes);
void shared_memory_release(void *bytes);

#endif
