#include "base/bytes.h"

#include <stdlib.h>
#include <unicode/utf8.h>

OUT_OF_LINE static bool make_room(Bytes *bytes, size_t size) {
    if (size > SIZE_MAX / 4 - bytes->size) bytes->failed = true;
    if (bytes->failed) return false;
    size_t needed = bytes->size + size + 1, capacity = bytes->capacity * 2 + 64;
    if (capacity < needed) capacity = needed;
    char *data = realloc(bytes->data, capacity);
    if (!data) {
        bytes->failed = true;
        return false;
    }
    bytes->data = data;
    bytes->capacity = capacity;
    return true;
}

inline void *bytes_extend(Bytes *bytes, size_t size) {
    bool fits = !bytes->failed && size < bytes->capacity - bytes->size;
    if (!fits && !make_room(bytes, size)) return NULL;
    char *added = bytes->data + bytes->size;
    bytes->size += size;
    added[size] = '\0';
    return added;
}

void bytes_append_number(Bytes *bytes, uint64_t number) {
    size_t count = 1;
    for (uint64_t rest = number / 10, power = 1; power <= rest; power *= 10)
        count++;
    char *digits = bytes_extend(bytes, count);
    for (; digits && count > 0; number /= 10)
        digits[--count] = (char)('0' + number % 10);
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
