#include "browser/dom/serialize.h"

#include <string.h>

static bool is_void(const DomNode *element) {
    return element_is_one_of(
        element, "area base br col embed hr img input link meta param source track wbr");
}

static bool holds_raw_text(const DomNode *element) {
    return element_is_one_of(element,
                             "script style xmp iframe noembed noframes noscript plaintext");
}

static void append_escaped(JSContext *ctx, Bytes *html, JSValueConst string, bool in_attribute) {
    static const struct {
        const char *character, *entity;
    } escapes[] = {
        {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\u00a0", "&nbsp;"}, {"\"", "&quot;"}};
    size_t escape_count = countof(escapes) - !in_attribute;
    Bytes text = {0};
    bytes_append_string(ctx, &text, string);
    html->failed |= text.failed;
    for (size_t at = 0; at < text.size;) {
        size_t i = 0;
        while (i < escape_count &&
               strncmp(text.data + at, escapes[i].character, strlen(escapes[i].character)) != 0)
            i++;
        if (i < escape_count) {
            bytes_append_text(html, escapes[i].entity);
            at += strlen(escapes[i].character);
        } else {
            bytes_append(html, text.data + at++, 1);
        }
    }
    bytes_free(&text);
}

static void append_start(JSContext *ctx, Bytes *html, DomNode *node) {
    node->flags &= ~NODE_STYLE_IS_LATE;
    if (node->type == NODE_TEXT) {
        if (holds_raw_text(node->parent))
            bytes_append_string(ctx, html, node->data);
        else
            append_escaped(ctx, html, node->data, false);
    } else if (node_has_text(node)) {
        bytes_append_text(html, "<!--");
        bytes_append_string(ctx, html, node->data);
        bytes_append_text(html, "-->");
    } else {
        bytes_append_text(html, node->type == NODE_DOCTYPE ? "<!DOCTYPE " : "<");
        bytes_append_atom(ctx, html, node->name);
        for (uint32_t i = 0; i < node->attribute_count; i++) {
            bytes_append_text(html, " ");
            bytes_append_atom(ctx, html, node->attributes[i].name);
            bytes_append_text(html, "=\"");
            append_escaped(ctx, html, node->attributes[i].value, true);
            bytes_append_text(html, "\"");
        }
        bytes_append_text(html, ">");
    }
}

static void append_end(JSContext *ctx, Bytes *html, const DomNode *node) {
    if (node->type != NODE_ELEMENT || is_void(node)) return;
    bytes_append_text(html, "</");
    bytes_append_atom(ctx, html, node->name);
    bytes_append_text(html, ">");
}

static void append_subtree(JSContext *ctx, Bytes *html, DomNode *root) {
    for (DomNode *node = root;; node = node->next) {
        append_start(ctx, html, node);
        while (node_inside(node)->first && !is_void(node)) {
            node = node_inside(node)->first;
            append_start(ctx, html, node);
        }
        append_end(ctx, html, node);
        while (node != root && !node->next) {
            node = node_outside(node);
            append_end(ctx, html, node);
        }
        if (node == root) return;
    }
}

JSValue serialize_node(JSContext *ctx, DomNode *node) {
    Bytes html = {0};
    append_subtree(ctx, &html, node);
    return bytes_to_string(ctx, &html);
}

JSValue serialize_children(JSContext *ctx, DomNode *parent) {
    Bytes html = {0};
    for (DomNode *child = node_inside(parent)->first; child; child = child->next)
        append_subtree(ctx, &html, child);
    return bytes_to_string(ctx, &html);
}
