/* The calls of the file system, for script: call(purpose, callback, [arguments]).
 * Without a callback a call blocks. The purpose says which API the program itself called. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "agent/agent.h"
#include "engine/bind/objects.h"
#include "node/fs/descriptors.h"
#include "node/fs/request.h"

/* clang-format off */
#define APIS(X)                                                                                    \
    X(access) X(appendFile) X(chmod) X(chown) X(close) X(copyFile) X(cp) X(exists) X(fchmod)       \
    X(fchown) X(fdatasync) X(fstat) X(fsync) X(ftruncate) X(futimes) X(lchown) X(link) X(lstat)    \
    X(lutimes) X(mkdir) X(mkdtemp) X(open) X(opendir) X(read) X(readdir) X(readFile) X(readlink)   \
    X(readv) X(realpath) X(rename) X(rm) X(rmdir) X(stat) X(statfs) X(symlink) X(truncate)         \
    X(unlink) X(utimes) X(watchFile) X(write) X(writeFile) X(writev)
/* clang-format on */

/* A purpose is an API plus one of its forms. */
enum {
    FORM_BLOCKING,
    FORM_CALLBACK,
    FORM_PROMISE,
    FORM_COUNT
};

#define API_INDEX(name) API_##name,
enum {
    APIS(API_INDEX)
};

#define API_LABELS(name) "fs." #name "Sync", "fs." #name, "fs.promises." #name,
static const char *const labels[] = {APIS(API_LABELS)};

static bool take_path(JSContext *ctx, JSValueConst value, Request *request) {
    Bytes path = {0};
    bool copied = bytes_append_data(ctx, &path, value);
    *(request->path ? &request->second_path : &request->path) = path.data;
    return copied;
}

static bool take_number(JSContext *ctx, JSValueConst value, Request *request) {
    size_t index = request->number_count++;
    if (JS_ToInt64Ext(ctx, &request->integers[index], value)) return false;
    return !JS_IsNumber(value) || JS_ToFloat64(ctx, &request->numbers[index], value) == 0;
}

/* `kind` is a letter of a signature. */
static bool take_argument(JSContext *ctx, char kind, JSValueConst value, Request *request) {
    if (kind == 'e') kind = JS_IsNumber(value) ? 'd' : 'p';
    switch (kind) {
    case 'p':
        return take_path(ctx, value, request);
    case 'c':
    case 'd':
        return JS_ToInt32(ctx, &request->fd, value) == 0;
    case 'f':
        return JS_ToInt32(ctx, &request->flags, value) == 0;
    case 'i':
        return bytes_append_data(ctx, &request->data, value);
    case 'o':
        request->target = JS_DupValue(ctx, value);
        return true;
    case 'v':
        request->variant = JS_ToBool(ctx, value);
        return true;
    default:
        return take_number(ctx, value, request);
    }
}

static bool take_arguments(JSContext *ctx, JSValueConst array, Request *request) {
    const char *signature = request->call->signature;
    bool taken = true;
    for (uint32_t i = 0; taken && signature[i]; i++) {
        JSValue value = JS_GetPropertyUint32(ctx, array, i);
        taken = !JS_IsException(value) && take_argument(ctx, signature[i], value, request);
        JS_FreeValue(ctx, value);
    }
    return taken;
}

static char *absolute_path(const char *path) {
    if (path[0] == '/') return strdup(path);
    char *folder = getcwd(NULL, 0);
    Bytes whole = {0};
    if (folder) bytes_printf(&whole, "%s/%s", folder, path);
    free(folder);
    return whole.data;
}

/* The file that the request is about, or the folder that holds both of its files. NULL if unknown.
 */
static char *subject_of(JSContext *ctx, const Request *request) {
    const char *path = request->path ? request->path : descriptor_path(ctx, request->fd);
    char *subject = path ? absolute_path(path) : NULL;
    if (!subject || !request->second_path) return subject;

    char *other = absolute_path(request->second_path);
    size_t shared = 1;
    for (size_t i = 1; other && subject[i] && subject[i] == other[i]; i++) {
        if (subject[i] == '/') shared = i;
    }
    subject[shared] = '\0';
    free(other);
    return subject;
}

/* What is written to descriptors 1 and 2 is the program's output, which traces and embedders take.
 */
static bool is_output(JSContext *ctx, const Request *request) {
    return (request->fd == OUTPUT_STDOUT || request->fd == OUTPUT_STDERR) &&
           strchr(request->call->signature, 'i') && !descriptor_is_known(ctx, request->fd);
}

static bool prepare(JSContext *ctx, Request *request) {
    if (is_output(ctx, request)) {
        Bytes *data = &request->data;
        int error =
            agent_try_write(agent_of(ctx), (OutputStream)request->fd, bytes_text(data), data->size);
        request->error.code = -error;
        request->error.syscall = "write";
        request->count = (ssize_t)data->size;
        request->next = NULL;
        return true;
    }
    if (!agent_require_access(ctx, ACCESS_FILES, request->label)) return false;
    const Loop *loop = loop_of(ctx);
    if (loop->observer || loop->scheduler->is_virtual) request->subject = subject_of(ctx, request);
    if (request->call->signature[0] == 'c') request->owns_fd = descriptor_forget(ctx, request->fd);
    return true;
}

static JSValue call_file_system(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                                int index) {
    uint32_t purpose;
    if (JS_ToUint32(ctx, &purpose, argv[0])) return JS_EXCEPTION;
    if (purpose >= countof(labels)) return JS_ThrowRangeError(ctx, "unknown purpose");
    Request *request = request_new(ctx, &file_calls[index], labels[purpose]);
    if (!request) return JS_EXCEPTION;
    if (!take_arguments(ctx, argv[2], request) || !prepare(ctx, request)) {
        request_free(ctx, request);
        return JS_EXCEPTION;
    }
    if (JS_IsUndefined(argv[1])) return request_run_now(ctx, request);
    WaitKind kind = purpose % FORM_COUNT == FORM_PROMISE ? WAIT_FILE_PROMISE : WAIT_FILE;
    request_submit(ctx, request, kind, argv[1]);
    return JS_UNDEFINED;
}

#define API_ENTRY(name) JS_PROP_INT32_DEF(#name, API_##name *FORM_COUNT, 0),
static const JSCFunctionListEntry apis[] = {APIS(API_ENTRY)};

static const JSCFunctionListEntry members[] = {
    JS_OBJECT_DEF("apis", apis, countof(apis), 0),
    JS_PROP_INT32_DEF("BLOCKING", FORM_BLOCKING, 0),
    JS_PROP_INT32_DEF("CALLBACK", FORM_CALLBACK, 0),
    JS_PROP_INT32_DEF("PROMISE", FORM_PROMISE, 0),
};

JSValue fs_binding(JSContext *ctx) {
    JSValue binding = object_with(ctx, members, countof(members));
    for (size_t i = 0; i < file_call_count && !JS_IsException(binding); i++) {
        const FileCall *call = &file_calls[i];
        JSValue function = JS_NewCFunctionMagic(ctx, call_file_system, call->name, 3,
                                                JS_CFUNC_generic_magic, (int)i);
        if (JS_IsException(function) || !object_define_hidden(ctx, binding, call->name, function))
            value_replace(ctx, &binding, JS_EXCEPTION);
    }
    return binding;
}
