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
