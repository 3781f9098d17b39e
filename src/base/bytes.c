#include "base/bytes.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/utf8.h>

void *bytes_extend(Bytes *bytes, size_t size) {
    if (size > SIZE_MAX / 4 - bytes->size) bytes->failed = true;
    if (bytes->failed) return NULL;
    size_t needed = bytes->size + size + 1;
    if (needed > bytes->capacity) {
        size_t capacity = bytes->capacity * 2 + 64;
        if (capacity < needed) capacity = needed;
        char *data = realloc(bytes->data, capacity);
        if (!data) {
            bytes->failed = true;
            return NULL;
        }
        bytes->data = data;
        bytes->capacity = capacity;
    }
    char *added = bytes->data + bytes->size;
    bytes->size += size;
    bytes->data[bytes->size] = '\0';
    return added;
}

void bytes_append(Bytes *bytes, const void *data, size_t size) {
    void *added = bytes_extend(bytes, size);
    if (added && size) memcpy(added, data, size);
}

void bytes_append_text(Bytes *bytes, const char *text) {
    bytes_append(bytes, text, strlen(text));
}

void bytes_append_json(Bytes *bytes, const char *text, size_t size) {
    bytes_append_text(bytes, "\"");
    size_t copied = 0;
    for (size_t at = 0; at < size;) {
        size_t start = at;
        UChar32 c;
        U8_NEXT(text, at, size, c);
        if (c >= ' ' && c != '"' && c != '\\' && c != '<') continue;
        bytes_append(bytes, text + copied, start - copied);
        copied = at;
        if (c == '"' || c == '\\' || c == '\n')
            bytes_printf(bytes, "\\%c", c == '\n' ? 'n' : c);
        else
            bytes_printf(bytes, "\\u%04x", c < 0 ? 0xfffd : c);
    }
    bytes_append(bytes, text + copied, size - copied);
    bytes_append_text(bytes, "\"");
}

void bytes_printf(Bytes *bytes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bytes_vprintf(bytes, format, arguments);
    va_end(arguments);
}

void bytes_vprintf(Bytes *bytes, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int size = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    char *added = bytes_extend(bytes, (size_t)size);
    if (added) vsnprintf(added, (size_t)size + 1, format, arguments);
}

void bytes_truncate(Bytes *bytes, size_t size) {
    if (size >= bytes->size) return;
    bytes->size = size;
    bytes->data[size] = '\0';
}

void bytes_free(Bytes *bytes) {
    free(bytes->data);
    *bytes = (Bytes){0};
}
