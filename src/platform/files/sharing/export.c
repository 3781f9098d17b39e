#include "platform/files/sharing/export.h"

#include <stdlib.h>
#include <sys/mman.h>

static int write_contents(Files *disk, const Inode *inode, int fd) {
    const Contents *contents = &inode->contents;
    int status = 0;
    if (!inode->is_written || contents->original_size > 0) {
        int original = disk->open(disk, inode->disk_path, O_RDONLY, 0);
        if (original < 0) return original;
        status = files_copy_contents(disk, original, disk, fd);
        disk->close(disk, original);
    }
    if (status < 0 || !inode->is_written) return status;

    status = disk->truncate(disk, fd, (int64_t)contents->original_size);
    for (size_t i = 0; status == 0 && i < contents->pages.capacity; i++) {
        const TableSlot *page = &contents->pages.slots[i];
        int64_t position = (int64_t)page->key * CONTENTS_PAGE_SIZE;
        if (page->value &&
            disk->write(disk, fd, page->value, CONTENTS_PAGE_SIZE, position) != CONTENTS_PAGE_SIZE)
            status = -ENOSPC;
    }
    return status < 0 ? status : disk->truncate(disk, fd, (int64_t)inode->status.size);
}

/* Puts the descriptor `real`, or its failure, in the place of `fd`. */
static int replace_descriptor(int fd, const OpenFile *open, int real) {
    if (real < 0) return real;
    bool is_folder = inode_is_folder(open->place.inode);
    lseek(real, is_folder ? 0 : open->position, is_folder && open->position ? SEEK_END : SEEK_SET);
    int status = dup3(real, fd, O_CLOEXEC) < 0 ? -errno : 0;
    close(real);
    return status;
}

static int reopen(Files *disk, int fd, const OpenFile *open, const char *path) {
    int flags = open->flags & ~(O_CREAT | O_EXCL | O_TRUNC);
    return replace_descriptor(fd, open, disk->open(disk, path, flags, 0));
}

static int hand_over_descriptors(View *view, const Inode *inode, const char *path) {
    int status = 0;
    for (size_t i = 0; status == 0 && inode->users > 0 && i < view->open_files.capacity;) {
        TableSlot slot = view->open_files.slots[i];
        const OpenFile *open = slot.value;
        if (!open || open->place.inode != inode) {
            i++;
            continue;
        }
        status = reopen(view->files.disk, (int)slot.key, open, path);
        if (status == 0) view_forget_open_file(view, (int)slot.key); /* another may take the slot */
    }
    return status;
}

static int export_inode(View *view, Inode *inode, Bytes *path, Table *exported);

static int export_folder(View *view, Inode *folder, Bytes *path, Table *exported) {
    Files *disk = view->files.disk;
    Bytes listing = {0};
    size_t size = path->size;
    int status = disk->mkdir(disk, path->data, S_IRWXU);
    if (status == 0) status = folder_list(view, folder, &listing);
    for (const char *name = NULL; status == 0 && (name = listing_next(&listing, name));) {
        Inode *inode;
        bytes_printf(path, "/%s", name);
        status = path->failed ? -ENOMEM : folder_look_up(view, folder, name, &inode);
        if (status == 0 && inode) status = export_inode(view, inode, path, exported);
        bytes_truncate(path, size);
    }
    bytes_free(&listing);
    return status;
}

static int export_file(View *view, const Inode *inode, const char *path) {
    Files *disk = view->files.disk;
    if (S_ISSOCK(inode->status.mode)) return disk->mksock(disk, path);
    if (S_ISLNK(inode->status.mode)) {
        Bytes text = {0};
        int status = inode_read_link(view, inode, &text);
        if (status == 0) status = disk->symlink(disk, text.data, path);
        bytes_free(&text);
        return status;
    }
    if (!S_ISREG(inode->status.mode)) return -EXDEV;
    int fd = disk->open(disk, path, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    if (fd < 0) return fd;
    int status = write_contents(disk, inode, fd);
    disk->close(disk, fd);
    return status;
}

/* The mode is set last, since it may forbid the other changes. */
static int export_attributes(Files *disk, const FileStatus *file, const char *path) {
    disk->chown(disk, LINK_AT(path), file->user, file->group); /* if the user may */
    disk->utimes(disk, LINK_AT(path), (struct timespec[]){file->accessed, file->modified});
    return S_ISLNK(file->mode) ? 0 : disk->chmod(disk, FILE_AT(path), file->mode);
}

static int export_inode(View *view, Inode *inode, Bytes *path, Table *exported) {
    Files *disk = view->files.disk;
    const char *other_name = table_get(exported, (uintptr_t)inode);
    if (other_name) return disk->link(disk, other_name, path->data);

    int status = inode_is_folder(inode) ? export_folder(view, inode, path, exported)
                                        : export_file(view, inode, path->data);
    if (status == 0) status = hand_over_descriptors(view, inode, path->data);
    if (status == 0) status = export_attributes(disk, &inode->status, path->data);
    if (status < 0 || inode_is_folder(inode) || inode->status.links == 1) return status;
    char *name = strdup(path->data);
    if (name && table_put(exported, (uintptr_t)inode, name)) return 0;
    free(name);
    return -ENOMEM;
}

int export_entry(View *view, Inode *folder, const char *name, Table *exported) {
    Inode *inode = folder_entry(folder, name)->inode;
    Bytes path = {0}, current = {0};
    if (folder_is_within(view->current_folder, inode))
        folder_path(view->current_folder, NULL, &current);
    int status = folder_disk_path(folder, name, &path);
    if (status == 0) status = export_inode(view, inode, &path, exported);
    if (status == 0) folder_forget(folder, name);
    if (status == 0 && current.size) view->files.chdir(&view->files, current.data);
    bytes_free(&path);
    bytes_free(&current);
    return status;
}

int export_descriptor(View *view, int fd) {
    OpenFile *open = view_open_file(view, fd);
    if (!open) return 0;
    const Inode *inode = open->place.inode;
    Files *disk = view->files.disk;
    if ((open->flags & O_ACCMODE) != O_RDONLY)
        view_truncate(&view->files, fd, (int64_t)inode->status.size);
    /* The file is opened again, since the old descriptor shares its position with this process's
     * forks. */
    if (!inode->is_written) return inode->disk_path ? reopen(disk, fd, open, inode->disk_path) : 0;

    int copy = memfd_create("private file", MFD_CLOEXEC);
    if (copy < 0) return -errno;
    int status = write_contents(disk, inode, copy);
    if (status == 0) return replace_descriptor(fd, open, copy);
    close(copy);
    return status;
}
