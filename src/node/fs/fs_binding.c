/* The calls of the file system, for script: call(purpose, callback, [arguments]).
 * Without a callback a call blocks. The purpose says which API the program itself called. */
#include <string.h>

#include "agent/agent.h"
#include "engine/bind/objects.h"
#include "node/async/bind.h"
#include "node/fs/descriptors.h"
#include "node/fs/request.h"

/* clang-format off */
#define APIS(X)                                                                                    \
    X(access) X(appendFile) X(chmod) X(chown) X(close) X(copyFile) X(cp) X(exists) X(fchmod)       \
    X(fchown) X(fdatasync) X(fstat) X(fsync) X(ftruncate) X(futimes) X(glob) X(lchown) X(link)     \
    X(lstat) X(lutimes) X(mkdir) X(mkdtemp) X(open) X(opendir) X(read) X(readdir) X(readFile)      \
    X(readlink) X(readv) X(realpath) X(rename) X(rm) X(rmdir) X(stat) X(statfs) X(symlink)         \
    X(truncate) X(unlink) X(utimes) X(watchFile) X(write) X(writeFile) X(writev)
/* clang-format on */

/* A purpose is the number of an API, such as readFile, plus that of its form, such as Sync. */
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
    /* A call on a private view affects nothing outside the process, so the explorer is not told of
     * it. A search can then fork its runs after the call, and need not repeat it in each. */
    bool is_private = request->files->disk != request->files;
    if (!(is_private ? agent_check_access : agent_require_access)(ctx, ACCESS_FILES,
                                                                  request->label))
        return false;
    const Loop *loop = loop_of(ctx);
    if (loop->observer || loop->scheduler->is_virtual) request_find_subject(ctx, request);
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
    bool is_promised = purpose % FORM_COUNT == FORM_PROMISE;
    if (!JS_IsUndefined(argv[1]))
        request->callback =
            async_bind(ctx, argv[1], is_promised ? "FSREQPROMISE" : "FSREQCALLBACK");
    if (JS_IsException(request->callback) || !request_take_arguments(ctx, request, argv[2]) ||
        !prepare(ctx, request)) {
        request_free(ctx, request);
        return JS_EXCEPTION;
    }
    if (JS_IsUndefined(argv[1])) return request_run_now(ctx, request);
    request_submit(ctx, request, is_promised ? WAIT_FILE_PROMISE : WAIT_FILE);
    return JS_UNDEFINED;
}

#define API_ENTRY(name) JS_PROP_INT32_DEF(#name, API_##name *FORM_COUNT, 0),
static const JSCFunctionListEntry apis[] = {APIS(API_ENTRY)};

static const JSCFunctionListEntry members[] = {
    JS_OBJECT_DEF("apis", apis, countof(apis), 0),
    JS_PROP_INT32_DEF("BLOCKING", FORM_BLOCKING, 0),
    JS_PROP_INT32_DEF("CALLBACK", FORM_CALLBACK, 0),
    JS_PROP_INT32_DEF("PROMISE", FORM_PROMISE, 0),
    JS_PROP_INT32_DEF("FORM_COUNT", FORM_COUNT, 0),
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
