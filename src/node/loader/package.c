/* package.json files, each parsed once, and what they say about a file's format. */
#include <string.h>

#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "node/loader/loader.h"

static JSValue parse(JSContext *ctx, const char *path) {
    Bytes text = {0};
    bool is_read = source_read(ctx, path, &text);
    JSValue package =
        is_read ? JS_ParseJSON(ctx, bytes_text(&text), text.size, path) : JS_EXCEPTION;
    bytes_free(&text);
    /* What a program adds to Object.prototype, such as a `type`, is no field of a package. */
    if (JS_IsObject(package) && JS_SetPrototype(ctx, package, JS_NULL) < 0) {
        JS_FreeValue(ctx, package);
        return JS_EXCEPTION;
    }
    if (!is_read || JS_IsObject(package)) return package;
    if (!JS_IsException(package)) {
        JS_FreeValue(ctx, package);
        return JS_NewObjectProto(ctx, JS_NULL);
    }
    JSValue details[] = {JS_NewString(ctx, path), JS_GetException(ctx)};
    JSValue error = builtin_call(ctx, "node/loader/packages", "notJson", countof(details), details);
    JS_FreeValue(ctx, details[0]);
    JS_FreeValue(ctx, details[1]);
    return JS_IsException(error) ? error : JS_Throw(ctx, error);
}

JSValue package_read(JSContext *ctx, const char *path) {
    Loader *loader = loader_of(ctx);
    JSValue package = loader ? JS_GetPropertyStr(ctx, loader->packages, path) : JS_EXCEPTION;
    if (!JS_IsUndefined(package)) return package;
    package = parse(ctx, path);
    if (!object_set(ctx, loader->packages, path, JS_DupValue(ctx, package)))
        value_replace(ctx, &package, JS_EXCEPTION);
    return package;
}

static Format format_of_package(JSContext *ctx, const char *path) {
    JSValue package = package_read(ctx, path);
    JSValue type = JS_IsException(package) ? package : JS_GetPropertyStr(ctx, package, "type");
    const char *name = JS_IsString(type) ? JS_ToCString(ctx, type) : NULL;
    Format format = JS_IsException(type) ? FORMAT_FAILED : FORMAT_UNDECLARED;
    if (name && strcmp(name, "module") == 0) format = FORMAT_MODULE;
    if (name && strcmp(name, "commonjs") == 0) format = FORMAT_COMMONJS;
    JS_FreeCString(ctx, name);
    JS_FreeValue(ctx, type);
    JS_FreeValue(ctx, package);
    return format;
}

Format declared_format(JSContext *ctx, const char *file) {
    const char *extension = extension_of(file);
    if (strcmp(extension, ".mjs") == 0 || strcmp(extension, ".mts") == 0) return FORMAT_MODULE;
    if (strcmp(extension, ".cjs") == 0 || strcmp(extension, ".cts") == 0) return FORMAT_COMMONJS;
    if (*extension && strcmp(extension, ".js") != 0 && !source_needs_transform(file))
        return FORMAT_UNDECLARED;
    Bytes path = {0};
    bool has_package = package_json_find(files_of(ctx), file, &path);
    Format format = has_package ? format_of_package(ctx, path.data) : FORMAT_UNDECLARED;
    bytes_free(&path);
    return format;
}
