/* QuickJS builds an object a property at a time, and forgets each shape on the way as soon as no
 * object has it. Keeping one object at each of the commonest steps spares every closure, `await`
 * and `next()` the copying of a shape. */
#ifndef GYRE_ENGINE_SHAPES_H
#define GYRE_ENGINE_SHAPES_H

#include "engine/core/engine.h"

/* Before any script has run. */
bool shapes_keep(JSContext *ctx);

#endif
