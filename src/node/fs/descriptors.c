#include "node/fs/descriptors.h"

#include <stdlib.h>
#include <string.h>

#include "engine/bind/values.h"
#include "platform/files/files.h"
#include "platform/platform.h"

typedef struct Descriptor {
    uint64_t device, inode;
    char path[];
} Descriptor;

/* Whether `fd` is still the file that script opened. A socket may have taken the descriptor over
 * and closed it, and the number may since have been given to another file. */
static bool is_still_open(Files *files, int fd, const Descriptor *descriptor) {
    FileStatus file;
    return files->stat(files, OPEN_FILE(fd), &file) == 0 && file.device == descriptor->device &&
           file.inode == descriptor->inode;
}

static void close_descriptors(JSContext *ctx, void *state) {
    Files *files = platform_of(loop_of(ctx))->files;
    Table *table = state;
    for (size_t i = 0; i < table->capacity; i++) {
        const TableSlot *slot = &table->slots[i];
        if (slot->value && is_still_open(files, (int)slot->key, slot->value))
            files->close(files, (int)slot->key);
        free(slot->value);
    }
    table_free(table);
}

static const StateType descriptors_state = {sizeof(Table), NULL, close_descriptors};

static Descriptor *find(JSContext *ctx, int fd) {
    Table *table = engine_state(ctx, &descriptors_state);
    if (!table) discard_exception(ctx);
    return table ? table_get(table, (uint64_t)fd) : NULL;
}

bool descriptor_remember(JSContext *ctx, int fd, const char *path) {
    Table *table = engine_state(ctx, &descriptors_state);
    if (!table) return false;
    descriptor_forget(ctx, fd);

    size_t length = path ? strlen(path) : 0;
    Descriptor *descriptor = calloc(1, sizeof *descriptor + length + 1);
    if (!descriptor || !table_put(table, (uint64_t)fd, descriptor)) {
        free(descriptor);
        JS_ThrowOutOfMemory(ctx);
        return false;
    }
    if (path) memcpy(descriptor->path, path, length + 1);
    Files *files = platform_of(loop_of(ctx))->files;
    FileStatus file;
    if (files->stat(files, OPEN_FILE(fd), &file) == 0) {
        descriptor->device = file.device;
        descriptor->inode = file.inode;
    }
    return true;
}

bool descriptor_forget(JSContext *ctx, int fd) {
    if (!find(ctx, fd)) return false;
    free(table_remove(engine_state(ctx, &descriptors_state), (uint64_t)fd));
    return true;
}

bool descriptor_is_known(JSContext *ctx, int fd) {
    return find(ctx, fd) != NULL;
}

const char *descriptor_path(JSContext *ctx, int fd) {
    const Descriptor *descriptor = find(ctx, fd);
    return descriptor && descriptor->path[0] ? descriptor->path : NULL;
}
