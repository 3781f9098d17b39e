/* Questions about texts that end with a NUL. */
#ifndef GYRE_BASE_TEXT_H
#define GYRE_BASE_TEXT_H

#include <stdbool.h>
#include <string.h>
#include <strings.h>

static inline bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Whether `path` is `folder` or lies below it. `folder` does not end with a slash. */
static inline bool path_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '\0' || path[length] == '/');
}

/* `extension` has no dot, and its case does not matter. */
static inline bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

/* Whether a byte of UTF-8 is part of a character that began before it. */
static inline bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

#endif
