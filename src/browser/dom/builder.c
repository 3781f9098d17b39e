#include "browser/dom/builder.h"

#include <string.h>

#include "browser/dom/attributes.h"
#include "browser/dom/reactions.h"
#include "browser/dom/tree.h"

typedef struct OpenNode {
    DomNode *node; /* with a reference */
    const GumboVector *children;
    unsigned next;
} OpenNode;

static bool open_node(JSContext *ctx, Builder *builder, DomNode *node,
                      const GumboVector *children) {
    OpenNode *open = bytes_extend(&builder->open, sizeof *open);
    if (open)
        *open = (OpenNode){node_retain(ctx, node), children};
    else
        JS_ThrowOutOfMemory(ctx);
    return open != NULL;
}

static OpenNode *innermost(const Builder *builder) {
    return (OpenNode *)(builder->open.data + builder->open.size) - 1;
}

/* Hands over the reference. */
static DomNode *close_node(Builder *builder) {
    DomNode *node = innermost(builder)->node;
    builder->open.size -= sizeof(OpenNode);
    return node;
}

static void append_tag_name(const GumboElement *source, Bytes *name) {
    GumboStringPiece written = source->original_tag;
    bool is_svg = source->tag_namespace == GUMBO_NAMESPACE_SVG;
    if (source->tag == GUMBO_TAG_UNKNOWN && written.length) {
        /* An ignored `</>` before the tag counts as part of it. */
        while (written.length > 3 && strncmp(written.data, "</>", 3) == 0)
            written = (GumboStringPiece){written.data + 3, written.length - 3};
        bytes_append(name, written.data + 1, strcspn(written.data + 1, HTML_SPACES "/>"));
        bytes_to_lower_case(name);
    } else {
        bytes_append_text(name, gumbo_normalized_tagname(source->tag));
    }
    GumboStringPiece piece = {bytes_text(name), name->size};
    const char *mixed_case = is_svg ? gumbo_normalize_svg_tagname(&piece) : NULL;
    if (mixed_case) memcpy(name->data, mixed_case, name->size);
}

/* Gumbo takes the prefix off the attributes that have a namespace. */
static bool build_attribute(JSContext *ctx, DomNode *element, const GumboAttribute *source) {
    static const char *const prefixes[] = {[GUMBO_ATTR_NAMESPACE_NONE] = "",
                                           [GUMBO_ATTR_NAMESPACE_XLINK] = "xlink:",
                                           [GUMBO_ATTR_NAMESPACE_XML] = "xml:",
                                           [GUMBO_ATTR_NAMESPACE_XMLNS] = "xmlns:"};
    char prefixed[32];
    bool has_prefix = *prefixes[source->attr_namespace] && strcmp(source->name, "xmlns") != 0;
    if (has_prefix)
        snprintf(prefixed, sizeof prefixed, "%s%s", prefixes[source->attr_namespace], source->name);
    return attribute_store_named(ctx, element, has_prefix ? prefixed : source->name,
                                 JS_NewString(ctx, source->value));
}

/* The page's own parser constructs a custom element before it has attributes or children. */
static DomNode *build_element(JSContext *ctx, DomNode *owner, const GumboElement *source,
                              bool for_page) {
    static const Namespace spaces[] = {[GUMBO_NAMESPACE_HTML] = NAMESPACE_HTML,
                                       [GUMBO_NAMESPACE_SVG] = NAMESPACE_SVG,
                                       [GUMBO_NAMESPACE_MATHML] = NAMESPACE_MATHML};
    Bytes name = {0};
    append_tag_name(source, &name);
    DomNode *element =
        name.failed ? NULL
                    : element_new(ctx, owner, bytes_text(&name), spaces[source->tag_namespace]);
    if (name.failed) JS_ThrowOutOfMemory(ctx);
    bytes_free(&name);
    if (for_page) element = reactions_upgrade(ctx, element);
    for (unsigned i = 0; element && i < source->attributes.length; i++) {
        if (build_attribute(ctx, element, source->attributes.data[i])) continue;
        node_release(ctx, element);
        return NULL;
    }
    if (element && for_page) reactions_run(ctx);
    return element;
}

