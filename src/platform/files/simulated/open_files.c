/* Opening files, and the calls on what is open. */
#include <stdlib.h>

#include "platform/files/simulated/view.h"

/* As on ext4. */
#define LARGEST_FILE ((INT64_C(1) << 44) - CONTENTS_PAGE_SIZE)

OpenFile *view_open_file(const View *view, int fd) {
    return table_get(&view->open_files, (uint64_t)fd);
}

/* Of R_OK and W_OK. */
static int access_of(int flags) {
    int mode = flags & O_ACCMODE;
    return (mode != O_WRONLY ? R_OK : 0) | (mode != O_RDONLY ? W_OK : 0);
}

static bool is_open_for(const OpenFile *open, int access) {
    return (open->flags & O_ACCMODE) != O_ACCMODE && access_of(open->flags) & access;
}

static Original original_of(const View *view, const OpenFile *open, int fd) {
    return (Original){view->below, open->origin < 0 ? open->origin : fd};
}

static void begin_change(View *view, const Place *place) {
    Inode *inode = place->inode;
    if (!inode->is_written) inode->contents.original_size = inode->status.size;
    inode->is_written = inode->is_changed = true;
    if (inode->status.mode & (S_ISUID | S_ISGID) && !user_is_root())
        inode->status.mode = mode_without_privileges(inode);
    inode_touch(view, inode, true);
    view_announce_at(view, place, CHANGE_CONTENTS);
}

static void resize(View *view, const Place *place, uint64_t size) {
    begin_change(view, place);
    if (size < place->inode->status.size) contents_truncate(&place->inode->contents, size);
    place->inode->status.size = size;
}

/* Finds a descriptor number that is not in use; see OpenFile. */
static int reserve_descriptor(View *view, const Inode *inode, OpenFile *open) {
    Files *below = view->below;
    open->origin = -ENOENT;
    if (!below) {
        int fd = STDERR_FILENO + 1;
        while (view_open_file(view, fd))
            fd++;
        return fd;
    }
    if (inode && inode->disk_path) {
        int fd = below->open(below, inode->disk_path, O_RDONLY, 0);
        open->origin = fd < 0 ? fd : 0;
        if (fd >= 0) return fd;
    }
    return below->open(below, "/dev/null", O_RDONLY, 0);
}

static int open_in_view(View *view, Place *place, int flags, uint32_t mode) {
    OpenFile *open = calloc(1, sizeof *open);
    if (!open) return -ENOMEM;
    int fd = reserve_descriptor(view, place->inode, open), status = fd;
    if (fd >= 0) {
        view_forget_open_file(view, fd); /* one that was closed behind the view's back */
        if (!table_put(&view->open_files, (uint64_t)fd, open)) status = -ENOMEM;
    }
    if (status >= 0 && !place->inode)
        status = view_create(view, place, S_IFREG | (mode & ALLPERMS));
    else if (status >= 0 && flags & O_TRUNC)
        resize(view, place, 0);

    if (status < 0) {
        table_remove(&view->open_files, (uint64_t)fd);
        if (fd >= 0 && view->below) view->below->close(view->below, fd);
        free(open);
        return status;
    }
    open->place = *place;
    open->flags = flags;
    place->inode->users++;
    return fd;
}

static int check_open(View *view, const Place *place, int flags) {
    uint32_t type = place->inode->status.mode & S_IFMT;
    int wanted = access_of(flags) | (flags & O_TRUNC ? W_OK : 0);
    if (flags & O_CREAT && flags & O_EXCL) return -EEXIST;
    if (type == S_IFDIR && (flags & O_CREAT || wanted & W_OK)) return -EISDIR;
    if (type != S_IFDIR && (flags & O_DIRECTORY || place->has_slash)) return -ENOTDIR;
    if (type == S_IFLNK) return -ELOOP;
    if (type == S_IFBLK && wanted & W_OK) return -EACCES; /* that would be the disk itself */
    int status = view_permits(view, place->inode, wanted);
    return status == 0 && type == S_IFSOCK ? -ENXIO : status;
}

Follow follow_to_open(int flags) {
    if (!(flags & O_CREAT)) return flags & O_NOFOLLOW ? FOLLOW_AT_SLASH : FOLLOW_ALWAYS;
    return flags & (O_EXCL | O_NOFOLLOW) ? FOLLOW_NEVER_TO_CREATE : FOLLOW_TO_CREATE;
}

