/* What each call of the file system does. All of this may run on any thread. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "node/fs/request.h"

enum {
    /* As much as Node reads in one step, when it knows the file's size and when it does not. */
    KNOWN_SIZE_CHUNK = 512 * 1024,
    UNKNOWN_SIZE_CHUNK = 64 * 1024
};

/* A step that is one of libuv's blocking calls, and has no result. */
#define PLAIN_STEP(name, ...)                                                                      \
    static ssize_t do_##name(Request *r, uv_fs_t *uv) {                                            \
        return uv_fs_##name(NULL, uv, __VA_ARGS__, NULL);                                          \
    }

PLAIN_STEP(access, r->path, (int)r->integers[0])
PLAIN_STEP(chmod, r->path, (int)r->integers[0])
PLAIN_STEP(chown, r->path, (uv_uid_t)r->integers[0], (uv_gid_t)r->integers[1])
PLAIN_STEP(copyfile, r->path, r->second_path, (int)r->integers[0])
PLAIN_STEP(fchmod, r->fd, (int)r->integers[0])
PLAIN_STEP(fchown, r->fd, (uv_uid_t)r->integers[0], (uv_gid_t)r->integers[1])
PLAIN_STEP(fdatasync, r->fd)
PLAIN_STEP(fsync, r->fd)
PLAIN_STEP(ftruncate, r->fd, r->integers[0])
PLAIN_STEP(futime, r->fd, r->numbers[0], r->numbers[1])
PLAIN_STEP(lchown, r->path, (uv_uid_t)r->integers[0], (uv_gid_t)r->integers[1])
PLAIN_STEP(link, r->path, r->second_path)
PLAIN_STEP(lutime, r->path, r->numbers[0], r->numbers[1])
PLAIN_STEP(mkdir, r->path, (int)r->integers[0])
PLAIN_STEP(rename, r->path, r->second_path)
PLAIN_STEP(rmdir, r->path)
PLAIN_STEP(symlink, r->path, r->second_path, 0)
PLAIN_STEP(unlink, r->path)
PLAIN_STEP(utime, r->path, r->numbers[0], r->numbers[1])

/* The same, with a file's status for its result. */
#define STAT_STEP(name, file)                                                                      \
    static ssize_t do_##name(Request *r, uv_fs_t *uv) {                                            \
        int status = uv_fs_##name(NULL, uv, file, NULL);                                           \
        r->stat = uv->statbuf;                                                                     \
        return status;                                                                             \
    }

STAT_STEP(fstat, r->fd)
STAT_STEP(lstat, r->path)
STAT_STEP(stat, r->path)

/* The same, with a path for its result. */
#define PATH_STEP(name, field)                                                                     \
    static ssize_t do_##name(Request *r, uv_fs_t *uv) {                                            \
        int status = uv_fs_##name(NULL, uv, r->path, NULL);                                        \
        if (status >= 0) bytes_append_text(&r->data, uv->field);                                   \
        return status;                                                                             \
    }

PATH_STEP(mkdtemp, path)
PATH_STEP(readlink, ptr)
PATH_STEP(realpath, ptr)

static ssize_t do_statfs(Request *request, uv_fs_t *uv) {
    int status = uv_fs_statfs(NULL, uv, request->path, NULL);
    if (status == 0) bytes_append(&request->data, uv->ptr, sizeof(uv_statfs_t));
    return status;
}

static ssize_t do_open(Request *request, uv_fs_t *uv) {
    int mode = (int)request->integers[0];
    request->fd = uv_fs_open(NULL, uv, request->path, request->flags, mode, NULL);
    request->owns_fd = request->fd >= 0;
    return request->fd;
}

static ssize_t do_close(Request *request, uv_fs_t *uv) {
    request->owns_fd = false;
    return uv_fs_close(NULL, uv, request->fd, NULL);
}

