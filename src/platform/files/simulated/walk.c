/* From a path or a descriptor to an inode. */
#include <stdlib.h>

#include "platform/files/simulated/view.h"

enum {
    LINK_LIMIT = 40 /* in one path, as on Linux */
};

typedef struct Walk {
    View *view;
    Place *place;
    int links_left;
} Walk;

static int find_descriptor(View *view, int fd, Place *place) {
    const OpenFile *open = view_open_file(view, fd);
    FileStatus file;
    if (open) {
        *place = open->place;
        if (open->origin == 0 && view->below->stat(view->below, OPEN_FILE(fd), &file) == 0)
            inode_follow_disk(place->inode, &file);
        return 0;
    }
    int status = view->below ? view->below->stat(view->below, OPEN_FILE(fd), &file) : -EBADF;
    if (status < 0) return status;
    *place = (Place){.inode = inode_of_disk(view, &file), .kind = PLACE_KERNEL_DESCRIPTOR};
    (void)snprintf(place->name, sizeof place->name, "/proc/self/fd/%d", fd);
    if (!place->inode) return -ENOMEM;
    return place->inode->disk_path ? 0 : inode_set_disk_path(place->inode, place->name);
}

/* A link in /proc/self/fd leads to the open file itself, whatever its text says. This gives that
 * link's descriptor, or -1 for any other link. */
static int descriptor_behind(const Place *place) {
    const char *folder = place->folder->disk_path;
    if (!folder || strncmp(folder, "/proc/", strlen("/proc/")) != 0) return -1;
    char *rest;
    bool is_own = strtol(folder + strlen("/proc/"), &rest, 10) == getpid() && !strcmp(rest, "/fd");
    return is_own ? (int)strtol(place->name, NULL, 10) : -1;
}

static int walk_from(Walk *walk, Inode *folder, const char *path, Follow follow);

static int follow_link(Walk *walk, Follow follow) {
    if (walk->links_left-- == 0) return -ELOOP;
    Place *place = walk->place, open;
    bool has_slash = place->has_slash;
    int fd = descriptor_behind(place), status = 0;
    if (fd >= 0 && find_descriptor(walk->view, fd, &open) == 0 &&
        (open.folder || !inode_is_folder(open.inode))) {
        *place = open;
    } else {
        Bytes text = {0};
        status = inode_read_link(walk->view, place->inode, &text);
        if (status == 0) status = walk_from(walk, place->folder, text.data, follow);
        bytes_free(&text);
    }
    place->has_slash |= has_slash;
    return status;
}

/* Takes one name off the front of `path`, and goes there. */
static int step(Walk *walk, Inode *folder, const char **path, Follow follow) {
    const char *name = *path;
    size_t size = strcspn(name, "/");
    *path += size + strspn(name + size, "/");
    int status = view_permits(walk->view, folder, X_OK);
    if (status < 0) return status;

    Place *place = walk->place;
    *place = (Place){.folder = folder, .has_slash = name[size] == '/'};
    if (size <= 2 && strspn(name, ".") == size) {
        place->kind = size == 1 ? PLACE_DOT : PLACE_DOTS;
        place->inode = size == 1 ? folder : folder->parent;
        return 0;
    }
    if (**path) follow = FOLLOW_ALWAYS;
    if (place->has_slash && follow >= FOLLOW_TO_CREATE) return -EISDIR;
    if (size > NAME_MAX) return folder->is_removed ? -ENOENT : -ENAMETOOLONG;
    memcpy(place->name, name, size);
    status = folder_look_up(walk->view, folder, place->name, &place->inode);
    if (status < 0 || !place->inode || !S_ISLNK(place->inode->status.mode)) return status;

    if (follow == FOLLOW_AT_SLASH && place->has_slash) follow = FOLLOW_ALWAYS;
    return follow == FOLLOW_ALWAYS || follow == FOLLOW_TO_CREATE ? follow_link(walk, follow) : 0;
}

static int walk_from(Walk *walk, Inode *folder, const char *path, Follow follow) {
    Place *place = walk->place;
    if (path[0] == '/') folder = walk->view->root;
    *place = (Place){.folder = folder, .inode = folder, .kind = PLACE_ROOT};
    for (path += strspn(path, "/"); *path;) {
        if (!place->inode) return -ENOENT;
        if (!inode_is_folder(place->inode)) return -ENOTDIR;
        int status = step(walk, place->inode, &path, follow);
        if (status < 0) return status;
    }
    return 0;
}

int view_walk(View *view, const char *path, Follow follow, Place *place) {
    if (!path[0]) return -ENOENT;
    if (strlen(path) >= PATH_MAX) return -ENAMETOOLONG;
    return walk_from(&(Walk){view, place, LINK_LIMIT}, view->current_folder, path, follow);
}

int view_find(View *view, FileTarget target, Place *place) {
    if (!target.path) return find_descriptor(view, target.fd, place);
    int status =
        view_walk(view, target.path, target.is_link ? FOLLOW_AT_SLASH : FOLLOW_ALWAYS, place);
    if (status < 0) return status;
    if (!place->inode) return -ENOENT;
    return place->has_slash && !inode_is_folder(place->inode) ? -ENOTDIR : 0;
}

int place_path(const Place *place, Bytes *path) {
    if (!place->folder) return -ENOENT;
    if (place->inode && inode_is_folder(place->inode)) return folder_path(place->inode, NULL, path);
    return folder_path(place->folder, place->name, path);
}
