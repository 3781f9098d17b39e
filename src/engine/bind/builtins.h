/* gyre's own modules, loaded on first use. An id is a path under src/ without its extension:
 *
 *   "node/modules/fs"     src/node/modules/fs.js, compiled to bytecode at build time
 *   "node/fs/fs_binding"  src/node/fs/fs_binding.c, which defines JSValue fs_binding(JSContext *)
 *   "npm/acorn"           a package, bundled at build time
 *
 * tools/build/builtins.mjs finds them all; there is no list to keep. */
#ifndef GYRE_ENGINE_BIND_BUILTINS_H
#define GYRE_ENGINE_BIND_BUILTINS_H

#include "engine/core/engine.h"

typedef struct Builtin {
    const char *id;
    const char *bytecode;
    size_t size;
    JSValue (*bind)(JSContext *ctx); /* in place of bytecode */
} Builtin;

/* Generated, and sorted by id. */
extern const Builtin builtin_table[];
extern const size_t builtin_count;

const Builtin *builtin_find(const char *id);
/* The module's exports. */
JSValue builtin_require(JSContext *ctx, const char *id);
/* The same, but a context other than the main one, such as one of `vm`, gets its own copy of the
 * module and of all that it requires. Those modules must not require each other in a circle. */
JSValue builtin_require_in_context(JSContext *ctx, const char *id);
/* One export. */
JSValue builtin_get(JSContext *ctx, const char *id, const char *name);
/* Calls one export. Errors are left pending, not reported. */
JSValue builtin_call(JSContext *ctx, const char *id, const char *name, int argc,
                     JSValueConst *argv);

/* A property that loads its module when it is first read, and is a plain value from then on. */
typedef struct LazyProperty {
    const char *name;
    const char *id;
    const char *export_name; /* NULL for the module's exports as a whole */
    bool enumerable;
} LazyProperty;

/* `properties` is static. */
bool lazy_properties_define(JSContext *ctx, JSValueConst object, const LazyProperty *properties,
                            size_t count);

#endif
