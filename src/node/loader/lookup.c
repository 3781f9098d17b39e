/* Where things are, for the loader: built-in modules, files, and the folders above a file. */
#include <string.h>

#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "node/loader/loader.h"

enum {
    BUILTIN_ID_MAX = 64
};

static const char *const only_with_prefix[] = {"sea", "sqlite", "test", "test/reporters"};

const char *public_builtin_id(const char *request) {
    bool has_prefix = strncmp(request, "node:", strlen("node:")) == 0;
    const char *name = has_prefix ? request + strlen("node:") : request;
    for (size_t i = 0; !has_prefix && i < countof(only_with_prefix); i++)
        if (strcmp(name, only_with_prefix[i]) == 0) return NULL;

    char id[BUILTIN_ID_MAX];
    if (snprintf(id, sizeof id, "node/modules/%s", name) >= (int)sizeof id) return NULL;
    const Builtin *builtin = builtin_find(id);
    return builtin ? builtin->id : NULL;
}

const char *extension_of(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : "";
}

size_t folder_size_of(const char *path, size_t size) {
    const char *slash = memrchr(path, '/', size);
    return slash ? (size_t)(slash - path) : 0;
}

static bool is_node_modules(const char *folder, size_t size) {
    static const char name[] = "/node_modules";
    return size >= strlen(name) && memcmp(folder + size - strlen(name), name, strlen(name)) == 0;
}

JSValue node_modules_paths(JSContext *ctx, const char *folder, size_t size) {
    JSValue paths = JS_NewArray(ctx);
    Bytes path = {0};
    if (size == 1) size = 0; /* the root's name is only its slash */
    for (bool more = true; more && !JS_IsException(paths); size = folder_size_of(folder, size)) {
        more = size > 0;
        if (is_node_modules(folder, size)) continue;
        bytes_truncate(&path, 0);
        bytes_printf(&path, "%.*s/node_modules", (int)size, folder);
        if (!array_append(ctx, paths, string_from_bytes(ctx, &path)))
            value_replace(ctx, &paths, JS_EXCEPTION);
    }
    bytes_free(&path);
    return paths;
}

bool package_json_find(Files *files, const char *file, Bytes *path) {
    for (size_t size = strlen(file); size > 0;) {
        size = folder_size_of(file, size);
        if (is_node_modules(file, size)) break;
        bytes_truncate(path, 0);
        bytes_printf(path, "%.*s/package.json", (int)size, file);
        if (!path->failed && S_ISREG(files_type_of(files, path->data))) return true;
    }
    return false;
}
