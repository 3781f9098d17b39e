/* From the values that script passes to the fields of a request. */
#include <stdlib.h>
#include <string.h>

#include "engine/bind/held_bytes.h"
#include "engine/bind/objects.h"
#include "node/fs/descriptors.h"
#include "node/fs/request.h"

static bool take_path(JSContext *ctx, JSValueConst value, Request *request) {
    Bytes path = {0};
    bool copied = bytes_append_data(ctx, &path, value);
    *(request->path ? &request->second_path : &request->path) = path.data;
    return copied;
}

static bool take_number(JSContext *ctx, JSValueConst value, Request *request) {
    size_t index = request->number_count++;
    if (JS_ToInt64Ext(ctx, &request->integers[index], value)) return false;
    return !JS_IsNumber(value) || JS_ToFloat64(ctx, &request->numbers[index], value) == 0;
}

/* `kind` is a letter of a signature. */
static bool take_argument(JSContext *ctx, char kind, JSValueConst value, Request *request) {
    if (kind == 'e') kind = JS_IsNumber(value) ? 'd' : 'p';
    switch (kind) {
    case 'p':
        return take_path(ctx, value, request);
    case 'c':
    case 'd':
        return JS_ToInt32(ctx, &request->fd, value) == 0;
    case 'f':
        return JS_ToInt32(ctx, &request->flags, value) == 0;
    case 'i':
        if (!JS_IsUndefined(request->callback)) request->held = held_bytes_keep(ctx, value);
        return held_bytes_append(ctx, &request->data, value);
    case 'o':
        request->target = JS_DupValue(ctx, value);
        return true;
    case 'v':
        request->variant = JS_ToBool(ctx, value);
        return true;
    default:
        return take_number(ctx, value, request);
    }
}

bool request_take_arguments(JSContext *ctx, Request *request, JSValueConst array) {
    const char *signature = request->call->signature;
    bool taken = true;
    for (uint32_t i = 0; taken && signature[i]; i++) {
        JSValue value = JS_GetPropertyUint32(ctx, array, i);
        taken = !JS_IsException(value) && take_argument(ctx, signature[i], value, request);
        JS_FreeValue(ctx, value);
    }
    return taken;
}

static char *absolute_path(Files *files, const char *path) {
    Bytes whole = {0};
    if (files_absolute_path(files, path, &whole) < 0) bytes_free(&whole);
    return whole.data;
}

/* Appends the real path of as much of an absolute path as exists, and then the rest. */
static void follow_links(Files *files, char *path, Bytes *real) {
    char *slash = strrchr(path, '/');
    if (files->realpath(files, path, real) == 0 || !slash) return;
    *slash = '\0';
    if (slash > path) follow_links(files, path, real);
    *slash = '/';
    bytes_append_text(real, slash);
}

/* The search assumes that files with different paths are independent, so links are resolved. A file
 * that still has several paths, such as a hard link, gets none, and may then conflict with any
 * other. */
char *request_path_of_file(const Request *request, const char *path) {
    Files *files = request->files;
    char *absolute = absolute_path(files, path);
    bool is_compared = request->steered &&
                       (!JS_IsUndefined(request->callback) || loop_of(request->steered)->observer);
    if (!absolute || !is_compared) return absolute;
    Bytes real = {0};
    follow_links(files, absolute, &real);
    free(absolute);
    FileStatus status;
    if (real.failed || (files->stat(files, LINK_AT(real.data), &status) == 0 &&
                        (S_ISLNK(status.mode) || (S_ISREG(status.mode) && status.links > 1))))
        bytes_free(&real);
    return real.data;
}

void request_find_subject(JSContext *ctx, Request *request) {
    const char *path = request->path ? request->path : descriptor_path(ctx, request->fd);
    char *subject = request->subject = path ? request_path_of_file(request, path) : NULL;
    if (!subject || !request->second_path) return;

    char *other = request_path_of_file(request, request->second_path);
    size_t shared = 1;
    for (size_t i = 1; other && subject[i] && subject[i] == other[i]; i++) {
        if (subject[i] == '/') shared = i;
    }
    subject[shared] = '\0';
    free(other);
}
