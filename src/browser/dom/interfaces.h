/* The interfaces of nodes. Their plain members are C; what is only a view of the tree or of
 * attributes, such as `classList`, is JavaScript that loads on first use. */
#ifndef GYRE_BROWSER_DOM_INTERFACES_H
#define GYRE_BROWSER_DOM_INTERFACES_H

#include "browser/dom/node.h"
#include "engine/bind/accessors.h"

extern const Interface node_interface, character_data_interface, text_interface, comment_interface,
    instruction_interface, doctype_interface, fragment_interface, shadow_root_interface,
    document_interface, html_document_interface, element_interface, html_element_interface,
    svg_element_interface, mathml_element_interface;

const Interface *interface_for_node(NodeType type);
const Interface *interface_for_element(Dom *dom, const char *name, GumboTag tag, Namespace space);
Namespace namespace_of_uri(const char *uri);
bool node_interfaces_expose(JSContext *ctx, JSValueConst global);
bool tag_interfaces_expose(JSContext *ctx, JSValueConst global);

/* The standard's mixins, each as an Interface's `complete`. */
bool parent_node_mix_in(JSContext *ctx, const Interface *interface, JSValueConst prototype);
bool child_node_mix_in(JSContext *ctx, const Interface *interface, JSValueConst prototype);
extern const Members shadow_host_members;

/* An accessor for each word of a static list, which may be NULL. Its data is that word, and its
 * name ends at a `=`. */
bool accessors_define(JSContext *ctx, JSValueConst prototype, const char *words,
                      AccessorCall *call);
/* Members that the built-in module `id` exports under the name of their interface. That module is
 * loaded when one of them is first used. `id` is static, and `names` are separated by spaces, and
 * a method's ends with "()". */
bool scripted_members_define(JSContext *ctx, JSValueConst prototype, const char *id,
                             const char *names);

/* A node's object of this name, made once. */
JSValue node_view(JSContext *ctx, DomNode *node, const char *name,
                  JSValue (*make)(JSContext *, DomNode *));
/* NULL with a TypeError. */
DomNode *node_argument(JSContext *ctx, JSValueConst value);
/* `value` as a string, with null as the empty one. */
JSValue text_argument(JSContext *ctx, JSValueConst value);

/* Members that several interfaces have. */
JSValue node_get_name(JSContext *ctx, JSValueConst self);
JSValue node_get_open_slot(JSContext *ctx, JSValueConst self);
JSValue node_get_inner_html(JSContext *ctx, JSValueConst self);
JSValue node_set_inner_html(JSContext *ctx, JSValueConst self, JSValueConst value);

/* The result of a method that returns nothing. */
static inline JSValue done_if(bool succeeded) {
    return succeeded ? JS_UNDEFINED : JS_EXCEPTION;
}

#endif
