/* Node, and the nodes that hold text. */
#include "browser/dom/collection.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/reactions.h"
#include "browser/dom/tree.h"
#include "engine/bind/values.h"
#include "web/dom_exception.h"

DomNode *node_argument(JSContext *ctx, JSValueConst value) {
    DomNode *node = node_of(value);
    if (!node) throw_wrong_type(ctx, "node", "Node", value);
    return node;
}

JSValue text_argument(JSContext *ctx, JSValueConst value) {
    return JS_IsNull(value) ? JS_NewString(ctx, "") : JS_ToString(ctx, value);
}

JSValue node_view(JSContext *ctx, DomNode *node, const char *name,
                  JSValue (*make)(JSContext *, DomNode *)) {
    if (!JS_IsObject(node->views)) node->views = JS_NewObjectProto(ctx, JS_NULL);
    JSValue view =
        JS_IsException(node->views) ? JS_EXCEPTION : dictionary_get(ctx, node->views, name);
    if (!JS_IsUndefined(view)) return view;
    view = make(ctx, node);
    if (!object_define_hidden(ctx, node->views, name, JS_DupValue(ctx, view)))
        value_replace(ctx, &view, JS_EXCEPTION);
    return view;
}

static JSValue make_child_nodes(JSContext *ctx, DomNode *node) {
    return collection_of_children(ctx, node, false);
}

enum {
    TYPE,
    OWNER,
    PARENT,
    PARENT_ELEMENT,
    FIRST,
    LAST,
    PREVIOUS,
    NEXT,
    CHILDREN,
    CONNECTED,
    VALUE
};

static JSValue get_attribute(JSContext *ctx, JSValueConst self, int which) {
    DomNode *node = node_unwrap(ctx, self);
    if (!node) return JS_EXCEPTION;
    switch (which) {
    case TYPE:
        return JS_NewInt32(ctx, (int32_t)node->type);
    case OWNER:
        return JS_DupValue(ctx, node->owner);
    case PARENT:
        return node_value(ctx, node->parent);
    case PARENT_ELEMENT:
        return node_value(ctx, element_parent(node));
    case FIRST:
        return node_value(ctx, node->first);
    case LAST:
        return node_value(ctx, node->last);
    case PREVIOUS:
        return node_value(ctx, node->previous);
    case NEXT:
        return node_value(ctx, node->next);
    case CHILDREN:
        return node_view(ctx, node, "childNodes", make_child_nodes);
    case CONNECTED:
        return JS_NewBool(ctx,
                          node->flags & NODE_IN_PAGE || node_contains(node_document(node), node));
    default:
        return node_has_text(node) ? JS_DupValue(ctx, node->data) : JS_NULL;
    }
}

static JSValue set_value(JSContext *ctx, JSValueConst self, JSValueConst value, int magic) {
    DomNode *node = node_unwrap(ctx, self);
    return done_if(node &&
                   (!node_has_text(node) || tree_set_data(ctx, node, text_argument(ctx, value))));
}

JSValue node_get_name(JSContext *ctx, JSValueConst self) {
    static const char *const names[] = {[NODE_TEXT] = "#text",
                                        [NODE_COMMENT] = "#comment",
                                        [NODE_DOCUMENT] = "#document",
                                        [NODE_FRAGMENT] = "#document-fragment"};
    DomNode *node = node_unwrap(ctx, self);
    if (!node) return JS_EXCEPTION;
    if (names[node->type]) return JS_NewString(ctx, names[node->type]);
    Bytes name = {0};
    bytes_append_atom(ctx, &name, node->name);
    if (node->type == NODE_ELEMENT && !(node->flags & NODE_FOREIGN)) bytes_to_upper_case(&name);
    return bytes_to_string(ctx, &name);
}

static bool has_text_content(const DomNode *node) {
    return node->type == NODE_ELEMENT || node->type == NODE_FRAGMENT;
}

static JSValue get_text_content(JSContext *ctx, JSValueConst self) {
    DomNode *node = node_of(self);
    if (!node || !has_text_content(node)) return get_attribute(ctx, self, VALUE);
    Bytes text = {0};
    node_append_text(ctx, node, &text);
    return bytes_to_string(ctx, &text);
}