static bool build(JSContext *ctx, Builder *builder, DomNode *parent, const GumboNode *source) {
    DomNode *owner = node_document(parent), *node;
    bool is_element = source->type == GUMBO_NODE_ELEMENT || source->type == GUMBO_NODE_TEMPLATE;
    if (is_element) {
        node = build_element(ctx, owner, &source->v.element, builder->for_page);
    } else {
        NodeType type = source->type == GUMBO_NODE_COMMENT ? NODE_COMMENT : NODE_TEXT;
        node = node_new(ctx, owner, type, JS_NewString(ctx, source->v.text.text));
        builder->script_line = (int)source->v.text.start_pos.line - 1;
    }
    if (!node) return false;
    if (is_element && builder->for_page && source->v.element.start_pos.line)
        node->lines_above = source->v.element.start_pos.line - 1;
    if (node->tag == GUMBO_TAG_SCRIPT) {
        bool is_cut_off = source->parse_flags & GUMBO_INSERTION_IMPLICIT_END_TAG;
        node->flags =
            builder->for_page && !is_cut_off ? NODE_SCRIPT_OF_PARSER : NODE_SCRIPT_STARTED;
        if (owner == dom_of(ctx)->templates && builder->for_page) node->flags = 0;
    }

    /* Gumbo parses as if scripting were off, and so makes elements of what is in a <noscript>. */
    bool has_children = is_element && node->tag != GUMBO_TAG_NOSCRIPT;
    bool built =
        tree_insert(ctx, parent, node, NULL) &&
        (!has_children || open_node(ctx, builder, node_inside(node), &source->v.element.children));
    node_release(ctx, node);
    return built;
}

bool builder_run(JSContext *ctx, Builder *builder) {
    node_release(ctx, builder->script);
    builder->script = NULL;
    while (builder->open.size) {
        OpenNode *open = innermost(builder);
        if (open->next < open->children->length) {
            if (!build(ctx, builder, open->node, open->children->data[open->next++])) return false;
            continue;
        }
        DomNode *finished = close_node(builder);
        if (finished->flags & NODE_SCRIPT_OF_PARSER) {
            finished->flags &= ~NODE_SCRIPT_OF_PARSER;
            builder->script = finished;
            break;
        }
        node_release(ctx, finished);
    }
    return true;
}

static bool build_doctype(JSContext *ctx, DomNode *document, const char *name) {
    DomNode *doctype = node_new(ctx, document, NODE_DOCTYPE, JS_UNDEFINED);
    if (doctype) doctype->name = JS_NewAtom(ctx, name);
    bool built = doctype && doctype->name && tree_insert(ctx, document, doctype, NULL);
    node_release(ctx, doctype);
    return built;
}

bool builder_start(JSContext *ctx, Builder *builder, DomNode *document, const Bytes *text) {
    builder->for_page = document->flags & NODE_IN_PAGE;
    builder->markup =
        markup_parse(ctx, bytes_text(text), text->size, GUMBO_TAG_LAST, GUMBO_NAMESPACE_HTML);
    if (!builder->markup) return false;
    const GumboDocument *source = &markup_output(builder->markup)->document->v.document;
    return (!source->has_doctype || build_doctype(ctx, document, source->name)) &&
           open_node(ctx, builder, document, &source->children);
}

void builder_free(JSContext *ctx, Builder *builder) {
    while (builder->open.size)
        node_release(ctx, close_node(builder));
    bytes_free(&builder->open);
    node_release(ctx, builder->script);
    markup_free(builder->markup);
    *builder = (Builder){0};
}

DomNode *fragment_parse(JSContext *ctx, DomNode *context, JSValueConst html) {
    size_t size;
    const char *text = JS_ToCStringLen(ctx, &size, html);
    if (!text) return NULL;
    GumboTag tag = context->tag == GUMBO_TAG_UNKNOWN ? GUMBO_TAG_BODY : context->tag;
    GumboNamespaceEnum space = GUMBO_NAMESPACE_HTML;
    if (context->flags & (NODE_SVG | NODE_MATHML)) {
        const char *name = JS_AtomToCString(ctx, context->name);
        tag = name ? gumbo_tag_enum(name) : GUMBO_TAG_UNKNOWN;
        space = context->flags & NODE_SVG ? GUMBO_NAMESPACE_SVG : GUMBO_NAMESPACE_MATHML;
        JS_FreeCString(ctx, name);
    }
    Builder builder = {markup_parse(ctx, text, size, tag, space)};
    DomNode *owner = node_document(node_inside(context));
    DomNode *fragment = builder.markup ? node_new(ctx, owner, NODE_FRAGMENT, JS_UNDEFINED) : NULL;
    if (fragment) {
        const GumboNode *root = markup_output(builder.markup)->root;
        if (!open_node(ctx, &builder, fragment, &root->v.element.children) ||
            !builder_run(ctx, &builder) || !reactions_note_created(ctx, fragment)) {
            node_release(ctx, fragment);
            fragment = NULL;
        }
    }
    builder_free(ctx, &builder);
    JS_FreeCString(ctx, text);
    return fragment;
}
