/* The names in a folder: the view's own entries, over those of the disk. */
#include <dirent.h>
#include <stdlib.h>

#include "base/hash.h"
#include "platform/files/simulated/view.h"

static uint64_t key_of(const char *name) {
    return hash_bytes(name, strlen(name));
}

Entry *folder_entry(const Inode *folder, const char *name) {
    Entry *entry = table_get(&folder->entries, key_of(name));
    while (entry && strcmp(entry->name, name) != 0)
        entry = entry->next;
    return entry;
}

static Entry *find_or_add_entry(Inode *folder, const char *name) {
    Entry *entry = folder_entry(folder, name);
    if (entry) return entry;
    size_t size = strlen(name) + 1;
    entry = calloc(1, sizeof *entry + size);
    if (!entry) return NULL;
    memcpy(entry->name, name, size);
    entry->next = table_get(&folder->entries, key_of(name));
    if (table_put(&folder->entries, key_of(name), entry)) return entry;
    free(entry);
    return NULL;
}

/* A folder knows where it is, for `..` and for its path. */
static bool set_parent(Inode *inode, Inode *parent, const char *name) {
    char *copy = strdup(name);
    if (!copy) return false;
    free(inode->name);
    inode->name = copy;
    inode->parent = parent;
    return true;
}

static int look_up_on_disk(View *view, Inode *folder, const char *name, Inode **inode) {
    Bytes path = {0};
    FileStatus file;
    int status = folder_disk_path(folder, name, &path);
    if (status == 0) status = view->below->stat(view->below, LINK_AT(path.data), &file);
    if (status == 0) {
        *inode = inode_of_disk(view, &file);
        status = *inode ? inode_set_disk_path(*inode, path.data) : -ENOMEM;
    }
    bytes_free(&path);
    if (status != 0 || !inode_is_folder(*inode)) return status == -ENOENT ? 0 : status;

    /* With a bind mount, a folder can appear inside itself. Its parents must not form a circle. */
    if (!folder_is_within(folder, *inode) && !set_parent(*inode, folder, name)) return -ENOMEM;
    Entry *entry = view->below_may_change ? NULL : find_or_add_entry(folder, name);
    if (entry) entry->inode = *inode;
    return 0;
}

int folder_look_up(View *view, Inode *folder, const char *name, Inode **inode) {
    const Entry *entry = folder_entry(folder, name);
    bool is_known = entry && (entry->is_change || !view->below_may_change);
    *inode = is_known ? entry->inode : NULL;
    if (is_known || !folder->disk_path || folder->is_removed) return 0;
    return look_up_on_disk(view, folder, name, inode);
}

int folder_set(Inode *folder, const char *name, Inode *inode) {
    if (!inode && !folder->disk_path) {
        folder_forget(folder, name);
        return 0;
    }
    Entry *entry = find_or_add_entry(folder, name);
    if (!entry || (inode && inode_is_folder(inode) && !set_parent(inode, folder, name)))
        return -ENOMEM;
    entry->inode = inode;
    entry->is_change = true;
    return 0;
}

void folder_forget(Inode *folder, const char *name) {
    Entry *entry = folder_entry(folder, name), *other = table_get(&folder->entries, key_of(name));
    if (!entry) return;
    if (other != entry) {
        while (other->next != entry)
            other = other->next;
        other->next = entry->next;
    } else {
        table_remove(&folder->entries, key_of(name));
        if (entry->next) table_put(&folder->entries, key_of(name), entry->next);
    }
    free(entry);
}

int folder_list(View *view, Inode *folder, Bytes *listing) {
    if (folder->is_removed) return 0;
    Bytes on_disk = {0};
    int status = folder->disk_path
                     ? view->below->list(view->below, FILE_AT(folder->disk_path), &on_disk)
                     : 0;
    for (const char *name = NULL; status == 0 && (name = listing_next(&on_disk, name));) {
        const Entry *entry = folder_entry(folder, name);
        if (!entry || !entry->is_change) listing_append(listing, (unsigned char)name[-1], name);
    }
    bytes_free(&on_disk);

    for (size_t i = 0; i < folder->entries.capacity; i++) {
        for (const Entry *entry = folder->entries.slots[i].value; entry; entry = entry->next) {
            if (entry->is_change && entry->inode)
                listing_append(listing, IFTODT(entry->inode->status.mode), entry->name);
        }
    }
    return listing->failed ? -ENOMEM : status;
}

int folder_path(const Inode *folder, const char *name, Bytes *path) {
    size_t size = 0, name_size = name ? strlen(name) : 0;
    for (const Inode *at = folder; at != at->parent; at = at->parent)
        size += 1 + strlen(at->name);
    if (size + 1 + name_size >= PATH_MAX) return -ENAMETOOLONG;

    char *end = bytes_extend(path, size);
    for (const Inode *at = folder; end && at != at->parent; at = at->parent) {
        size -= 1 + strlen(at->name);
        end[size] = '/';
        memcpy(end + size + 1, at->name, strlen(at->name));
    }
    if (name || folder == folder->parent) bytes_printf(path, "/%s", name ? name : "");
    if (path->failed) return -ENOMEM;
    return folder->is_removed ? -ENOENT : 0;
}

int folder_disk_path(const Inode *folder, const char *name, Bytes *path) {
    bytes_append_text(path, folder->disk_path);
    if (folder->disk_path[1]) bytes_append_text(path, "/");
    bytes_append_text(path, name);
    return path->failed ? -ENOMEM : 0;
}

bool folder_is_within(const Inode *folder, const Inode *ancestor) {
    while (folder != ancestor && folder != folder->parent)
        folder = folder->parent;
    return folder == ancestor;
}
