#include "base/place.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *after(const char *text, const char *prefix) {
    size_t size = strlen(prefix);
    return strncmp(text, prefix, size) == 0 ? text + size : NULL;
}

void place_append_unescaped(Bytes *out, const char *text) {
    for (; *text; text++) {
        char byte = *text;
        if (byte == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            byte = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
        bytes_append(out, &byte, 1);
    }
}

void place_append_name(Bytes *out, const char *name, size_t size, const char *folder) {
    Bytes whole = {0}, unescaped = {0};
    bytes_append(&whole, name, size);
    const char *path = bytes_text(&whole), *url_path = after(path, "file://");
    if (!url_path) url_path = after(path, "http://localhost/");
    if (url_path) {
        place_append_unescaped(&unescaped, url_path);
        path = bytes_text(&unescaped);
    }
    const char *within = folder ? after(path, folder) : NULL;
    bytes_append_text(out, within && *within == '/' ? within + 1 : path);
    out->failed |= whole.failed || unescaped.failed;
    bytes_free(&whole);
    bytes_free(&unescaped);
}

/* The size of the "http://host" that a URL begins with; 0 for a path. */
static size_t origin_size(const char *name) {
    const char *host = after(name + strspn(name, "abcdefghijklmnopqrstuvwxyz+-"), "://");
    return host ? (size_t)(host - name) + strcspn(host, "/") : 0;
}

/* Follows a relative path from the folder in `out`, and no higher than its first `root` bytes. */
static void follow(Bytes *out, size_t root, const char *path) {
    for (size_t size; *path; path += size + (path[size] == '/')) {
        size = strcspn(path, "/");
        if (size == 2 && after(path, "..")) {
            const char *slash = memrchr(bytes_text(out) + root, '/', out->size - root);
            bytes_truncate(out, slash ? (size_t)(slash - out->data) : root);
        } else if (size > 1 || (size == 1 && *path != '.')) {
            bytes_printf(out, "/%.*s", (int)size, path);
        }
    }
}

void place_resolve(Bytes *out, const char *name, const char *reference) {
    Bytes whole = {0};
    size_t root = origin_size(name);
    if (origin_size(reference)) {
        bytes_append_text(&whole, reference);
    } else {
        const char *slash = memrchr(name + root, '/', strcspn(name + root, root ? "?#" : ""));
        if (slash)
            bytes_append(&whole, name, *reference == '/' ? root : (size_t)(slash - name));
        else if (*reference != '/')
            bytes_append_text(&whole, ".");
        if (!whole.failed) follow(&whole, slash ? root : 0, reference);
    }
    const char *path = after(bytes_text(&whole), "file://");
    if (path || !origin_size(bytes_text(&whole)))
        place_append_unescaped(out, path ? path : bytes_text(&whole));
    else
        bytes_append(out, whole.data, whole.size);
    out->failed |= whole.failed;
    bytes_free(&whole);
}