int view_open(Files *files, const char *path, int flags, uint32_t mode) {
    View *view = view_of(files);
    if (flags & O_CREAT && flags & O_DIRECTORY) return -EINVAL;
    Place place;
    int status = view_walk(view, path, follow_to_open(flags), &place);
    if (status < 0) return status;
    if (!place.inode) return flags & O_CREAT ? open_in_view(view, &place, flags, mode) : -ENOENT;
    if (place.kind == PLACE_KERNEL_DESCRIPTOR)
        return view->below->open(view->below, place.name, flags, 0);
    status = check_open(view, &place, flags);
    if (status < 0) return status;

    const Inode *inode = place.inode;
    if (!S_ISREG(inode->status.mode) && !inode_is_folder(inode))
        return view->below->open(view->below, inode->disk_path, flags & ~O_CREAT, 0);
    return open_in_view(view, &place, flags, mode);
}

void view_forget_open_file(View *view, int fd) {
    OpenFile *open = table_remove(&view->open_files, (uint64_t)fd);
    if (!open) return;
    open->place.inode->users--;
    inode_collect(open->place.inode);
    free(open);
}

int view_close(Files *files, int fd) {
    View *view = view_of(files);
    int status = view_open_file(view, fd) ? 0 : -EBADF;
    view_forget_open_file(view, fd);
    return view->below ? view->below->close(view->below, fd) : status;
}

static ssize_t read_at(View *view, int fd, void *data, size_t size, int64_t position) {
    const OpenFile *open = view_open_file(view, fd);
    const Inode *inode = open->place.inode;
    if (size > (uint64_t)(INT64_MAX - position)) return -EINVAL;
    if (inode_is_folder(inode)) return -EISDIR;
    /* An unwritten file is read without regard to its size, since files in /proc report a size of
     * 0. */
    if (!inode->is_written)
        return open->origin ? open->origin
                            : view->below->read(view->below, fd, data, size, position);

    uint64_t start = (uint64_t)position, end = inode->status.size;
    if (start >= end) return 0;
    if (size > end - start) size = end - start;
    int status = contents_read(&inode->contents, original_of(view, open, fd), data, size, start);
    return status < 0 ? status : (ssize_t)size;
}

ssize_t view_read(Files *files, int fd, void *data, size_t size, int64_t position) {
    View *view = view_of(files);
    OpenFile *open = view_open_file(view, fd);
    if (!open)
        return view->below ? view->below->read(view->below, fd, data, size, position) : -EBADF;
    if (!is_open_for(open, R_OK)) return -EBADF;
    ssize_t count = read_at(view, fd, data, size, position < 0 ? open->position : position);
    if (count > 0 && position < 0) open->position += count;
    return count;
}

ssize_t view_write(Files *files, int fd, const void *data, size_t size, int64_t position) {
    View *view = view_of(files);
    OpenFile *open = view_open_file(view, fd);
    if (!open)
        return view->below ? view->below->write(view->below, fd, data, size, position) : -EBADF;
    if (!is_open_for(open, W_OK)) return -EBADF;
    if (size == 0) return 0;
    Inode *inode = open->place.inode;
    int64_t start = position < 0 ? open->position : position;
    if (open->flags & O_APPEND) start = (int64_t)inode->status.size;
    if (start > LARGEST_FILE - (int64_t)size) return -EFBIG;

    begin_change(view, &open->place);
    uint64_t end = (uint64_t)start + size;
    int status =
        contents_write(&inode->contents, original_of(view, open, fd), data, size, (uint64_t)start);
    if (status < 0) {
        contents_truncate(&inode->contents, inode->status.size);
        return status;
    }
    if (inode->status.size < end) inode->status.size = end;
    if (position < 0) open->position = (int64_t)end;
    return (ssize_t)size;
}

int view_truncate(Files *files, int fd, int64_t size) {
    View *view = view_of(files);
    const OpenFile *open = view_open_file(view, fd);
    if (!open) return view->below ? view->below->truncate(view->below, fd, size) : -EBADF;
    if (size < 0 || !is_open_for(open, W_OK)) return -EINVAL;
    if (size > LARGEST_FILE) return -EFBIG;
    resize(view, &open->place, (uint64_t)size);
    return 0;
}

int view_sync(Files *files, int fd, bool only_data) {
    View *view = view_of(files);
    if (view_open_file(view, fd)) return 0;
    return view->below ? view->below->sync(view->below, fd, only_data) : -EBADF;
}
