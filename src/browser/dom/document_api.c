/* Document. */
#include <ctype.h>
#include <string.h>

#include "browser/dom/handlers.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/reactions.h"
#include "browser/dom/shadow.h"
#include "browser/dom/tree.h"
#include "browser/dom/ui_events.h"
#include "browser/dom/walker.h"
#include "web/dom_exception.h"

static DomNode *document_unwrap(JSContext *ctx, JSValueConst self) {
    DomNode *node = node_of(self);
    if (node && node->type == NODE_DOCUMENT) return node;
    throw_illegal_invocation(ctx, &document_interface);
    return NULL;
}

enum {
    ROOT,
    HEAD,
    BODY,
    ACTIVE,
    CURRENT_SCRIPT,
    VIEW,
    READY_STATE
};

static JSValue get_attribute(JSContext *ctx, JSValueConst self, int which) {
    DomNode *document = document_unwrap(ctx, self);
    if (!document) return JS_EXCEPTION;
    Dom *dom = dom_of(ctx);
    bool is_page = document == dom->document;
    switch (which) {
    case ROOT:
        return node_value(ctx, element_at_or_after(document->first));
    case HEAD:
        return node_value(ctx, document_section(document, GUMBO_TAG_HEAD));
    case CURRENT_SCRIPT:
        return is_page ? JS_DupValue(ctx, dom->current_script) : JS_NULL;
    case VIEW:
        return is_page ? JS_GetGlobalObject(ctx) : JS_NULL;
    case READY_STATE:
        return JS_NewString(ctx, is_page ? dom->ready_state : "complete");
    default:
        if (which == ACTIVE && is_page && !JS_IsNull(dom->focused))
            return node_value(ctx, node_seen_from(node_of(dom->focused), NULL));
        return node_value(ctx, document_section(document, GUMBO_TAG_BODY));
    }
}

static DomNode *element_from_name(JSContext *ctx, DomNode *document, JSValueConst value,
                                  Namespace space) {
    const char *text = JS_ToCString(ctx, value);
    if (!text) return NULL;
    DomNode *element = NULL;
    bool begins_well =
        isalpha((unsigned char)*text) || *text == '_' || *text == ':' || *text & 0x80;
    if (begins_well && !strpbrk(text, HTML_SPACES "/>")) {
        Bytes name = {0};
        bytes_append_text(&name, text);
        if (space == NAMESPACE_HTML) bytes_to_lower_case(&name);
        element = element_new(ctx, document, bytes_text(&name), space);
        bytes_free(&name);
    } else {
        throw_dom_exception(ctx, "InvalidCharacterError", "'%s' is not a valid tag name.", text);
    }
    JS_FreeCString(ctx, text);
    return reactions_upgrade(ctx, element);
}

static JSValue create_element(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *document = document_unwrap(ctx, self);
    if (!document || !require_arguments(ctx, "createElement", argc, 1)) return JS_EXCEPTION;
    return node_result(element_from_name(ctx, document, argv[0], NAMESPACE_HTML));
}

static JSValue create_element_ns(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *document = document_unwrap(ctx, self);
    const char *uri = document ? JS_ToCString(ctx, argv[0]) : NULL;
    if (!uri) return JS_EXCEPTION;
    Namespace space = namespace_of_uri(uri);
    JS_FreeCString(ctx, uri);
    DomNode *element = element_from_name(ctx, document, argv[1], space);
    if (element && space == NAMESPACE_OTHER && JS_IsString(argv[0]) && JS_ToBool(ctx, argv[0]))
        element->data = JS_DupValue(ctx, argv[0]);
    return node_result(element);
}

static JSValue create_node(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                           int type) {
    DomNode *document = document_unwrap(ctx, self);
    if (!document) return JS_EXCEPTION;
    JSValue data = type == NODE_FRAGMENT ? JS_UNDEFINED : JS_ToString(ctx, argv[0]);
    return node_result(node_new(ctx, document, (NodeType)type, data));
}

