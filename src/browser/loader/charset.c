#include "browser/loader/charset.h"

#include <string.h>
#include <strings.h>

#include "browser/dom/markup.h"
#include "browser/dom/node.h"
#include "engine/bind/values.h"
#include "engine/modules/source.h"
#include "intl/icu.h"
#include "platform/files/files.h"
#include "platform/platform.h"

enum {
    ALWAYS_SEARCHED = 1024, /* past this, a <meta> counts only in the head */
    GROWTH = 3              /* the bytes of UTF-8 that one byte can become */
};

/* The labels that mean something else on the web than they do to ICU. */
static const struct {
    const char *encoding, *labels;
} web_labels[] = {
    {"UTF-8", "utf-8 utf8 utf-16 utf-16le utf-16be unicode"},
    {"windows-1252", "ascii us-ascii iso-8859-1 iso8859-1 iso_8859-1 latin1 l1 x-user-defined"},
    {"windows-1254", "iso-8859-9 latin5"},
    {"windows-874", "iso-8859-11 tis-620"},
    {"GBK", "gbk gb2312 gb_2312 gb_2312-80 x-gbk chinese"},
    {"windows-949", "euc-kr ks_c_5601-1987 korean"},
};

static const char *value_of(const GumboElement *element, const char *name) {
    const GumboAttribute *attribute = gumbo_get_attribute(&element->attributes, name);
    return attribute ? attribute->value : NULL;
}

/* Where the label begins; NULL if it declares none. */
static const char *label_of(const GumboElement *meta) {
    if (value_of(meta, "charset")) return value_of(meta, "charset");
    const char *header = value_of(meta, "http-equiv"), *content = value_of(meta, "content");
    if (!header || !content || strcasecmp(header, "content-type") != 0) return NULL;
    const char *parameter = strcasestr(content, "charset");
    return parameter ? parameter + strlen("charset") : NULL;
}

/* Recursion is bounded by the parser's limit on depth. */
static const char *find_label(const GumboNode *node) {
    if (node->type != GUMBO_NODE_ELEMENT) return NULL;
    const GumboElement *element = &node->v.element;
    const char *label = element->tag == GUMBO_TAG_META ? label_of(element) : NULL;
    for (unsigned i = 0; !label && i < element->children.length; i++)
        label = find_label(element->children.data[i]);
    return label;
}

static void set_encoding(Dom *dom, const char *label) {
    label += strspn(label, HTML_SPACES "=\"'");
    int size = (int)strcspn(label, HTML_SPACES ";\"'");
    if (size) snprintf(dom->encoding, sizeof dom->encoding, "%.*s", size, label);
    bytes_to_lower_case(&(Bytes){dom->encoding, size ? strlen(dom->encoding) : 0});
    for (size_t i = 0; i < countof(web_labels); i++)
        if (words_include(web_labels[i].labels, dom->encoding))
            snprintf(dom->encoding, sizeof dom->encoding, "%s", web_labels[i].encoding);
}

static bool has_byte_order_mark(const Bytes *bytes) {
    const char *text = bytes_text(bytes);
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 || strncmp(text, "\xff\xfe", 2) == 0 ||
           strncmp(text, "\xfe\xff", 2) == 0;
}

static bool find_encoding(JSContext *ctx, const Bytes *page) {
    const char *text = bytes_text(page), *word = strcasestr(text, "charset");
    if (!word || has_byte_order_mark(page)) return true;
    const char *body = strcasestr(text, "<body");
    size_t size = body ? (size_t)(body - text) : page->size;
    if (size < ALWAYS_SEARCHED) size = page->size < ALWAYS_SEARCHED ? page->size : ALWAYS_SEARCHED;
    Markup *markup = markup_parse(ctx, text, size, GUMBO_TAG_LAST, GUMBO_NAMESPACE_HTML);
    if (!markup) return false;
    const char *label = find_label(markup_output(markup)->root);
    if (label) set_encoding(dom_of(ctx), label);
    markup_free(markup);
    return true;
}

/* Such text is the same in every encoding that a page can declare, and needs no ICU. */
static bool is_plain_ascii(const Bytes *text) {
    for (size_t i = 0; i < text->size; i++)
        if (text->data[i] & 0x80 || text->data[i] == '\x1b') return false;
    return true;
}

/* As in a browser, a label that names no encoding is ignored. */
static bool convert(JSContext *ctx, Bytes *text) {
    const char *encoding = dom_of(ctx)->encoding;
    if (strcmp(encoding, "UTF-8") == 0 || has_byte_order_mark(text) || is_plain_ascii(text))
        return true;
    const Icu *icu = icu_load(ctx);
    if (!icu) return false;
    Bytes converted = {0};
    if (text->size > INT32_MAX / GROWTH || !bytes_extend(&converted, text->size * GROWTH)) {
        JS_ThrowOutOfMemory(ctx);
        return false;
    }
    UErrorCode status = U_ZERO_ERROR;
    int32_t size = icu->ucnv_convert("UTF-8", encoding, converted.data, (int32_t)converted.size,
                                     text->data, (int32_t)text->size, &status);
    bytes_free(U_SUCCESS(status) ? text : &converted);
    if (U_FAILURE(status)) return true;
    bytes_truncate(&converted, (size_t)size);
    *text = converted;
    return true;
}

static bool read_bytes(JSContext *ctx, const char *path, Bytes *bytes) {
    int status = files_read_all(platform_of(loop_of(ctx))->files, path, bytes);
    if (status < 0)
        throw_error(ctx, error_name(status), "Cannot read '%s': %s", path, strerror(-status));
    return status == 0;
}

bool charset_read_page(JSContext *ctx, const char *path, Bytes *text) {
    return read_bytes(ctx, path, text) && find_encoding(ctx, text) && convert(ctx, text) &&
           source_decode(ctx, path, text);
}

bool charset_read_script(JSContext *ctx, const char *path, Bytes *text) {
    return read_bytes(ctx, path, text) && convert(ctx, text) && source_decode(ctx, path, text);
}
