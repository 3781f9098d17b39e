/* Making a view, its table of calls, and the calls that change no file. */
#include "platform/files/simulated/view.h"

#include <stdlib.h>

enum {
    MEMORY_FILE_SYSTEM = 0x01021994, /* tmpfs, to statfs() */
    USUAL_UMASK = 022
};

static int find_folder(View *view, FileTarget target, Place *place) {
    int status = view_find(view, target, place);
    return status == 0 && !inode_is_folder(place->inode) ? -ENOTDIR : status;
}

static int view_list(Files *files, FileTarget target, Bytes *listing) {
    View *view = view_of(files);
    OpenFile *open = target.path ? NULL : view_open_file(view, target.fd);
    if (!target.path && !open)
        return view->below ? view->below->list(view->below, target, listing) : -EBADF;
    Place place;
    int status = find_folder(view, target, &place);
    if (status == 0 && !open) status = view_permits(view, place.inode, R_OK);
    if (status < 0 || (open && open->position++ > 0)) return status;
    return folder_list(view, place.inode, listing);
}

static int view_readlink(Files *files, const char *path, Bytes *text) {
    Place place;
    int status = view_find(view_of(files), LINK_AT(path), &place);
    if (status < 0) return status;
    if (!S_ISLNK(place.inode->status.mode)) return -EINVAL;
    return inode_read_link(view_of(files), place.inode, text);
}

static int view_realpath(Files *files, const char *path, Bytes *real) {
    View *view = view_of(files);
    Place place;
    int status = view_find(view, FILE_AT(path), &place);
    if (status < 0) return status;
    if (place.kind != PLACE_KERNEL_DESCRIPTOR) return place_path(&place, real);
    return view->below->realpath(view->below, place.name, real);
}

static int view_locate(Files *files, const char *path, Bytes *on_disk) {
    Place place;
    int status = view_find(view_of(files), FILE_AT(path), &place);
    if (status < 0) return status;
    const char *found = place.kind == PLACE_KERNEL_DESCRIPTOR ? place.name : place.inode->disk_path;
    if (!found) return -ENOENT;
    bytes_append_text(on_disk, found);
    return on_disk->failed ? -ENOMEM : 0;
}

static int view_statfs(Files *files, const char *path, FileSystemStatus *system) {
    View *view = view_of(files);
    Place place;
    int status = view_find(view, FILE_AT(path), &place);
    if (status < 0) return status;
    *system = (FileSystemStatus){MEMORY_FILE_SYSTEM, CONTENTS_PAGE_SIZE, CONTENTS_PAGE_SIZE};
    const Inode *inode = place.inode->disk_path ? place.inode : place.folder;
    while (!inode->disk_path && inode != inode->parent)
        inode = inode->parent;
    return inode->disk_path ? view->below->statfs(view->below, inode->disk_path, system) : 0;
}

static int view_getcwd(Files *files, Bytes *path) {
    return folder_path(view_of(files)->current_folder, NULL, path);
}

static int view_chdir(Files *files, const char *path) {
    View *view = view_of(files);
    Place place;
    int status = find_folder(view, FILE_AT(path), &place);
    if (status == 0) status = view_permits(view, place.inode, X_OK);
    if (status == 0) view->current_folder = place.inode;
    return status;
}

static uint32_t view_umask(Files *files, uint32_t mask) {
    View *view = view_of(files);
    uint32_t before = view->umask;
    view->umask = mask & ACCESSPERMS;
    if (view->below) view->below->umask(view->below, mask); /* for children */
    return before;
}

/* Without a disk, a child sees nothing. */
static const char *share_nothing(Files *files, const ChildFiles *child) {
    return "/";
}

static void view_free(Files *files) {
    view_destroy(view_of(files));
    free(view_of(files));
}

static const Files calls = {
    .open = view_open,
    .close = view_close,
    .read = view_read,
    .write = view_write,
    .truncate = view_truncate,
    .sync = view_sync,
    .stat = view_stat,
    .statfs = view_statfs,
    .access = view_access,
    .chmod = view_chmod,
    .chown = view_chown,
    .utimes = view_utimes,
    .list = view_list,
    .mkdir = view_mkdir,
    .mkdtemp = view_mkdtemp,
    .rmdir = view_rmdir,
    .unlink = view_unlink,
    .rename = view_rename,
    .copy = view_copy,
    .link = view_link,
    .symlink = view_symlink,
    .mksock = view_mksock,
    .readlink = view_readlink,
    .realpath = view_realpath,
    .getcwd = view_getcwd,
    .chdir = view_chdir,
    .umask = view_umask,
    .watch = view_watch,
    .unwatch = view_unwatch,
    .poll = view_poll,
    .locate = view_locate,
    .share_with_child = share_nothing,
    .free = view_free,
};

static bool begin_as_disk(View *view) {
    Files *below = view->below;
    view->umask = below->umask(below, USUAL_UMASK);
    below->umask(below, view->umask);
    FileStatus root;
    if (below->stat(below, FILE_AT("/"), &root) < 0) return false;
    view->root = inode_of_disk(view, &root);
    if (!view->root || inode_set_disk_path(view->root, "/") < 0) return false;
    view->root->parent = view->root;

    Bytes path = {0};
    int status = below->getcwd(below, &path);
    if (status == 0) status = view_chdir(&view->files, path.data);
    bytes_free(&path);
    if (status == 0 || status == -ENOMEM) return status == 0;
    /* The process is in a folder that no path leads to. */
    Inode *gone = view->current_folder = inode_new(view, view->root, S_IFDIR | S_IRWXU);
    if (!gone) return false;
    gone->parent = gone;
    gone->is_removed = true;
    return true;
}

static bool begin_empty(View *view) {
    view->umask = USUAL_UMASK;
    view->root = view->current_folder =
        inode_new(view, NULL, S_IFDIR | (ACCESSPERMS & ~USUAL_UMASK));
    if (view->root) view->root->parent = view->root;
    return view->root;
}

bool view_init(View *view, Files *below, const Scheduler *scheduler) {
    *view = (View){.files = calls, .below = below, .scheduler = scheduler};
    view->files.disk = below ? below->disk : NULL;
    list_init(&view->inodes);
    list_init(&view->watches);
    list_init(&view->noticed);
    return below ? begin_as_disk(view) : begin_empty(view);
}

void view_destroy(View *view) {
    table_free_with_values(&view->open_files);
    list_for_each (link, &view->inodes)
        inode_free(container_of(link, Inode, link));
    table_free(&view->disk_inodes);
}

Files *empty_files_new(const Scheduler *scheduler) {
    View *view = malloc(sizeof *view);
    if (view && view_init(view, NULL, scheduler)) return &view->files;
    if (view) view_free(&view->files);
    return NULL;
}
