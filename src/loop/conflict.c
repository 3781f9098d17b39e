/* Which operations can affect each other. */
#include <string.h>

#include "base/text.h"
#include "loop/source.h"

static bool is_plain_absolute(const char *path) {
    return path && path[0] == '/' && path[strlen(path) - 1] != '/' && !strstr(path, "/./") &&
           !strstr(path, "/..") && !strstr(path, "//");
}

bool operation_is_on_files(const Operation *operation) {
    WaitKind kind = operation->source.wait.kind;
    return kind == WAIT_FILE || kind == WAIT_FILE_PROMISE;
}

bool operations_may_conflict(const Operation *a, const Operation *b) {
    if (!operation_is_on_files(a) || !b) return operation_is_on_files(a);
    if (!operation_is_on_files(b) || (a->read_only && b->read_only)) return false;
    if (!is_plain_absolute(a->path) || !is_plain_absolute(b->path)) return true;
    return path_is_within(a->path, b->path) || path_is_within(b->path, a->path);
}
