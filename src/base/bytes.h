/* A growable run of bytes, or of structs. All zeroes is empty.
 *
 * Running out of memory is sticky: later appends do nothing, and `failed` is checked once at the
 * end. Once anything was appended, a NUL follows the last byte. */
#ifndef GYRE_BASE_BYTES_H
#define GYRE_BASE_BYTES_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/macros.h"

typedef struct Bytes {
    char *data;
    size_t size, capacity;
    bool failed;
} Bytes;

/* Adds `size` uninitialised bytes and returns them; NULL when out of memory. */
void *bytes_extend(Bytes *bytes, size_t size);
/* Appends it in decimal, many times faster than bytes_printf() does. */
void bytes_append_number(Bytes *bytes, uint64_t number);
/* Appends UTF-8 text as a quoted JSON string that is also safe inside a <script> element. */
void bytes_append_json(Bytes *bytes, const char *text, size_t size);
void bytes_printf(Bytes *bytes, const char *format, ...) PRINTF_LIKE(2, 3);
void bytes_vprintf(Bytes *bytes, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void bytes_truncate(Bytes *bytes, size_t size);
void bytes_free(Bytes *bytes);

static inline void bytes_append(Bytes *bytes, const void *data, size_t size) {
    void *added = bytes_extend(bytes, size);
    if (added && size) memcpy(added, data, size);
}

static inline void bytes_append_text(Bytes *bytes, const char *text) {
    bytes_append(bytes, text, strlen(text));
}

/* The contents as a C string; never NULL. */
static inline const char *bytes_text(const Bytes *bytes) {
    return bytes->data ? bytes->data : "";
}

#endif
