/* What each call of the file system does. All of this may run on any thread. */
#include <errno.h>
#include <math.h>
#include <string.h>

#include "node/fs/request.h"

enum {
    /* As much as Node reads in one step, when it knows the file's size and when it does not. */
    KNOWN_SIZE_CHUNK = 512 * 1024,
    UNKNOWN_SIZE_CHUNK = 64 * 1024
};

/* As in libuv: NaN leaves the time alone, and an infinity is the present. */
static struct timespec time_of(double seconds) {
    if (isnan(seconds)) return (struct timespec){.tv_nsec = UTIME_OMIT};
    if (fabs(seconds) >= (double)INT64_MAX) return (struct timespec){.tv_nsec = UTIME_NOW};
    time_t whole = (time_t)seconds;
    long fraction = (long)((seconds - (double)whole) * SECOND);
    return fraction < 0 ? (struct timespec){whole - 1, fraction + SECOND}
                        : (struct timespec){whole, fraction};
}

/* A step that is one call of the platform's. */
#define STEP(name, call, ...)                                                                      \
    static ssize_t do_##name(Request *r) {                                                         \
        return r->files->call(r->files, __VA_ARGS__);                                              \
    }
#define TIMES(r) ((struct timespec[]){time_of((r)->numbers[0]), time_of((r)->numbers[1])})

STEP(access, access, r->path, (int)r->integers[0])
STEP(chmod, chmod, request_file(r), (uint32_t)r->integers[0])
STEP(chown, chown, request_file(r), (uint32_t)r->integers[0], (uint32_t)r->integers[1])
STEP(copyfile, copy, r->path, r->second_path, (int)r->integers[0])
STEP(fdatasync, sync, r->fd, true)
STEP(fstat, stat, OPEN_FILE(r->fd), &r->stat)
STEP(fsync, sync, r->fd, false)
STEP(ftruncate, truncate, r->fd, r->integers[0])
STEP(lchown, chown, LINK_AT(r->path), (uint32_t)r->integers[0], (uint32_t)r->integers[1])
STEP(link, link, r->path, r->second_path)
STEP(list, list, request_file(r), &r->data)
STEP(lstat, stat, LINK_AT(r->path), &r->stat)
STEP(lutime, utimes, LINK_AT(r->path), TIMES(r))
STEP(mkdir, mkdir, r->path, (uint32_t)r->integers[0])
STEP(readlink, readlink, r->path, &r->data)
STEP(realpath, realpath, r->path, &r->data)
STEP(rename, rename, r->path, r->second_path)
STEP(rmdir, rmdir, r->path)
STEP(stat, stat, FILE_AT(r->path), &r->stat)
STEP(statfs, statfs, r->path, &r->system)
STEP(symlink, symlink, r->path, r->second_path)
STEP(unlink, unlink, r->path)
STEP(utime, utimes, request_file(r), TIMES(r))
STEP(write, write, r->fd, r->data.data, r->data.size, r->integers[0])

static ssize_t do_mkdtemp(Request *request) {
    bytes_append_text(&request->data, request->path);
    if (request->data.failed) return -ENOMEM;
    return request->files->mkdtemp(request->files, request->data.data);
}

static ssize_t do_open(Request *request) {
    Files *files = request->files;
    const char *path = request->disk_path.size ? request->disk_path.data : request->path;
    request->fd = files->open(files, path, request->flags, (uint32_t)request->integers[0]);
    request->owns_fd = request->fd >= 0;
    return request->fd;
}

static ssize_t do_close(Request *request) {
    request->owns_fd = false;
    return request->files->close(request->files, request->fd);
}

static ssize_t read_more(Request *request, size_t size, int64_t position) {
    return files_read_more(request->files, request->fd, &request->data, size, position);
}

static ssize_t do_read(Request *request) {
    return read_more(request, (size_t)request->integers[0], request->integers[1]);
}

/* Whole files: open, measure, read or write until done, close. */

static ssize_t measure_file(Request *request);
static ssize_t read_chunk(Request *request);
static ssize_t write_rest(Request *request);

static const Step measure_step = {"fstat", measure_file}, read_step = {"read", read_chunk},
                  write_step = {"write", write_rest}, close_step = {"close", do_close};

/* Goes on to `next`; or, with none or after a failure, closes what the request has opened. */
static ssize_t proceed(Request *request, ssize_t status, const Step *next) {
    if (status >= 0 && next)
        request->next = next;
    else if (request->owns_fd)
        request->next = &close_step;
    return status;
}

static ssize_t open_to_read(Request *request) {
    return proceed(request, request->path ? do_open(request) : 0, &measure_step);
}

