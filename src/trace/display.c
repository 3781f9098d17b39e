#include "trace/display.h"

#include <string.h>

void display_text(Bytes *out, const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        if ((byte < ' ' && byte != '\t') || byte == 0x7f)
            bytes_printf(out, "\\x%02x", byte);
        else
            bytes_append(out, &byte, 1);
    }
}

size_t display_width(const char *text) {
    size_t width = 0;
    for (; *text; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}

static const char *without_prefix(const char *text, const char *prefix) {
    size_t size = strlen(prefix);
    return strncmp(text, prefix, size) == 0 ? text + size : text;
}

const char *display_file(const char *file, const char *folder) {
    file = without_prefix(without_prefix(file, "file://"), "http://localhost/");
    const char *rest = folder ? without_prefix(file, folder) : file;
    return rest != file && *rest == '/' ? rest + 1 : file;
}

void display_position(Bytes *out, const char *file, int line, const char *folder) {
    file = display_file(file, folder);
    display_text(out, file, strlen(file));
    bytes_printf(out, ":%d", line);
}
