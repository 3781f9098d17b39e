/* A file's status: its mode, owner and times. */
#include "platform/files/simulated/view.h"

#define UNCHANGED_ID UINT32_MAX

enum {
    SECTOR_SIZE = 512
};

int view_stat(Files *files, FileTarget target, FileStatus *file) {
    Place place;
    int status = view_find(view_of(files), target, &place);
    if (status < 0) return status;
    const Inode *inode = place.inode;
    *file = inode->status;
    if (inode->is_written || (inode_is_folder(inode) && !inode->disk_path)) {
        uint64_t pages = (file->size + CONTENTS_PAGE_SIZE - 1) / CONTENTS_PAGE_SIZE;
        file->blocks = pages * (CONTENTS_PAGE_SIZE / SECTOR_SIZE);
    }
    return 0;
}

int view_access(Files *files, const char *path, int mode) {
    Place place;
    int status = view_find(view_of(files), FILE_AT(path), &place);
    return status < 0 ? status : view_permits(view_of(files), place.inode, mode);
}

static void note_change(View *view, const Place *place) {
    inode_touch(view, place->inode, false);
    place->inode->is_changed = true;
    view_announce_at(view, place,
                     inode_is_folder(place->inode) ? CHANGE_FOLDER_STATUS : CHANGE_STATUS);
}

int view_chmod(Files *files, FileTarget target, uint32_t mode) {
    Place place;
    int status = view_find(view_of(files), target, &place);
    if (status < 0) return status;
    if (!user_owns(place.inode)) return -EPERM;
    FileStatus *file = &place.inode->status;
    if (!user_is_in_group(file->group)) mode &= ~(uint32_t)S_ISGID;
    file->mode = (file->mode & S_IFMT) | (mode & ALLPERMS);
    note_change(view_of(files), &place);
    return 0;
}

int view_chown(Files *files, FileTarget target, uint32_t user, uint32_t group) {
    Place place;
    int status = view_find(view_of(files), target, &place);
    if (status < 0) return status;
    FileStatus *file = &place.inode->status;
    uint32_t mode =
        inode_is_folder(place.inode) ? file->mode : mode_without_privileges(place.inode);
    if (user == UNCHANGED_ID && group == UNCHANGED_ID && mode == file->mode) return 0;
    if (user == UNCHANGED_ID) user = file->user;
    if (group == UNCHANGED_ID) group = file->group;

    if (!user_owns(place.inode) || (user != file->user && !user_is_root()) ||
        (group != file->group && !user_is_in_group(group)))
        return -EPERM;
    file->mode = mode;
    file->user = user;
    file->group = group;
    note_change(view_of(files), &place);
    return 0;
}

static void set_time(struct timespec *time, struct timespec wanted, struct timespec now) {
    if (wanted.tv_nsec != UTIME_OMIT) *time = wanted.tv_nsec == UTIME_NOW ? now : wanted;
}

int view_utimes(Files *files, FileTarget target, const struct timespec times[2]) {
    if (times[0].tv_nsec == UTIME_OMIT && times[1].tv_nsec == UTIME_OMIT) return 0;
    View *view = view_of(files);
    Place place;
    int status = view_find(view, target, &place);
    if (status == 0 && !user_owns(place.inode)) {
        bool is_touch = times[0].tv_nsec == UTIME_NOW && times[1].tv_nsec == UTIME_NOW;
        status = is_touch ? view_permits(view, place.inode, W_OK) : -EPERM;
    }
    if (status < 0) return status;
    note_change(view, &place);
    FileStatus *file = &place.inode->status;
    set_time(&file->accessed, times[0], file->changed);
    set_time(&file->modified, times[1], file->changed);
    return 0;
}
