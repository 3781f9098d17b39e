/* ES modules, for any host. Parsing, linking and evaluating are separate steps (see
 * modules_binding.d.ts), and module_map.js walks a graph with a host's way to resolve and load. */
#ifndef GYRE_ENGINE_MODULES_MODULES_H
#define GYRE_ENGINE_MODULES_MODULES_H

#include "engine/modules/source.h"

/* How a host answers import(). */
typedef struct Importer {
    /* A built-in module, loaded at the first call, that exports
     *
     *   importDynamically(specifier, referrer, attributes): Promise<namespace>
     *
     * `referrer` is the name that the calling script was compiled with. */
    const char *id;
    bool at_once; /* it is called by import() itself where it can be, and not some jobs later */
} Importer;

/* `importer` is static. */
bool modules_set_importer(JSContext *ctx, const Importer *importer);
bool modules_import_at_once(JSContext *ctx);
/* Calls the importer with its three arguments. */
JSValue modules_import(JSContext *ctx, JSValueConst *arguments);

/* Compiles a module without loading what it imports, and appends to the array `requests` one
 * {specifier, attributes} for each import. `*meta` becomes its import.meta, once it compiles. */
JSValue modules_parse(JSContext *ctx, const SourceText *source, JSValueConst requests,
                      JSValue *meta);

/* Gives the engine the module for each request of a graph, depth first and in source order. */
typedef struct Linker {
    JSModuleDef *(*next)(JSContext *ctx, struct Linker *linker);
} Linker;

bool modules_link(JSContext *ctx, JSValueConst module, Linker *linker);

#endif
