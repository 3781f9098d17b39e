/* From a request that has succeeded to what script gets. */
#include <stdlib.h>
#include <string.h>

#include "engine/bind/builtins.h"
#include "engine/bind/objects.h"
#include "node/fs/descriptors.h"
#include "node/fs/request.h"

static JSValue text_or_bytes(JSContext *ctx, const Request *request, const char *data,
                             size_t size) {
    return request->variant ? uint8_array_copy(ctx, data, size) : string_from_utf8(ctx, data, size);
}

JSValue result_count(JSContext *ctx, Request *request) {
    return JS_NewInt64(ctx, request->count);
}

JSValue result_descriptor(JSContext *ctx, Request *request) {
    if (!descriptor_remember(ctx, request->fd, request->subject)) return JS_EXCEPTION;
    request->owns_fd = false;
    return JS_NewInt32(ctx, request->fd);
}

JSValue result_filled_target(JSContext *ctx, Request *request) {
    size_t size = request->data.size;
    if (JS_IsUndefined(request->target)) return JS_NewInt64(ctx, (int64_t)size); /* filled early */
    uint8_t *target = typed_array_bytes(ctx, request->target, &size);
    if (!target) return JS_EXCEPTION;
    if (size > request->data.size) size = request->data.size;
    memcpy(target, bytes_text(&request->data), size);
    return JS_NewInt64(ctx, (int64_t)size);
}

JSValue result_data(JSContext *ctx, Request *request) {
    return text_or_bytes(ctx, request, bytes_text(&request->data), request->data.size);
}

JSValue result_contents(JSContext *ctx, Request *request) {
    uint64_t size = request->stat.size ? request->stat.size : request->data.size;
    if (size <= FILE_SIZE_MAX) return result_data(ctx, request);
    JSValue detail = JS_NewInt64(ctx, (int64_t)size);
    JSValue error = builtin_call(ctx, "node/fs/errors", "fileTooLarge", 1, &detail);
    return JS_IsException(error) ? error : JS_Throw(ctx, error);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The UV_DIRENT_ number of fs.constants, which is its place here. */
static int entry_type(int type) {
    static const int types[] = {DT_UNKNOWN, DT_REG,  DT_DIR, DT_LNK,
                                DT_FIFO,    DT_SOCK, DT_CHR, DT_BLK};
    int place = countof(types) - 1;
    while (place > 0 && types[place] != type)
        place--;
    return place;
}

/* [name, type, name, type, ...], sorted by name. */
JSValue result_entries(JSContext *ctx, Request *request) {
    Bytes index = {0};
    for (const char *name = NULL; (name = listing_next(&request->data, name));)
        bytes_append(&index, (const void *)&name, sizeof name);
    const char **entries = (const char **)index.data;
    uint32_t count = (uint32_t)(index.size / sizeof *entries);
    if (count) qsort((void *)entries, count, sizeof *entries, compare_names);

    JSValue array = index.failed ? JS_ThrowOutOfMemory(ctx) : JS_NewArray(ctx);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = entries[i];
        array_put(ctx, &array, 2 * i, text_or_bytes(ctx, request, name, strlen(name)));
        array_put(ctx, &array, 2 * i + 1, JS_NewInt32(ctx, entry_type(name[-1])));
    }
    bytes_free(&index);
    return array;
}

static JSValue integers(JSContext *ctx, const Request *request, const uint64_t *fields,
                        uint32_t count) {
    JSValue array = JS_NewArray(ctx);
    for (uint32_t i = 0; i < count; i++) {
        JSValue field = request->variant ? JS_NewBigUint64(ctx, fields[i])
                                         : JS_NewFloat64(ctx, (double)fields[i]);
        array_put(ctx, &array, i, field);
    }
    return array;
}

/* In the order of fs.Stats. Times are in milliseconds, or as bigints in nanoseconds. */
JSValue result_stats(JSContext *ctx, Request *request) {
    const FileStatus *file = &request->stat;
    const uint64_t fields[] = {file->device, file->mode,           file->links,      file->user,
                               file->group,  file->special_device, file->block_size, file->inode,
                               file->size,   file->blocks};
    const struct timespec times[] = {file->accessed, file->modified, file->changed, file->born};

    JSValue array = integers(ctx, request, fields, countof(fields));
    for (uint32_t i = 0; i < countof(times); i++) {
        uint64_t nanoseconds = (uint64_t)times[i].tv_sec * SECOND + (uint64_t)times[i].tv_nsec;
        double milliseconds = (double)times[i].tv_sec * 1e3 + time_to_ms(times[i].tv_nsec);
        JSValue time = request->variant ? JS_NewBigInt64(ctx, (int64_t)nanoseconds)
                                        : JS_NewFloat64(ctx, milliseconds);
        array_put(ctx, &array, countof(fields) + i, time);
    }
    return array;
}

JSValue result_statfs(JSContext *ctx, Request *request) {
    const FileSystemStatus *system = &request->system;
    const uint64_t fields[] = {system->type,   system->block_size,  system->fragment_size,
                               system->blocks, system->free_blocks, system->available_blocks,
                               system->files,  system->free_files};
    return integers(ctx, request, fields, countof(fields));
}
