/* The calls that add, remove and move names. */
#include <stdlib.h>

#include "platform/files/simulated/view.h"

/* Updates a folder that has gained or lost an entry. Each subfolder adds one to its count of links,
 * except on the file systems that always report 1. */
static void count_entry(View *view, Inode *folder, const Inode *inode, int change) {
    if (inode_is_folder(inode) && folder->status.links > 1)
        folder->status.links += (uint64_t)change;
    inode_touch(view, folder, true);
}

int view_create(View *view, Place *place, uint32_t mode) {
    int status = view_permits_creating(view, place->folder);
    if (status < 0) return status;
    Inode *inode = inode_new(view, place->folder, mode);
    if (!inode || folder_set(place->folder, place->name, inode) < 0) return -ENOMEM;
    if (!S_ISLNK(mode)) inode->status.mode &= ~view->umask;
    place->inode = inode;
    count_entry(view, place->folder, inode, +1);
    view_announce(view, place->folder, place->name, CHANGE_CREATED);
    return 0;
}

static int find_free_name(View *view, const char *path, bool is_for_folder, Place *place) {
    int status = view_walk(view, path, FOLLOW_NEVER, place);
    if (status < 0) return status;
    if (place->inode) return -EEXIST;
    return (place->has_slash && !is_for_folder) || place->folder->is_removed ? -ENOENT : 0;
}

static int create_at(View *view, const char *path, uint32_t mode, Place *place) {
    int status = find_free_name(view, path, S_ISDIR(mode), place);
    return status < 0 ? status : view_create(view, place, mode);
}

int view_mkdir(Files *files, const char *path, uint32_t mode) {
    return create_at(view_of(files), path, S_IFDIR | (mode & (ACCESSPERMS | S_ISVTX)), &(Place){0});
}

int view_mksock(Files *files, const char *path) {
    return create_at(view_of(files), path, S_IFSOCK | ACCESSPERMS, &(Place){0});
}

int view_symlink(Files *files, const char *text, const char *path) {
    if (!text[0]) return -ENOENT;
    if (strlen(text) >= PATH_MAX) return -ENAMETOOLONG;
    Place place;
    char *copy = strdup(text);
    int status = copy ? create_at(view_of(files), path, S_IFLNK | ACCESSPERMS, &place) : -ENOMEM;
    if (status < 0) {
        free(copy);
        return status;
    }
    place.inode->text = copy;
    place.inode->status.size = strlen(text);
    return 0;
}

int view_link(Files *files, const char *from_path, const char *to_path) {
    View *view = view_of(files);
    Place from, to;
    int status = view_find(view, LINK_AT(from_path), &from);
    if (status == 0) status = find_free_name(view, to_path, false, &to);
    if (status != 0) return status;
    if (from.folder->status.device != to.folder->status.device) return -EXDEV;
    status = view_permits_linking(view, from.inode);
    if (status == 0) status = view_permits_creating(view, to.folder);
    if (status == 0 && inode_is_folder(from.inode)) status = -EPERM;
    if (status == 0) status = folder_set(to.folder, to.name, from.inode);
    if (status < 0) return status;

    from.inode->status.links++;
    inode_touch(view, from.inode, false);
    count_entry(view, to.folder, from.inode, +1);
    view_announce(view, from.inode, NULL, CHANGE_STATUS);
    view_announce(view, to.folder, to.name, CHANGE_CREATED);
    return 0;
}

/* Whether the name may be removed or replaced. `as_folder` tells whether it has to be a folder, or
 * must not be one. */
static int check_removal(View *view, const Place *place, bool as_folder) {
    int status = view_permits_removing(view, place);
    if (status < 0 || inode_is_folder(place->inode) == as_folder) return status;
    return as_folder ? -ENOTDIR : -EISDIR;
}

static bool is_mount_point(const Place *place) {
    return inode_is_folder(place->inode) &&
           place->inode->status.device != place->folder->status.device;
}

static int check_empty(View *view, const Place *place) {
    if (is_mount_point(place)) return -EBUSY;
    Bytes listing = {0};
    int status = folder_list(view, place->inode, &listing);
    /* The disk does not show what an unreadable folder holds. */
    if (listing.size > 0 || status == -EACCES) status = -ENOTEMPTY;
    bytes_free(&listing);
    return status;
}

/* The inode has lost the name that it had there. */
static void drop_link(View *view, const Place *place) {
    Inode *inode = place->inode;
    count_entry(view, place->folder, inode, -1);
    inode->status.links = inode_is_folder(inode) ? 0 : inode->status.links - 1;
    inode->is_removed = inode->status.links == 0;
    inode_touch(view, inode, false);
    if (!inode_is_folder(inode)) view_announce(view, inode, NULL, CHANGE_STATUS);
    if (inode->is_removed) {
        view_announce(view, inode, NULL, CHANGE_DELETED);
        view_announce(view, inode, NULL, CHANGE_WATCH_ENDED);
    }
    inode_collect(inode);
}

