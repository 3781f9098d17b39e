/* What is the same for every implementation. */
#include "platform/files/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

enum {
    FIRST_READ_SIZE = 16 * 1024,
    COPY_CHUNK = 64 * 1024,
    MEMORY_DEVICES = 1 /* the major number of /dev/null, /dev/zero and /dev/urandom */
};

ssize_t files_read_more(Files *files, int fd, Bytes *contents, size_t size, int64_t position) {
    size_t had = contents->size;
    char *room = bytes_extend(contents, size);
    if (!room) return -ENOMEM;
    ssize_t count = files->read(files, fd, room, size, position);
    bytes_truncate(contents, had + (size_t)(count > 0 ? count : 0));
    return count;
}

int files_read_all(Files *files, const char *path, Bytes *contents) {
    int fd = files->open(files, path, O_RDONLY, 0);
    if (fd < 0) return fd;
    ssize_t count = 1;
    while (count > 0) {
        size_t size = FIRST_READ_SIZE + contents->size;
        count = files_read_more(files, fd, contents, size, FILE_OWN_POSITION);
    }
    files->close(files, fd);
    return (int)count;
}

int files_copy_contents(Files *from_files, int from, Files *to_files, int to) {
    Bytes chunk = {0};
    ssize_t count = 1;
    for (int64_t position = 0; count > 0; position += count) {
        bytes_truncate(&chunk, 0);
        count = files_read_more(from_files, from, &chunk, COPY_CHUNK, position);
        if (count > 0) count = to_files->write(to_files, to, chunk.data, chunk.size, position);
    }
    bytes_free(&chunk);
    return (int)count;
}

/* As in libuv, the times are set before the contents are written. So only the copy of an empty file
 * keeps its source's time of change. */
static int fill_copy(Files *files, int from, const FileStatus *source, int to, int flags,
                     CopyContents *copy_contents) {
    FileStatus target;
    int status = files->stat(files, OPEN_FILE(to), &target);
    if (status < 0 || (target.device == source->device && target.inode == source->inode))
        return status;
    struct timespec times[] = {source->accessed, source->modified};
    status = files->truncate(files, to, 0);
    if (status == 0) status = files->utimes(files, OPEN_FILE(to), times);
    if (status < 0) return status;
    (void)files->chown(files, OPEN_FILE(to), source->user, source->group); /* if it is allowed */
    status = files->chmod(files, OPEN_FILE(to), source->mode);
    /* The times could be set, so EPERM is from a file system that has no modes. */
    if (status == -EPERM) status = 0;
    return status < 0 ? status : copy_contents(files, from, to, source->size, flags);
}

int files_copy(Files *files, const char *from_path, const char *to_path, int flags,
               CopyContents *copy_contents) {
    int from = files->open(files, from_path, O_RDONLY, 0);
    if (from < 0) return from;
    FileStatus source;
    int status = files->stat(files, OPEN_FILE(from), &source);
    if (status == 0 && S_ISDIR(source.mode)) status = -EISDIR;
    int opening = O_WRONLY | O_CREAT | (flags & COPY_EXCLUSIVE ? O_EXCL : 0);
    int to = status < 0 ? status : files->open(files, to_path, opening, source.mode);
    status = to < 0 ? to : fill_copy(files, from, &source, to, flags, copy_contents);
    files->close(files, from);
    if (to < 0) return status;
    int closing = files->close(files, to);
    if (status == 0) status = closing;
    if (status < 0) files->unlink(files, to_path);
    return status;
}

int files_absolute_path(Files *files, const char *path, Bytes *absolute) {
    if (path[0] != '/') {
        int status = files->getcwd(files, absolute);
        if (status < 0) return status;
        if (absolute->data[absolute->size - 1] != '/') bytes_append_text(absolute, "/");
    }
    bytes_append_text(absolute, path);
    return absolute->failed ? -ENOMEM : 0;
}

uint32_t files_type_of(Files *files, const char *path) {
    FileStatus status;
    return files->stat(files, FILE_AT(path), &status) < 0 ? 0 : status.mode & S_IFMT;
}

bool files_may_block(Files *files, FileTarget target) {
    FileStatus status;
    if (files->stat(files, target, &status) < 0) return false;
    if (S_ISCHR(status.mode)) return major(status.special_device) != MEMORY_DEVICES;
    return S_ISFIFO(status.mode) || S_ISSOCK(status.mode);
}
