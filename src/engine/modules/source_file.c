/* Reading a source file: its encoding, byte order mark and line ends. */
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "engine/bind/objects.h"
#include "engine/modules/source.h"
#include "platform/files/files.h"
#include "platform/platform.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Even without a byte order mark, UTF-16 shows in a zero byte among the first two, since a program
 * begins with an ASCII character. */
static bool is_utf16(const Bytes *text) {
    if (starts_with(bytes_text(text), "\xff\xfe") || starts_with(bytes_text(text), "\xfe\xff"))
        return true;
    return text->size >= 2 && (text->data[0] == 0) != (text->data[1] == 0);
}

/* A lone carriage return ends a line too, but the engine does not count it. */
static void mend_line_ends(Bytes *text) {
    for (char *at = text->data, *end = at + text->size; at < end; at++) {
        at = memchr(at, '\r', (size_t)(end - at));
        if (!at) return;
        if (at[1] != '\n') *at = '\n';
    }
}

bool source_decode(JSContext *ctx, const char *name, Bytes *text) {
    if (is_utf16(text)) {
        JS_ThrowSyntaxError(ctx, "The file is encoded as UTF-16; save it as UTF-8: %s", name);
        return false;
    }
    if (text->size) mend_line_ends(text);
    /* The engine refuses bytes that are not UTF-8, where the real hosts read U+FFFD. */
    size_t mark_size = starts_with(bytes_text(text), BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    JSValue string = string_from_utf8(ctx, bytes_text(text) + mark_size, text->size - mark_size);
    bytes_truncate(text, 0);
    return bytes_append_value(ctx, text, string);
}

bool source_read(JSContext *ctx, const char *path, Bytes *text) {
    virtual_note_loading(loop_of(ctx), path);
    int status = files_read_all(platform_of(loop_of(ctx))->files, path, text);
    if (status == 0) return source_decode(ctx, path, text);
    throw_error(ctx, error_name(status), "Cannot read '%s': %s", path, strerror(-status));
    return false;
}

bool source_needs_transform(const char *path) {
    static const char *const extensions[] = {".cts", ".jsx", ".mts", ".ts", ".tsx"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < countof(extensions); i++)
        if (strcasecmp(dot, extensions[i]) == 0) return true;
    return false;
}
