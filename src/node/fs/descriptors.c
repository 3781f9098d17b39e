#include "node/fs/descriptors.h"

#include <stdlib.h>
#include <string.h>

#include "agent/agent.h"
#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "platform/files/files.h"
#include "platform/platform.h"

typedef struct Descriptor {
    uint64_t device, inode;
    char path[];
} Descriptor;

typedef struct Descriptors {
    Table table;
    bool are_left_open;
} Descriptors;

/* Whether `fd` is still the file that script opened. A socket may have taken the descriptor over
 * and closed it, and the number may since have been given to another file. */
static bool is_still_open(Files *files, int fd, const Descriptor *descriptor) {
    FileStatus file;
    return files->stat(files, OPEN_FILE(fd), &file) == 0 && file.device == descriptor->device &&
           file.inode == descriptor->inode;
}

static void close_descriptors(JSContext *ctx, void *state) {
    Files *files = platform_of(loop_of(ctx))->files;
    Descriptors *all = state;
    Table *table = &all->table;
    for (size_t i = 0; i < table->capacity; i++) {
        const TableSlot *slot = &table->slots[i];
        if (slot->value && !all->are_left_open && is_still_open(files, (int)slot->key, slot->value))
            files->close(files, (int)slot->key);
        free(slot->value);
    }
    table_free(table);
}

static Descriptors *descriptors_of(JSContext *ctx) {
    static const StateType type = {sizeof(Descriptors), NULL, close_descriptors};
    return engine_state(ctx, &type);
}

static Descriptor *find(JSContext *ctx, int fd) {
    const Descriptors *all = descriptors_of(ctx);
    if (!all) discard_exception(ctx);
    return all ? table_get(&all->table, (uint64_t)fd) : NULL;
}

/* A worker could close, as it ends, a descriptor that another thread has meanwhile been given. */
static void warn_of_mixup(JSContext *ctx, int fd, bool is_opening) {
    const Descriptors *all = agent_of(ctx)->worker ? descriptors_of(ctx) : NULL;
    if (!all || all->are_left_open) return;
    JSValueConst arguments[] = {JS_NewInt32(ctx, fd), JS_NewBool(ctx, is_opening)};
    if (JS_IsException(builtin_call(ctx, "node/worker/process", "warnOfDescriptor", 2, arguments)))
        discard_exception(ctx);
}

bool descriptors_leave_open(JSContext *ctx) {
    Descriptors *all = descriptors_of(ctx);
    if (all) all->are_left_open = true;
    return all != NULL;
}

bool descriptor_remember(JSContext *ctx, int fd, const char *path) {
    Descriptors *all = descriptors_of(ctx);
    if (!all) return false;
    Table *table = &all->table;
    if (find(ctx, fd)) {
        free(table_remove(table, (uint64_t)fd));
        warn_of_mixup(ctx, fd, true);
    }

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
    bool is_known = find(ctx, fd) != NULL;
    if (is_known)
        free(table_remove(&descriptors_of(ctx)->table, (uint64_t)fd));
    else
        warn_of_mixup(ctx, fd, false);
    return is_known;
}

bool descriptor_is_known(JSContext *ctx, int fd) {
    return find(ctx, fd) != NULL;
}

const char *descriptor_path(JSContext *ctx, int fd) {
    const Descriptor *descriptor = find(ctx, fd);
    return descriptor && descriptor->path[0] ? descriptor->path : NULL;
}
