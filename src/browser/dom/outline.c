#include "browser/dom/outline.h"

#include <string.h>

#include "base/text.h"
#include "browser/dom/value.h"
#include "engine/bind/values.h"

enum {
    MAX_TEXT_SIZE = 200,
    MAX_ATTRIBUTES = 16
};

/* The start of a string, in quotes, with one space for each run of white space between its words.
 * False if it has no word. */
static bool append_quoted(JSContext *ctx, Bytes *outline, JSValueConst string) {
    Bytes whole = {0};
    bytes_append_string(ctx, &whole, string);
    outline->failed |= whole.failed;
    bytes_append_text(outline, "\"");
    size_t start = outline->size;
    const char *at = bytes_text(&whole) + strspn(bytes_text(&whole), HTML_SPACES);
    /* A cut must not fall inside a character. */
    for (size_t size = 0; *at && (size < MAX_TEXT_SIZE || continues_character(*at)); size++) {
        size_t spaces = strspn(at, HTML_SPACES);
        if (at[spaces]) bytes_append(outline, spaces ? " " : at, 1);
        at += spaces ? spaces : 1;
    }
    bool has_word = outline->size > start;
    bytes_append_text(outline, *at ? "…\"" : "\"");
    bytes_free(&whole);
    return has_word;
}

static void append_value(JSContext *ctx, Bytes *outline, DomNode *control) {
    JSValue text = control_text(ctx, control);
    if (JS_IsException(text)) {
        discard_exception(ctx);
        outline->failed = true;
        return;
    }
    bytes_append_text(outline, " value=");
    append_quoted(ctx, outline, text);
    JS_FreeValue(ctx, text);
}

static void append_element(JSContext *ctx, Bytes *outline, DomNode *element) {
    bytes_append_text(outline, "<");
    bytes_append_atom(ctx, outline, element->name);
    for (uint32_t i = 0; i < element->attribute_count && i < MAX_ATTRIBUTES; i++) {
        bytes_append_text(outline, " ");
        bytes_append_atom(ctx, outline, element->attributes[i].name);
        bytes_append_text(outline, "=");
        append_quoted(ctx, outline, element->attributes[i].value);
    }
    bytes_append_text(outline, element->attribute_count > MAX_ATTRIBUTES ? " …>" : ">");
    if (element->flags & NODE_CHECKED)
        bytes_append_text(outline, element->tag == GUMBO_TAG_OPTION ? " selected" : " checked");
    if (control_takes_text(ctx, element)) append_value(ctx, outline, element);
}

static int depth_of(const DomNode *node) {
    int depth = 0;
    while ((node = node->parent ? node->parent : node_host(node)) && node->type != NODE_DOCUMENT)
        depth++;
    return depth;
}

/* False if the node has no line. */
static bool append_line(JSContext *ctx, Bytes *outline, DomNode *node) {
    bool is_text = node->type == NODE_TEXT && !element_is_one_of(node->parent, "script style");
    if (!is_text && node->type != NODE_ELEMENT && !node_host(node)) return false;
    size_t start = outline->size;
    bytes_printf(outline, "%*s", depth_of(node), "");
    if (node->type == NODE_ELEMENT) {
        append_element(ctx, outline, node);
    } else if (!is_text) {
        bytes_append_text(outline, "#shadow-root");
    } else if (!append_quoted(ctx, outline, node->data)) {
        bytes_truncate(outline, start);
        return false;
    }
    bytes_append_text(outline, "\n");
    return true;
}

void outline_write(JSContext *ctx, Bytes *outline, size_t max_lines) {
    DomNode *document = dom_of(ctx)->document;
    size_t line_count = 0;
    deep_subtree_for_each(node, document) {
        if (line_count == max_lines) {
            bytes_append_text(outline, "…\n");
            return;
        }
        line_count += append_line(ctx, outline, node);
    }
}
