#include "base/place.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *after(const char *text, const char *prefix) {
    size_t size = strlen(prefix);
    return strncmp(text, prefix, size) == 0 ? text + size : NULL;
}

static void append_unescaped(Bytes *out, const char *path) {
    for (; *path; path++) {
        char byte = *path;
        if (byte == '%' && isxdigit((unsigned char)path[1]) && isxdigit((unsigned char)path[2])) {
            byte = (char)strtol((char[]){path[1], path[2], '\0'}, NULL, 16);
            path += 2;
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
        append_unescaped(&unescaped, url_path);
        path = bytes_text(&unescaped);
    }
    const char *within = folder ? after(path, folder) : NULL;
    bytes_append_text(out, within && *within == '/' ? within + 1 : path);
    out->failed |= whole.failed || unescaped.failed;
    bytes_free(&whole);
    bytes_free(&unescaped);
}
