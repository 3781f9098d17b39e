/* Document. */
#include <ctype.h>
#include <string.h>

#include "browser/dom/handlers.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/reactions.h"
#include "browser/dom/tree.h"
#include "browser/dom/ui_events.h"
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
            return JS_DupValue(ctx, dom->focused);
        return node_value(ctx, document_section(document, GUMBO_TAG_BODY));
    }
}

static DomNode *element_from_name(JSContext *ctx, DomNode *document, JSValueConst value,
                                  bool foreign) {
    const char *text = JS_ToCString(ctx, value);
    if (!text) return NULL;
    DomNode *element = NULL;
    bool begins_well =
        isalpha((unsigned char)*text) || *text == '_' || *text == ':' || *text & 0x80;
    if (begins_well && !strpbrk(text, HTML_SPACES "/>")) {
        Bytes name = {0};
        bytes_append_text(&name, text);
        if (!foreign) bytes_to_lower_case(&name);
        element = element_new(ctx, document, bytes_text(&name), foreign);
        bytes_free(&name);
    } else {
        throw_dom_exception(ctx, "InvalidCharacterError", "'%s' is not a valid tag name.", text);
    }
    JS_FreeCString(ctx, text);
    return element;
}

static JSValue create_element(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *document = document_unwrap(ctx, self);
    if (!document || !require_arguments(ctx, "createElement", argc, 1)) return JS_EXCEPTION;
    DomNode *element = element_from_name(ctx, document, argv[0], false);
    if (element) reactions_created(ctx, element);
    return node_result(element);
}

static JSValue create_element_ns(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *document = document_unwrap(ctx, self);
    const char *namespace = document ? JS_ToCString(ctx, argv[0]) : NULL;
    if (!namespace) return JS_EXCEPTION;
    bool foreign = strcmp(namespace, "http://www.w3.org/1999/xhtml") != 0;
    JS_FreeCString(ctx, namespace);
    return node_result(element_from_name(ctx, document, argv[1], foreign));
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

static JSValue adopt_node(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *document = document_unwrap(ctx, self);
    DomNode *node = document ? node_argument(ctx, argv[0]) : NULL;
    if (node && node->type == NODE_DOCUMENT)
        return throw_dom_exception(ctx, "NotSupportedError", "A document cannot be adopted.");
    return node && tree_adopt(ctx, document, node) ? node_value(ctx, node) : JS_EXCEPTION;
}

static JSValue construct(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                         int argc, JSValueConst *argv) {
    return node_result(node_new(ctx, NULL, NODE_DOCUMENT, JS_UNDEFINED));
}

// clang-format off
static const char *const scripted[] = {
    "title", "URL", "location", "doctype", "forms", "scripts", "hidden", "visibilityState",
    "implementation", "getElementsByName", "importNode", "write", "writeln", "createRange",
    "createTreeWalker", "hasFocus", NULL};
static const char *const own_handlers[] = {"onreadystatechange", "onvisibilitychange", NULL};
// clang-format on

static bool complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    return parent_node_mix_in(ctx, interface, prototype) &&
           handlers_define(ctx, prototype, common_handlers) &&
           handlers_define(ctx, prototype, own_handlers) &&
           scripted_members_define(ctx, prototype, "browser/dom/nodes", scripted);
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
    METHOD("adoptNode", 1, adopt_node),
};

const Interface document_interface = {
    .name = "Document",
    .parent = &node_interface,
    .construct = construct,
    .members = MEMBERS(members),
    .complete = complete,
};

const Interface html_document_interface = {"HTMLDocument", &document_interface};
