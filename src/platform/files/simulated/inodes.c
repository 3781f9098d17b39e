/* Making inodes, keeping their status, and freeing them. */
#include <stdlib.h>

#include "platform/files/simulated/view.h"

/* Above the numbers that file systems give out, and still exact in a double. */
#define FIRST_NUMBER (UINT64_C(1) << 48)

static Inode *allocate(View *view) {
    Inode *inode = calloc(1, sizeof *inode);
    if (inode) list_append(&view->inodes, &inode->link);
    return inode;
}

static struct timespec timespec_of(Time time) {
    return (struct timespec){(time_t)(time / SECOND), (long)(time % SECOND)};
}

Inode *inode_new(View *view, const Inode *folder, uint32_t mode) {
    Inode *inode = allocate(view);
    if (!inode) return NULL;
    bool inherits_group = folder && folder->status.mode & S_ISGID;
    uint32_t group = inherits_group ? folder->status.group : getegid();
    if (inherits_group && S_ISDIR(mode))
        mode |= S_ISGID;
    else if (mode & S_IXGRP && !user_is_in_group(group))
        mode &= ~(uint32_t)S_ISGID;

    struct timespec now = timespec_of(virtual_time_since_epoch(view->scheduler));
    inode->status = (FileStatus){
        .device = folder ? folder->status.device : 0,
        .inode = FIRST_NUMBER + ++view->last_number,
        .links = S_ISDIR(mode) ? 2 : 1,
        .size = S_ISDIR(mode) ? CONTENTS_PAGE_SIZE : 0,
        .block_size = CONTENTS_PAGE_SIZE,
        .mode = mode,
        .user = geteuid(),
        .group = group,
        .accessed = now,
        .modified = now,
        .changed = now,
        .born = now,
    };
    inode->has_own_status = true;
    inode->is_written = S_ISREG(mode);
    return inode;
}

/* A file system reuses the inode number of a removed file, so type and birth time are compared
 * too. */
static bool is_same_file(const FileStatus *a, const FileStatus *b) {
    return a->device == b->device && a->inode == b->inode &&
           (a->mode & S_IFMT) == (b->mode & S_IFMT) && a->born.tv_sec == b->born.tv_sec &&
           a->born.tv_nsec == b->born.tv_nsec;
}

Inode *inode_of_disk(View *view, const FileStatus *status) {
    uint64_t key = status->inode ^ random_next(&(Random){status->device});
    Inode *inode = table_get(&view->disk_inodes, key);
    if (!inode || !is_same_file(&inode->status, status)) {
        inode = allocate(view);
        if (!inode || !table_put(&view->disk_inodes, key, inode)) return NULL;
    }
    inode_follow_disk(inode, status);
    return inode;
}

int inode_set_disk_path(Inode *inode, const char *path) {
    if (inode->disk_path && strcmp(inode->disk_path, path) == 0) return 0;
    char *copy = strdup(path);
    if (!copy) return -ENOMEM;
    free(inode->disk_path);
    inode->disk_path = copy;
    return 0;
}

void inode_follow_disk(Inode *inode, const FileStatus *status) {
    if (!inode->has_own_status)
        inode->status = *status;
    else if (!inode->is_written)
        inode->status.size = status->size;
}

/* Virtual time may stand still, or be earlier than the times on the disk. A file's change time
 * still has to go up with each change, so it moves by at least 1 µs. */
void inode_touch(View *view, Inode *inode, bool is_modified) {
    FileStatus *status = &inode->status;
    Time before = (Time)status->changed.tv_sec * SECOND + status->changed.tv_nsec;
    Time now = virtual_time_since_epoch(view->scheduler);
    status->changed = timespec_of(time_max(now, before + MICROSECOND));
    if (is_modified) status->modified = status->changed;
    inode->has_own_status = true;
}

int inode_read_link(View *view, const Inode *inode, Bytes *text) {
    if (!inode->text) return view->below->readlink(view->below, inode->disk_path, text);
    bytes_append_text(text, inode->text);
    return text->failed ? -ENOMEM : 0;
}

/* Folders are not freed here: a removed one may still be the current folder, or the parent of
 * that. */
void inode_collect(Inode *inode) {
    if (!inode->is_removed || inode->users > 0 || inode_is_folder(inode)) return;
    if (inode->disk_path)
        contents_truncate(&inode->contents, 0);
    else
        inode_free(inode);
}

void inode_free(Inode *inode) {
    for (size_t i = 0; i < inode->entries.capacity; i++) {
        for (Entry *entry = inode->entries.slots[i].value, *next; entry; entry = next) {
            next = entry->next;
            free(entry);
        }
    }
    table_free(&inode->entries);
    contents_truncate(&inode->contents, 0);
    list_remove(&inode->link);
    free(inode->disk_path);
    free(inode->text);
    free(inode->name);
    free(inode);
}
