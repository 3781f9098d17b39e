/* The part of Node's loader that a plain CommonJS program needs, so that starting one and requiring
 * built-in modules loads no JavaScript. commonjs.js and esm.js build the rest on it. */
#ifndef GYRE_NODE_LOADER_LOADER_H
#define GYRE_NODE_LOADER_LOADER_H

#include "engine/modules/source.h"
#include "platform/files/files.h"
#include "platform/platform.h"

#define COMMONJS_ID "node/loader/commonjs"

typedef struct Loader {
    JSValue cache;    /* require.cache */
    JSValue main;     /* require.main */
    JSValue packages; /* the contents of package.json files, by path */
    /* The prototype of the modules made here. It comes to inherit from Module.prototype. */
    JSValue early_prototype;
    bool has_module_class; /* if so, the program may have patched it */
} Loader;

/* NULL with an exception pending. */
Loader *loader_of(JSContext *ctx);

/* Gives an object the fields of a module that has no file yet. */
bool commonjs_module_init(JSContext *ctx, JSValueConst module, const char *id);
JSValue commonjs_module_new(JSContext *ctx, const char *id, const char *filename);
JSValue commonjs_require_new(JSContext *ctx, JSValueConst module);
/* The function of (exports, require, module, __filename, __dirname) that `text` is the body of. */
JSValue commonjs_compile(JSContext *ctx, const char *filename, const char *text, size_t size);
JSValue commonjs_call(JSContext *ctx, JSValueConst body, JSValueConst module, const char *filename);

/* The id of the built-in that `request` ("fs", "node:fs") names; NULL if there is none. */
const char *public_builtin_id(const char *request);

static inline Files *files_of(JSContext *ctx) {
    return platform_of(loop_of(ctx))->files;
}

/* With its dot; empty if there is none. */
const char *extension_of(const char *path);
/* The size of the part of `path` that names the folder it is in. */
size_t folder_size_of(const char *path, size_t size);
/* The node_modules folders that a module in `folder` sees, nearest first. */
JSValue node_modules_paths(JSContext *ctx, const char *folder, size_t size);
/* Finds the package.json that governs a file, and leaves its path in the empty `path`. */
bool package_json_find(Files *files, const char *file, Bytes *path);
/* What is in it, as an object. */
JSValue package_read(JSContext *ctx, const char *path);

typedef enum Format {
    FORMAT_FAILED,     /* with an exception pending */
    FORMAT_UNDECLARED, /* only the file's syntax can tell */
    FORMAT_COMMONJS,
    FORMAT_MODULE
} Format;

/* By a file's extension, or else by its package. */
Format declared_format(JSContext *ctx, const char *file);

/* (path, text): runs a file as the program. The text, if there is one, stands in for the file's. */
JSValue main_run_file(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);

#endif
