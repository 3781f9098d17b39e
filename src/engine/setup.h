/* Making and freeing an engine. That needs all of the engine's parts, so it is kept apart from
 * core/engine.h, on which those parts depend. */
#ifndef GYRE_ENGINE_SETUP_H
#define GYRE_ENGINE_SETUP_H

#include "engine/core/engine.h"

/* `engine->loop` is ready, and the rest is zero. A `memory_limit` of 0 is none. */
bool engine_init(Engine *engine, const EnginePolicy *policy, size_t stack_size,
                 size_t memory_limit);
/* A further global scope with the language's own objects, and none of a host's. NULL, with an
 * exception pending, on failure. */
JSContext *engine_new_context(Engine *engine);
/* Between engine_close_states() and engine_free_states(); see agent_free(). */
void engine_free_runtime(Engine *engine);

#endif
