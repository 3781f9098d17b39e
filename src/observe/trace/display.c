#include "observe/trace/display.h"

#include <string.h>

#include "base/place.h"
#include "platform/files/files.h"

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

char *display_folder(void) {
    Files *disk = native_files();
    Bytes folder = {0};
    if (disk->getcwd(disk, &folder) < 0) bytes_free(&folder);
    return folder.data;
}

void display_position(Bytes *out, const char *file, int line, const char *folder) {
    Bytes name = {0};
    place_append_name(&name, file, strlen(file), folder);
    display_text(out, bytes_text(&name), name.size);
    bytes_free(&name);
    bytes_printf(out, ":%d", line);
}
