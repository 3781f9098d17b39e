/* The system's constants, as fs.constants and os.constants show them. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "engine/bind/values.h"

#define C(name) JS_PROP_INT32_DEF(#name, name, JS_PROP_ENUMERABLE)
#define ALIAS(name, value) JS_PROP_INT32_DEF(#name, value, JS_PROP_ENUMERABLE)

/* clang-format off */
static const JSCFunctionListEntry file_constants[] = {
    C(UV_FS_SYMLINK_DIR), C(UV_FS_SYMLINK_JUNCTION), C(O_RDONLY), C(O_WRONLY), C(O_RDWR),
    C(UV_DIRENT_UNKNOWN), C(UV_DIRENT_FILE), C(UV_DIRENT_DIR), C(UV_DIRENT_LINK), C(UV_DIRENT_FIFO),
    C(UV_DIRENT_SOCKET), C(UV_DIRENT_CHAR), C(UV_DIRENT_BLOCK),
    C(S_IFMT), C(S_IFREG), C(S_IFDIR), C(S_IFCHR), C(S_IFBLK), C(S_IFIFO), C(S_IFLNK), C(S_IFSOCK),
    C(O_CREAT), C(O_EXCL), C(UV_FS_O_FILEMAP), C(O_NOCTTY), C(O_TRUNC), C(O_APPEND), C(O_DIRECTORY),
    C(O_NOATIME), C(O_NOFOLLOW), C(O_SYNC), C(O_DSYNC), C(O_DIRECT), C(O_NONBLOCK),
    C(S_IRWXU), C(S_IRUSR), C(S_IWUSR), C(S_IXUSR), C(S_IRWXG), C(S_IRGRP), C(S_IWGRP), C(S_IXGRP),
    C(S_IRWXO), C(S_IROTH), C(S_IWOTH), C(S_IXOTH), C(F_OK), C(R_OK), C(W_OK), C(X_OK),
    C(UV_FS_COPYFILE_EXCL), ALIAS(COPYFILE_EXCL, UV_FS_COPYFILE_EXCL),
    C(UV_FS_COPYFILE_FICLONE), ALIAS(COPYFILE_FICLONE, UV_FS_COPYFILE_FICLONE),
    C(UV_FS_COPYFILE_FICLONE_FORCE), ALIAS(COPYFILE_FICLONE_FORCE, UV_FS_COPYFILE_FICLONE_FORCE),
};

static const JSCFunctionListEntry dlopen_constants[] = {
    C(RTLD_LAZY), C(RTLD_NOW), C(RTLD_GLOBAL), C(RTLD_LOCAL),
};

static const JSCFunctionListEntry errno_constants[] = {
    C(E2BIG), C(EACCES), C(EADDRINUSE), C(EADDRNOTAVAIL), C(EAFNOSUPPORT), C(EAGAIN), C(EALREADY),
    C(EBADF), C(EBADMSG), C(EBUSY), C(ECANCELED), C(ECHILD), C(ECONNABORTED), C(ECONNREFUSED),
    C(ECONNRESET), C(EDEADLK), C(EDESTADDRREQ), C(EDOM), C(EDQUOT), C(EEXIST), C(EFAULT), C(EFBIG),
    C(EHOSTUNREACH), C(EIDRM), C(EILSEQ), C(EINPROGRESS), C(EINTR), C(EINVAL), C(EIO), C(EISCONN),
    C(EISDIR), C(ELOOP), C(EMFILE), C(EMLINK), C(EMSGSIZE), C(EMULTIHOP), C(ENAMETOOLONG),
    C(ENETDOWN), C(ENETRESET), C(ENETUNREACH), C(ENFILE), C(ENOBUFS), C(ENODATA), C(ENODEV),
    C(ENOENT), C(ENOEXEC), C(ENOLCK), C(ENOLINK), C(ENOMEM), C(ENOMSG), C(ENOPROTOOPT), C(ENOSPC),
    C(ENOSR), C(ENOSTR), C(ENOSYS), C(ENOTCONN), C(ENOTDIR), C(ENOTEMPTY), C(ENOTSOCK), C(ENOTSUP),
    C(ENOTTY), C(ENXIO), C(EOPNOTSUPP), C(EOVERFLOW), C(EPERM), C(EPIPE), C(EPROTO),
    C(EPROTONOSUPPORT), C(EPROTOTYPE), C(ERANGE), C(EROFS), C(ESPIPE), C(ESRCH), C(ESTALE),
    C(ETIME), C(ETIMEDOUT), C(ETXTBSY), C(EWOULDBLOCK), C(EXDEV),
};

static const JSCFunctionListEntry signal_constants[] = {
    C(SIGHUP), C(SIGINT), C(SIGQUIT), C(SIGILL), C(SIGTRAP), C(SIGABRT), C(SIGIOT), C(SIGBUS),
    C(SIGFPE), C(SIGKILL), C(SIGUSR1), C(SIGSEGV), C(SIGUSR2), C(SIGPIPE), C(SIGALRM), C(SIGTERM),
    C(SIGCHLD), C(SIGSTKFLT), C(SIGCONT), C(SIGSTOP), C(SIGTSTP), C(SIGTTIN), C(SIGTTOU), C(SIGURG),
    C(SIGXCPU), C(SIGXFSZ), C(SIGVTALRM), C(SIGPROF), C(SIGWINCH), C(SIGIO), C(SIGPOLL), C(SIGPWR),
    C(SIGSYS),
};
/* clang-format on */

static const JSCFunctionListEntry priority_constants[] = {
    ALIAS(PRIORITY_LOW, UV_PRIORITY_LOW),
    ALIAS(PRIORITY_BELOW_NORMAL, UV_PRIORITY_BELOW_NORMAL),
    ALIAS(PRIORITY_NORMAL, UV_PRIORITY_NORMAL),
    ALIAS(PRIORITY_ABOVE_NORMAL, UV_PRIORITY_ABOVE_NORMAL),
    ALIAS(PRIORITY_HIGH, UV_PRIORITY_HIGH),
    ALIAS(PRIORITY_HIGHEST, UV_PRIORITY_HIGHEST),
};

static const JSCFunctionListEntry members[] = {
    JS_OBJECT_DEF("fs", file_constants, countof(file_constants), 0),
    JS_OBJECT_DEF("dlopen", dlopen_constants, countof(dlopen_constants), 0),
    JS_OBJECT_DEF("errno", errno_constants, countof(errno_constants), 0),
    JS_OBJECT_DEF("signals", signal_constants, countof(signal_constants), 0),
    JS_OBJECT_DEF("priority", priority_constants, countof(priority_constants), 0),
};

JSValue constants_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
