#include "explore/json.h"

#include <string.h>

void json_add_flag(Bytes *json, const char *name, bool flag) {
    bytes_printf(json, ", \"%s\": %s", name, flag ? "true" : "false");
}

void json_add_text(Bytes *json, const char *name, const Bytes *text) {
    bytes_printf(json, ", \"%s\": ", name);
    bytes_append_json(json, bytes_text(text), text->size);
}

void json_add_lines(Bytes *json, const char *name, const char *lines) {
    bytes_printf(json, ", \"%s\": [", name);
    for (const char *line = lines; *line;) {
        size_t size = strcspn(line, "\n");
        if (line != lines) bytes_append_text(json, ", ");
        bytes_append_json(json, line, size);
        line += size + (line[size] == '\n');
    }
    bytes_append_text(json, "]");
}
