#include "base/env_text.h"

#include <string.h>

#include "base/text.h"

#define BLANKS " \t"
#define LINE_ENDS "\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const char *past(const char *text, const char *prefix) {
    return starts_with(text, prefix) ? text + strlen(prefix) : text;
}

static void append_trimmed(Bytes *variables, const char *text, size_t size) {
    while (size && strchr(BLANKS, text[size - 1]))
        size--;
    bytes_append(variables, text, size);
    bytes_append(variables, "", 1);
}

/* Between double quotes, a backslash and an "n" also stand for the end of a line. */
static void append_quoted(Bytes *variables, const char *opening, const char *closing) {
    for (const char *at = opening + 1; at < closing;) {
        const char *after = past(at, *at == '\\' && *opening == '"' ? "\\n" : "\r\n");
        bytes_append(variables, after > at || *at == '\r' ? "\n" : at, 1);
        at = after > at ? after : at + 1;
    }
    bytes_append(variables, "", 1);
}

/* A value in quotes may span lines. Any other ends where a comment begins. Returns a place in the
 * value's last line. */
static const char *append_value(Bytes *variables, const char *text) {
    const char *start = text + strspn(text, BLANKS);
    const char *closing = *start && strchr("\"'`", *start) ? strchr(start + 1, *start) : NULL;
    if (closing)
        append_quoted(variables, start, closing);
    else
        append_trimmed(variables, start, strcspn(start, "#" LINE_ENDS));
    return closing ? closing : start;
}

void env_text_parse(const char *text, Bytes *variables) {
    text = past(text, BYTE_ORDER_MARK);
    for (; *(text += strspn(text, BLANKS LINE_ENDS)); text += strcspn(text, LINE_ENDS)) {
        const char *name = past(text, "export ");
        name += strspn(name, BLANKS);
        size_t name_size = strcspn(name, "=" LINE_ENDS);
        if (*name == '#' || !name_size || name[name_size] != '=') continue;
        append_trimmed(variables, name, name_size);
        text = append_value(variables, name + name_size + 1);
    }
}