static ssize_t measure_file(Request *request) {
    ssize_t status = do_fstat(request);
    if (!S_ISREG(request->stat.mode)) request->stat.size = 0;
    return proceed(request, status, request->stat.size > FILE_SIZE_MAX ? NULL : &read_step);
}

/* A size of 0 says nothing (a pipe, /proc), so such a file is read until it ends. */
static ssize_t read_chunk(Request *request) {
    size_t size = request->stat.size;
    size_t wanted = size ? size - request->data.size : UNKNOWN_SIZE_CHUNK;
    ssize_t count = read_more(request, wanted < KNOWN_SIZE_CHUNK ? wanted : KNOWN_SIZE_CHUNK,
                              FILE_OWN_POSITION);
    bool done = count == 0 || request->data.size == size || request->data.size > FILE_SIZE_MAX;
    return proceed(request, count, done ? NULL : &read_step);
}

static ssize_t open_to_write(Request *request) {
    return proceed(request, request->path ? do_open(request) : 0, &write_step);
}

static ssize_t write_rest(Request *request) {
    Files *files = request->files;
    Bytes *data = &request->data;
    ssize_t count = files->write(files, request->fd, data->data, data->size, FILE_OWN_POSITION);
    if (count >= 0 && (size_t)count < data->size) {
        memmove(data->data, data->data + count, data->size - (size_t)count);
        bytes_truncate(data, data->size - (size_t)count);
        return proceed(request, count, &write_step);
    }
    return proceed(request, count, NULL);
}

const FileCall file_calls[] = {
    {"access", "pn", {"access", do_access}, NULL, CALL_READS},
    {"chmod", "pn", {"chmod", do_chmod}, NULL, CALL_WRITES},
    {"chown", "pnn", {"chown", do_chown}, NULL, CALL_WRITES},
    {"close", "c", {"close", do_close}, NULL, CALL_WRITES},
    {"copyFile", "ppn", {"copyfile", do_copyfile}, NULL, CALL_WRITES},
    {"fchmod", "dn", {"fchmod", do_chmod}, NULL, CALL_WRITES},
    {"fchown", "dnn", {"fchown", do_chown}, NULL, CALL_WRITES},
    {"fdatasync", "d", {"fdatasync", do_fdatasync}, NULL, CALL_READS},
    {"fstat", "dv", {"fstat", do_fstat}, result_stats, CALL_READS},
    {"fsync", "d", {"fsync", do_fsync}, NULL, CALL_READS},
    {"ftruncate", "dn", {"ftruncate", do_ftruncate}, NULL, CALL_WRITES},
    {"futimes", "dnn", {"futime", do_utime}, NULL, CALL_WRITES},
    {"lchown", "pnn", {"lchown", do_lchown}, NULL, CALL_WRITES},
    {"link", "pp", {"link", do_link}, NULL, CALL_WRITES},
    {"lstat", "pv", {"lstat", do_lstat}, result_stats, CALL_READS},
    {"lutimes", "pnn", {"lutime", do_lutime}, NULL, CALL_WRITES},
    {"mkdir", "pn", {"mkdir", do_mkdir}, NULL, CALL_WRITES},
    {"mkdtemp", "pv", {"mkdtemp", do_mkdtemp}, result_data, CALL_WRITES},
    {"open", "pfn", {"open", do_open}, result_descriptor, CALL_READS},
    {"opendir", "pf", {"opendir", do_open}, result_descriptor, CALL_READS},
    {"read", "donn", {"read", do_read}, result_filled_target, CALL_WRITES}, /* moves the position */
    {"readdir", "dv", {"readdir", do_list}, result_entries, CALL_READS},
    {"readFile", "efnv", {"open", open_to_read}, result_contents, CALL_READS},
    {"readlink", "pv", {"readlink", do_readlink}, result_data, CALL_READS},
    {"realpath", "pv", {"realpath", do_realpath}, result_data, CALL_READS},
    {"rename", "pp", {"rename", do_rename}, NULL, CALL_WRITES},
    {"rmdir", "p", {"rmdir", do_rmdir}, NULL, CALL_WRITES},
    {"scandir", "pv", {"scandir", do_list}, result_entries, CALL_READS},
    {"stat", "pv", {"stat", do_stat}, result_stats, CALL_READS},
    {"statfs", "pv", {"statfs", do_statfs}, result_statfs, CALL_READS},
    {"symlink", "pp", {"symlink", do_symlink}, NULL, CALL_WRITES},
    {"unlink", "p", {"unlink", do_unlink}, NULL, CALL_WRITES},
    {"utimes", "pnn", {"utime", do_utime}, NULL, CALL_WRITES},
    {"write", "din", {"write", do_write}, result_count, CALL_WRITES},
    {"writeFile", "eifn", {"open", open_to_write}, NULL, CALL_WRITES},
};
const size_t file_call_count = countof(file_calls);