static JSValue set_text_content(JSContext *ctx, JSValueConst self, JSValueConst value) {
    if (JS_IsUndefined(value)) value = JS_NULL;
    DomNode *node = node_of(self);
    if (!node || !has_text_content(node)) return set_value(ctx, self, value, VALUE);
    DomNode *text = node_new(ctx, node_document(node), NODE_TEXT, text_argument(ctx, value));
    if (!text) return JS_EXCEPTION;
    bool done = tree_replace_all(ctx, node, JS_ToBool(ctx, text->data) ? text : NULL);
    node_release(ctx, text);
    return done_if(done);
}

enum {
    APPEND,
    INSERT,
    REPLACE,
    REMOVE
};

static JSValue change_child(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                            int how) {
    DomNode *parent = node_unwrap(ctx, self), *child = NULL;
    DomNode *node = parent ? node_argument(ctx, argv[0]) : NULL;
    if (!node || (how == INSERT && !require_arguments(ctx, "insertBefore", argc, 2)))
        return JS_EXCEPTION;
    if (how == REPLACE || (how == INSERT && !is_nullish(argv[1]))) {
        child = node_argument(ctx, argv[1]);
        if (!child) return JS_EXCEPTION;
    }
    if (how == REMOVE && node->parent != parent)
        return throw_dom_exception(ctx, "NotFoundError",
                                   "The node to be removed is not a child of this node.");
    bool done = how == REMOVE    ? tree_remove(ctx, node)
                : how == REPLACE ? tree_replace(ctx, parent, node, child)
                                 : tree_insert(ctx, parent, node, child);
    return done ? node_value(ctx, how == REPLACE ? child : node) : JS_EXCEPTION;
}

static JSValue contains(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *node = node_unwrap(ctx, self);
    return node ? JS_NewBool(ctx, node_contains(node, node_of(argv[0]))) : JS_EXCEPTION;
}

static JSValue clone_node(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *node = node_unwrap(ctx, self);
    if (!node) return JS_EXCEPTION;
    if (node_host(node))
        return throw_dom_exception(ctx, "NotSupportedError", "A shadow root cannot be cloned.");
    bool deep = JS_ToBool(ctx, optional_argument(argc, argv, 0));
    return node_result(reactions_upgrade(ctx, node_clone(ctx, node, node_document(node), deep)));
}

static bool node_complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    return scripted_members_define(
        ctx, prototype, "browser/dom/nodes",
        "baseURI hasChildNodes() getRootNode() isSameNode() isEqualNode() "
        "compareDocumentPosition() normalize()");
}

static const JSCFunctionListEntry node_members[] = {
    ATTRIBUTE_MAGIC("nodeType", get_attribute, NULL, TYPE),
    ATTRIBUTE("nodeName", node_get_name, NULL),
    ATTRIBUTE_MAGIC("ownerDocument", get_attribute, NULL, OWNER),
    ATTRIBUTE_MAGIC("parentNode", get_attribute, NULL, PARENT),
    ATTRIBUTE_MAGIC("parentElement", get_attribute, NULL, PARENT_ELEMENT),
    ATTRIBUTE_MAGIC("firstChild", get_attribute, NULL, FIRST),
    ATTRIBUTE_MAGIC("lastChild", get_attribute, NULL, LAST),
    ATTRIBUTE_MAGIC("previousSibling", get_attribute, NULL, PREVIOUS),
    ATTRIBUTE_MAGIC("nextSibling", get_attribute, NULL, NEXT),
    ATTRIBUTE_MAGIC("childNodes", get_attribute, NULL, CHILDREN),
    ATTRIBUTE_MAGIC("isConnected", get_attribute, NULL, CONNECTED),
    ATTRIBUTE_MAGIC("nodeValue", get_attribute, set_value, VALUE),
    ATTRIBUTE("textContent", get_text_content, set_text_content),
    METHOD_MAGIC("appendChild", 1, change_child, APPEND),
    METHOD_MAGIC("insertBefore", 2, change_child, INSERT),
    METHOD_MAGIC("replaceChild", 2, change_child, REPLACE),
    METHOD_MAGIC("removeChild", 1, change_child, REMOVE),
    METHOD("contains", 1, contains),
    METHOD("cloneNode", 0, clone_node),
};

