/* ES modules, for any host. Parsing, linking and evaluating are separate steps (see
 * modules_binding.d.ts), and module_map.js walks a graph with a host's way to resolve and load. */
#ifndef GYRE_ENGINE_MODULES_MODULES_H
#define GYRE_ENGINE_MODULES_MODULES_H

#include "engine/core/engine.h"

/* Names the built-in module that answers import(). It is loaded at the first call, and exports
 *
 *   importDynamically(specifier, referrer, attributes): Promise<namespace>
 *
 * `referrer` is the name that the calling script was compiled with. `id` is static. Code that
 * was compiled with an importer of its own asks only that. */
bool modules_set_importer(JSContext *ctx, const char *id);
/* The same for one that is asked before it, and returns undefined to decline. */
bool modules_set_first_importer(JSContext *ctx, const char *id);

#endif