static int remove_name(View *view, const Place *place) {
    int status = folder_set(place->folder, place->name, NULL);
    if (status < 0) return status;
    drop_link(view, place);
    view_announce(view, place->folder, place->name, CHANGE_DELETED);
    return 0;
}

int view_unlink(Files *files, const char *path) {
    View *view = view_of(files);
    Place place;
    int status = view_walk(view, path, FOLLOW_NEVER, &place);
    if (status < 0) return status;
    if (!place.inode) return -ENOENT;
    if (place.kind != PLACE_NAME || place.has_slash)
        return inode_is_folder(place.inode) ? -EISDIR : -ENOTDIR;
    status = check_removal(view, &place, false);
    return status < 0 ? status : remove_name(view, &place);
}

int view_rmdir(Files *files, const char *path) {
    View *view = view_of(files);
    Place place;
    int status = view_walk(view, path, FOLLOW_NEVER, &place);
    if (status < 0) return status;
    if (place.kind == PLACE_ROOT) return -EBUSY;
    if (place.kind == PLACE_DOT) return -EINVAL;
    if (place.kind == PLACE_DOTS) return -ENOTEMPTY;
    if (!place.inode) return -ENOENT;
    status = check_removal(view, &place, true);
    if (status == 0) status = check_empty(view, &place);
    return status < 0 ? status : remove_name(view, &place);
}

static int check_rename_paths(const Place *from, const Place *to) {
    if (from->folder->status.device != to->folder->status.device) return -EXDEV;
    if (from->kind != PLACE_NAME || to->kind != PLACE_NAME) return -EBUSY;
    if (!from->inode || to->folder->is_removed) return -ENOENT;
    if (!inode_is_folder(from->inode) && (from->has_slash || to->has_slash)) return -ENOTDIR;
    if (folder_is_within(to->folder, from->inode)) return -EINVAL;
    return to->inode && folder_is_within(from->folder, to->inode) ? -ENOTEMPTY : 0;
}

static int check_rename(View *view, const Place *from, const Place *to) {
    bool is_folder = inode_is_folder(from->inode);
    int status = view_permits_removing(view, from);
    if (status < 0) return status;
    status =
        to->inode ? check_removal(view, to, is_folder) : view_permits_creating(view, to->folder);
    if (status < 0 || !is_folder) return status;
    if (from->folder != to->folder) status = view_permits(view, from->inode, W_OK); /* for `..` */
    if (status == 0 && is_mount_point(from)) status = -EBUSY;
    return status == 0 && to->inode ? check_empty(view, to) : status;
}

/* A descriptor's changes are announced under the file's present name. */
static void rename_open_files(View *view, const Place *from, const Place *to) {
    for (size_t i = 0; i < view->open_files.capacity; i++) {
        OpenFile *open = view->open_files.slots[i].value;
        if (!open || open->place.inode != from->inode || open->place.folder != from->folder ||
            strcmp(open->place.name, from->name) != 0)
            continue;
        open->place.folder = to->folder;
        memcpy(open->place.name, to->name, sizeof to->name);
    }
}

int view_rename(Files *files, const char *from_path, const char *to_path) {
    View *view = view_of(files);
    Place from, to;
    int status = view_walk(view, from_path, FOLLOW_NEVER, &from);
    if (status == 0) status = view_walk(view, to_path, FOLLOW_NEVER, &to);
    if (status == 0) status = check_rename_paths(&from, &to);
    if (status != 0 || from.inode == to.inode) return status;
    status = check_rename(view, &from, &to);
    /* Only making an entry can fail. So the old name first gets an entry in the view, and removing
     * it below cannot fail with the rename half done. */
    if (status == 0) status = folder_set(from.folder, from.name, from.inode);
    if (status == 0) status = folder_set(to.folder, to.name, from.inode);
    if (status < 0) return status;
    folder_set(from.folder, from.name, NULL);

    count_entry(view, to.folder, from.inode, +1);
    count_entry(view, from.folder, from.inode, -1);
    inode_touch(view, from.inode, false);
    rename_open_files(view, &from, &to);
    view_announce(view, from.folder, from.name, CHANGE_MOVED_AWAY);
    view_announce(view, to.folder, to.name, CHANGE_MOVED_HERE);
    view_announce(view, from.inode, NULL, CHANGE_MOVED_AWAY);
    if (to.inode) drop_link(view, &to);
    return 0;
}
