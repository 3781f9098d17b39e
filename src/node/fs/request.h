/* One call of the file system. It owns copies of all that it needs, so it can run on any thread,
 * whatever script does meanwhile. */
#ifndef GYRE_NODE_FS_REQUEST_H
#define GYRE_NODE_FS_REQUEST_H

#include "engine/core/engine.h"
#include "platform/files/files.h"

typedef struct Request Request;

/* One system call. `perform` returns a count or a negative errno, and may set the
 * request's `next` step. */
typedef struct Step {
    const char *syscall;
    ssize_t (*perform)(Request *request);
} Step;

typedef struct FileCall {
    const char *name;
    /* One letter for each argument:
     *   p  a path, or a second one          f  flags for open()    i  bytes to write
     *   d  a descriptor                     n  a number            o  an array to read into
     *   c  a descriptor, given up           v  whether the variant is wanted
     *   e  either a path or a descriptor, for a call on the whole file */
    const char *signature;
    Step first;
    JSValue (*result)(JSContext *ctx, Request *request); /* NULL for undefined */
    enum {
        CALL_READS, /* changes nothing, unless its flags say so */
        CALL_WRITES
    } effect;
} FileCall;

struct Request {
    Operation operation;
    Files *files;
    const FileCall *call;
    const Step *next;
    bool stepwise; /* each step is an operation of its own */
    const char *label;
    WaitKind kind;
    JSValue callback, target;
    /* Set if a strategy steers the run, and the steps are taken on the loop's thread. */
    JSContext *steered;
    JSValue held; /* what the bytes to write were copied from; see held_bytes.h */

    char *path, *second_path;
    /* For observers and the explorer: the file's absolute path, or the folder that holds both. */
    char *subject;
    Bytes disk_path; /* what a call that may block opens in place of `path` */
    int fd;          /* negative until there is one */
    bool owns_fd;    /* and must close it, unless it is handed to script */
    int flags;
    int64_t integers[2];
    double numbers[2]; /* the same arguments, with their fractions */
    size_t number_count;
    bool variant; /* bytes for text, or bigints for numbers */

    Bytes data;
    union {
        FileStatus stat;
        FileSystemStatus system;
    };
    ssize_t count;
    struct {
        int code; /* the first, or 0 */
        const char *syscall;
        bool blames_path;
    } error;
};

/* The request's file, by its path or else by its descriptor. */
static inline FileTarget request_file(const Request *request) {
    return (FileTarget){request->path, request->fd};
}

extern const FileCall file_calls[];
extern const size_t file_call_count;

/* The results that calls can have. */
JSValue result_count(JSContext *ctx, Request *request);
JSValue result_descriptor(JSContext *ctx, Request *request);
JSValue result_filled_target(JSContext *ctx, Request *request);
JSValue result_data(JSContext *ctx, Request *request);
JSValue result_contents(JSContext *ctx, Request *request);
JSValue result_entries(JSContext *ctx, Request *request);
JSValue result_stats(JSContext *ctx, Request *request);
JSValue result_statfs(JSContext *ctx, Request *request);

/* Node reads no more at once. */
#define FILE_SIZE_MAX INT32_MAX

/* A zeroed request, without a descriptor. NULL with an exception pending. */
Request *request_new(JSContext *ctx, const FileCall *call, const char *label);
/* Fills in the request from an array, by the call's signature. False with an exception pending. */
bool request_take_arguments(JSContext *ctx, Request *request, JSValueConst array);
/* The absolute form of one of its paths, for the caller to free; NULL if that cannot be told. */
char *request_path_of_file(const Request *request, const char *path);
/* Sets its `subject`, if that can be told. */
void request_find_subject(JSContext *ctx, Request *request);
/* Both consume the request. The second needs its `callback`. */
JSValue request_run_now(JSContext *ctx, Request *request);
void request_submit(JSContext *ctx, Request *request, WaitKind kind);
void request_free(JSContext *ctx, Request *request);

#endif