static JSValue create_instruction(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSAtom name = atom_from_string(ctx, argv[0]);
    if (name == JS_ATOM_NULL) return JS_EXCEPTION;
    JSValue instruction = create_node(ctx, self, 1, argv + 1, NODE_INSTRUCTION);
    if (JS_IsException(instruction))
        JS_FreeAtom(ctx, name);
    else
        node_of(instruction)->name = name;
    return instruction;
}

/* A node that another document may have. NULL with an exception pending. */
static DomNode *movable_argument(JSContext *ctx, JSValueConst value) {
    DomNode *node = node_argument(ctx, value);
    if (!node || (node->type != NODE_DOCUMENT && !node_host(node))) return node;
    throw_dom_exception(ctx, "NotSupportedError",
                        "A document or a shadow root cannot be adopted or imported.");
    return NULL;
}

static JSValue adopt_node(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *document = document_unwrap(ctx, self);
    DomNode *node = document ? movable_argument(ctx, argv[0]) : NULL;
    return node && tree_adopt(ctx, document, node) ? node_value(ctx, node) : JS_EXCEPTION;
}

static JSValue import_node(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *document = document_unwrap(ctx, self);
    DomNode *node = document ? movable_argument(ctx, argv[0]) : NULL;
    bool deep = JS_ToBool(ctx, optional_argument(argc, argv, 1));
    return node_result(node ? reactions_upgrade(ctx, node_clone(ctx, node, document, deep)) : NULL);
}

static JSValue construct(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                         int argc, JSValueConst *argv) {
    return node_result(node_new(ctx, NULL, NODE_DOCUMENT, JS_UNDEFINED));
}

static bool complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    static const char *const own_handlers[] = {"onreadystatechange", "onvisibilitychange", NULL};
    return parent_node_mix_in(ctx, interface, prototype) &&
           handlers_define(ctx, prototype, common_handlers) &&
           handlers_define(ctx, prototype, own_handlers) &&
           scripted_members_define(ctx, prototype, "browser/dom/style/sheets",
                                   "styleSheets adoptedStyleSheets") &&
           scripted_members_define(
               ctx, prototype, "browser/dom/document",
               "title dir URL documentURI location referrer characterSet compatMode contentType "
               "doctype forms images links scripts scrollingElement hidden visibilityState "
               "implementation getElementsByName() createAttribute() createNodeIterator() "
               "createRange() "
               "getSelection() write() writeln() hasFocus()");
}

static const JSCFunctionListEntry members[] = {
    ATTRIBUTE_MAGIC("documentElement", get_attribute, NULL, ROOT),
    ATTRIBUTE_MAGIC("head", get_attribute, NULL, HEAD),
    ATTRIBUTE_MAGIC("body", get_attribute, NULL, BODY),
    ATTRIBUTE_MAGIC("activeElement", get_attribute, NULL, ACTIVE),
    ATTRIBUTE_MAGIC("currentScript", get_attribute, NULL, CURRENT_SCRIPT),
    ATTRIBUTE_MAGIC("defaultView", get_attribute, NULL, VIEW),
    ATTRIBUTE_MAGIC("readyState", get_attribute, NULL, READY_STATE),
    METHOD("createElement", 1, create_element),
    METHOD("createElementNS", 2, create_element_ns),
    METHOD_MAGIC("createTextNode", 1, create_node, NODE_TEXT),
    METHOD_MAGIC("createComment", 1, create_node, NODE_COMMENT),
    METHOD_MAGIC("createDocumentFragment", 0, create_node, NODE_FRAGMENT),
    METHOD("createProcessingInstruction", 2, create_instruction),
    METHOD("createEvent", 1, ui_event_create),
    METHOD("createTreeWalker", 1, walker_create),
    METHOD("adoptNode", 1, adopt_node),
    METHOD("importNode", 1, import_node),
};

const Interface document_interface = {
    .name = "Document",
    .parent = &node_interface,
    .construct = construct,
    .members = MEMBERS(members),
    .complete = complete,
};

const Interface html_document_interface = {"HTMLDocument", &document_interface};
