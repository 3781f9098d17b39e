/* A shape is QuickJS's record of which properties an object has. An object passes through a shape
 * for each property that it gains, and a shape is freed as soon as no object has it. This keeps one
 * object of each of the commonest shapes, so that they are not built again for every closure,
 * `await` and `next()`. */
#ifndef GYRE_ENGINE_SHAPES_H
#define GYRE_ENGINE_SHAPES_H

#include "engine/core/engine.h"

/* Before any script has run. */
bool shapes_keep(JSContext *ctx);

#endif
