#include "browser/loader/resource.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "platform/files/files.h"

bool resource_is_local(const char *url) {
    return starts_with(url, PAGE_ORIGIN "/");
}

bool resource_is_inline(const char *url) {
    return starts_with(url, "data:") || starts_with(url, "blob:");
}

/* False if an escape stands for what no file's name can hold. */
static bool append_decoded_path(const char *url, Bytes *path) {
    for (const char *at = url + strlen(PAGE_ORIGIN); *at && *at != '?' && *at != '#'; at++) {
        char byte = *at;
        if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
            if (byte == '/' || byte == 0) return false;
            at += 2;
        }
        bytes_append(path, &byte, 1);
    }
    return !path->failed;
}

static bool is_inside(const char *folder, const char *path) {
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 && (path[size] == '/' || folder[size - 1] == '/');
}

bool resource_find(const Agent *agent, const char *url, Bytes *path) {
    const char *folder = browser_folder(agent);
    if (!*folder || !resource_is_local(url)) return false;
    Files *files = agent->settings->platform->files;
    Bytes named = {0}, real = {0};
    bytes_append_text(&named, folder);
    bool found = append_decoded_path(url, &named) &&
                 files->realpath(files, named.data, &real) == 0 && is_inside(folder, real.data) &&
                 S_ISREG(files_type_of(files, real.data));
    path->failed |= named.failed || real.failed;
    if (found) bytes_append_text(path, real.data);
    bytes_free(&named);
    bytes_free(&real);
    return found && !path->failed;
}

bool resource_read(const Agent *agent, const char *url, Bytes *contents) {
    Bytes path = {0};
    bool whole = resource_find(agent, url, &path) &&
                 files_read_all(agent->settings->platform->files, path.data, contents) == 0;
    contents->failed |= path.failed;
    bytes_free(&path);
    return whole;
}

const char *resource_content_type(const char *url) {
    static const struct {
        const char *extension, *type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".htm", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".json", "application/json; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".xml", "application/xml; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".wasm", "application/wasm"},
    };
    size_t end = strcspn(url, "?#");
    for (size_t i = 0; i < countof(types); i++) {
        size_t size = strlen(types[i].extension);
        if (end >= size && strncasecmp(url + end - size, types[i].extension, size) == 0)
            return types[i].type;
    }
    return "text/plain; charset=utf-8";
}