/* Adds to the data. A negative position is the descriptor's own. */
static ssize_t read_more(Request *request, uv_fs_t *uv, size_t size, int64_t position) {
    size_t had = request->data.size;
    uv_buf_t room = {.base = bytes_extend(&request->data, size), .len = size};
    if (!room.base) return UV_ENOMEM;
    int count = uv_fs_read(NULL, uv, request->fd, &room, 1, position, NULL);
    bytes_truncate(&request->data, had + (size_t)(count > 0 ? count : 0));
    return count;
}

static ssize_t do_read(Request *request, uv_fs_t *uv) {
    return read_more(request, uv, (size_t)request->integers[0], request->integers[1]);
}

static ssize_t write_data(Request *request, uv_fs_t *uv, int64_t position) {
    uv_buf_t data = {.base = request->data.data, .len = request->data.size};
    return uv_fs_write(NULL, uv, request->fd, &data, 1, position, NULL);
}

static ssize_t do_write(Request *request, uv_fs_t *uv) {
    return write_data(request, uv, request->integers[0]);
}

/* Folders. Each entry is its type, as one byte, and then its name with the NUL. */

static ssize_t list_entries(Request *request, DIR *folder) {
    if (!folder) return -errno;
    for (const struct dirent *entry; (errno = 0, entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        unsigned char type = entry->d_type;
        struct stat file;
        if (type == DT_UNKNOWN &&
            !fstatat(dirfd(folder), entry->d_name, &file, AT_SYMLINK_NOFOLLOW))
            type = IFTODT(file.st_mode);
        bytes_append(&request->data, &type, 1);
        bytes_append(&request->data, entry->d_name, strlen(entry->d_name) + 1);
    }
    int status = -errno;
    closedir(folder);
    return status;
}

static ssize_t do_scandir(Request *request, uv_fs_t *uv) {
    return list_entries(request, opendir(request->path));
}

/* The copy shares its position with the descriptor, so a second call finds nothing. */
static ssize_t do_readdir(Request *request, uv_fs_t *uv) {
    int copy = fcntl(request->fd, F_DUPFD_CLOEXEC, 0);
    if (copy < 0) return -errno;
    DIR *folder = fdopendir(copy);
    ssize_t status = list_entries(request, folder);
    if (!folder) close(copy);
    return status;
}

/* Whole files: open, measure, read or write until done, flush, close. */

static ssize_t measure_file(Request *request, uv_fs_t *uv);
static ssize_t read_chunk(Request *request, uv_fs_t *uv);
static ssize_t write_rest(Request *request, uv_fs_t *uv);
static ssize_t flush_file(Request *request, uv_fs_t *uv);

static const Step measure_step = {"fstat", measure_file}, read_step = {"read", read_chunk},
                  write_step = {"write", write_rest}, flush_step = {"fsync", flush_file},
                  close_step = {"close", do_close};

/* Goes on to `next`; or, with none or after a failure, closes what the request has opened. */
static ssize_t proceed(Request *request, ssize_t status, const Step *next) {
    if (status >= 0 && next)
        request->next = next;
    else if (request->owns_fd)
        request->next = &close_step;
    return status;
}

static ssize_t open_to_read(Request *request, uv_fs_t *uv) {
    return proceed(request, request->path ? do_open(request, uv) : 0, &measure_step);
}

static ssize_t measure_file(Request *request, uv_fs_t *uv) {
    ssize_t status = do_fstat(request, uv);
    if (!S_ISREG(request->stat.st_mode)) request->stat.st_size = 0;
    return proceed(request, status, request->stat.st_size > FILE_SIZE_MAX ? NULL : &read_step);
}

/* A size of 0 says nothing (a pipe, /proc), so such a file is read until it ends. */
static ssize_t read_chunk(Request *request, uv_fs_t *uv) {
    size_t size = request->stat.st_size;
    size_t wanted = size ? size - request->data.size : UNKNOWN_SIZE_CHUNK;
    ssize_t count =
        read_more(request, uv, wanted < KNOWN_SIZE_CHUNK ? wanted : KNOWN_SIZE_CHUNK, -1);
    bool done = count == 0 || request->data.size == size || request->data.size > FILE_SIZE_MAX;
    return proceed(request, count, done ? NULL : &read_step);
}

static ssize_t open_to_write(Request *request, uv_fs_t *uv) {
    return proceed(request, request->path ? do_open(request, uv) : 0, &write_step);
}

static ssize_t write_rest(Request *request, uv_fs_t *uv) {
    ssize_t count = write_data(request, uv, -1);
    Bytes *data = &request->data;
    if (count >= 0 && (size_t)count < data->size) {
        memmove(data->data, data->data + count, data->size - (size_t)count);
        bytes_truncate(data, data->size - (size_t)count);
        return proceed(request, count, &write_step);
    }
    return proceed(request, count, request->variant ? &flush_step : NULL);
}

static ssize_t flush_file(Request *request, uv_fs_t *uv) {
    return proceed(request, do_fsync(request, uv), NULL);
}

const FileCall file_calls[] = {
    {"access", "pn", {"access", do_access}, NULL, CALL_READS},
    {"chmod", "pn", {"chmod", do_chmod}, NULL, CALL_WRITES},
    {"chown", "pnn", {"chown", do_chown}, NULL, CALL_WRITES},
    {"close", "c", {"close", do_close}, NULL, CALL_WRITES},
    {"copyFile", "ppn", {"copyfile", do_copyfile}, NULL, CALL_WRITES},
    {"fchmod", "dn", {"fchmod", do_fchmod}, NULL, CALL_WRITES},
    {"fchown", "dnn", {"fchown", do_fchown}, NULL, CALL_WRITES},
    {"fdatasync", "d", {"fdatasync", do_fdatasync}, NULL, CALL_READS},
    {"fstat", "dv", {"fstat", do_fstat}, result_stats, CALL_READS},
    {"fsync", "d", {"fsync", do_fsync}, NULL, CALL_READS},
    {"ftruncate", "dn", {"ftruncate", do_ftruncate}, NULL, CALL_WRITES},
    {"futimes", "dnn", {"futime", do_futime}, NULL, CALL_WRITES},
    {"lchown", "pnn", {"lchown", do_lchown}, NULL, CALL_WRITES},
    {"link", "pp", {"link", do_link}, NULL, CALL_WRITES},
    {"lstat", "pv", {"lstat", do_lstat}, result_stats, CALL_READS},
    {"lutimes", "pnn", {"lutime", do_lutime}, NULL, CALL_WRITES},
    {"mkdir", "pn", {"mkdir", do_mkdir}, NULL, CALL_WRITES},
    {"mkdtemp", "pv", {"mkdtemp", do_mkdtemp}, result_data, CALL_WRITES},
    {"open", "pfn", {"open", do_open}, result_descriptor, CALL_READS},
    {"opendir", "pf", {"opendir", do_open}, result_descriptor, CALL_READS},
    {"read", "donn", {"read", do_read}, result_filled_target, CALL_WRITES}, /* it moves on */
    {"readdir", "dv", {"readdir", do_readdir}, result_entries, CALL_READS},
    {"readFile", "efnv", {"open", open_to_read}, result_contents, CALL_READS},
    {"readlink", "pv", {"readlink", do_readlink}, result_data, CALL_READS},
    {"realpath", "pv", {"realpath", do_realpath}, result_data, CALL_READS},
    {"rename", "pp", {"rename", do_rename}, NULL, CALL_WRITES},
    {"rmdir", "p", {"rmdir", do_rmdir}, NULL, CALL_WRITES},
    {"scandir", "pv", {"scandir", do_scandir}, result_entries, CALL_READS},
    {"stat", "pv", {"stat", do_stat}, result_stats, CALL_READS},
    {"statfs", "pv", {"statfs", do_statfs}, result_statfs, CALL_READS},
    {"symlink", "pp", {"symlink", do_symlink}, NULL, CALL_WRITES},
    {"unlink", "p", {"unlink", do_unlink}, NULL, CALL_WRITES},
    {"utimes", "pnn", {"utime", do_utime}, NULL, CALL_WRITES},
    {"write", "din", {"write", do_write}, result_count, CALL_WRITES},
    {"writeFile", "eifnv", {"open", open_to_write}, NULL, CALL_WRITES},
};
const size_t file_call_count = countof(file_calls);
