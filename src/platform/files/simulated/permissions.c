/* Who may do what to a file. */
#include <stdlib.h>

#include "platform/files/simulated/view.h"

bool user_is_root(void) {
    return geteuid() == 0;
}

bool user_owns(const Inode *inode) {
    return geteuid() == inode->status.user || user_is_root();
}

bool user_is_in_group(uint32_t group) {
    if (getegid() == group || user_is_root()) return true;
    int count = getgroups(0, NULL);
    gid_t *groups = count > 0 ? calloc((size_t)count, sizeof *groups) : NULL;
    count = groups ? getgroups(count, groups) : 0;
    while (count > 0 && groups[count - 1] != group)
        count--;
    free(groups);
    return count > 0;
}

static bool mode_permits(const FileStatus *file, uint32_t wanted) {
    enum {
        GROUP_SHIFT = 3,
        USER_SHIFT = 6
    };
    uint32_t mode = file->mode;
    if ((mode & mode >> GROUP_SHIFT & mode >> USER_SHIFT & wanted) == wanted) return true;
    if (user_is_root())
        return !(wanted & X_OK) || S_ISDIR(mode) || mode & (S_IXUSR | S_IXGRP | S_IXOTH);
    if (geteuid() == file->user)
        mode >>= USER_SHIFT;
    else if (user_is_in_group(file->group))
        mode >>= GROUP_SHIFT;
    return (mode & wanted) == wanted;
}

int view_permits(View *view, const Inode *inode, int wanted) {
    int status = mode_permits(&inode->status, (uint32_t)wanted) ? 0 : -EACCES;
    /* The disk knows more: access lists, and what is mounted read-only. */
    if (!inode->disk_path || inode->is_changed || (status == 0 && !(wanted & W_OK))) return status;
    int on_disk = view->below->access(view->below, inode->disk_path, wanted);
    return on_disk == -ENOENT ? status : on_disk;
}

int view_permits_creating(View *view, const Inode *folder) {
    return folder->is_removed ? -ENOENT : view_permits(view, folder, W_OK | X_OK);
}

int view_permits_removing(View *view, const Place *place) {
    int status = view_permits(view, place->folder, W_OK | X_OK);
    if (status < 0 || !(place->folder->status.mode & S_ISVTX)) return status;
    return user_owns(place->folder) || user_owns(place->inode) ? 0 : -EPERM;
}

static bool protects_hard_links(View *view) {
    Bytes setting = {0};
    files_read_all(&view->files, "/proc/sys/fs/protected_hardlinks", &setting);
    bool protects = bytes_text(&setting)[0] == '1';
    bytes_free(&setting);
    return protects;
}

int view_permits_linking(View *view, const Inode *inode) {
    uint32_t mode = inode->status.mode;
    if (user_owns(inode) || !protects_hard_links(view)) return 0;
    bool lends_rights = mode & S_ISUID || (mode & S_ISGID && mode & S_IXGRP);
    if (!S_ISREG(mode) || lends_rights) return -EPERM;
    return view_permits(view, inode, R_OK | W_OK) < 0 ? -EPERM : 0;
}

uint32_t mode_without_privileges(const Inode *inode) {
    uint32_t mode = inode->status.mode & ~(uint32_t)S_ISUID;
    if (mode & S_ISGID && (mode & S_IXGRP || !user_is_in_group(inode->status.group)))
        mode &= ~(uint32_t)S_ISGID;
    return mode;
}