static const JSCFunctionListEntry node_constants[] = {
    CONSTANT("ELEMENT_NODE", NODE_ELEMENT),
    CONSTANT("ATTRIBUTE_NODE", NODE_ATTRIBUTE),
    CONSTANT("TEXT_NODE", NODE_TEXT),
    CONSTANT("CDATA_SECTION_NODE", NODE_CDATA),
    CONSTANT("PROCESSING_INSTRUCTION_NODE", NODE_INSTRUCTION),
    CONSTANT("COMMENT_NODE", NODE_COMMENT),
    CONSTANT("DOCUMENT_NODE", NODE_DOCUMENT),
    CONSTANT("DOCUMENT_TYPE_NODE", NODE_DOCTYPE),
    CONSTANT("DOCUMENT_FRAGMENT_NODE", NODE_FRAGMENT),
    CONSTANT("DOCUMENT_POSITION_DISCONNECTED", 1 << 0),
    CONSTANT("DOCUMENT_POSITION_PRECEDING", 1 << 1),
    CONSTANT("DOCUMENT_POSITION_FOLLOWING", 1 << 2),
    CONSTANT("DOCUMENT_POSITION_CONTAINS", 1 << 3),
    CONSTANT("DOCUMENT_POSITION_CONTAINED_BY", 1 << 4),
    CONSTANT("DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC", 1 << 5),
};

const Interface node_interface = {
    .name = "Node",
    .parent = &event_target_interface,
    .members = MEMBERS(node_members),
    .constants = MEMBERS(node_constants),
    .complete = node_complete,
};

static JSValue construct(JSContext *ctx, const Interface *interface, JSValueConst prototype,
                         int argc, JSValueConst *argv) {
    DomNode *document = dom_of(ctx)->document;
    if (interface == &fragment_interface)
        return node_result(node_new(ctx, document, NODE_FRAGMENT, JS_UNDEFINED));
    JSValueConst text = optional_argument(argc, argv, 0);
    return node_result(
        node_new(ctx, document, interface == &text_interface ? NODE_TEXT : NODE_COMMENT,
                 JS_IsUndefined(text) ? JS_NewString(ctx, "") : JS_ToString(ctx, text)));
}

static bool character_data_complete(JSContext *ctx, const Interface *interface,
                                    JSValueConst prototype) {
    return child_node_mix_in(ctx, interface, prototype) &&
           scripted_members_define(
               ctx, prototype, "browser/dom/nodes",
               "length substringData() replaceData() appendData() insertData() deleteData()");
}

static bool text_complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    return scripted_members_define(ctx, prototype, "browser/dom/nodes", "splitText() wholeText");
}

static const JSCFunctionListEntry text_members[] = {
    ATTRIBUTE("assignedSlot", node_get_open_slot, NULL),
};
static const JSCFunctionListEntry character_data_members[] = {
    ATTRIBUTE_MAGIC("data", get_attribute, set_value, VALUE),
};
static const JSCFunctionListEntry instruction_members[] = {
    ATTRIBUTE("target", node_get_name, NULL)};
static const JSCFunctionListEntry doctype_members[] = {ATTRIBUTE("name", node_get_name, NULL)};

const Interface character_data_interface = {"CharacterData", &node_interface,
                                            .members = MEMBERS(character_data_members),
                                            .complete = character_data_complete};
const Interface text_interface = {"Text", &character_data_interface, construct,
                                  .members = MEMBERS(text_members), .complete = text_complete};
const Interface comment_interface = {"Comment", &character_data_interface, construct};
const Interface instruction_interface = {"ProcessingInstruction", &character_data_interface,
                                         .members = MEMBERS(instruction_members)};
const Interface doctype_interface = {"DocumentType", &node_interface,
                                     .members = MEMBERS(doctype_members)};
const Interface fragment_interface = {"DocumentFragment", &node_interface, construct,
                                      .complete = parent_node_mix_in};
