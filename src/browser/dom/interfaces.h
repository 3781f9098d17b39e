/* The interfaces of nodes. Their plain members are C; what is only a view of attributes, such as
 * `classList` or a form's `value`, is JavaScript that loads on first use. */
#ifndef GYRE_BROWSER_DOM_INTERFACES_H
#define GYRE_BROWSER_DOM_INTERFACES_H

#include "browser/dom/node.h"

extern const Interface node_interface, character_data_interface, text_interface, comment_interface,
    instruction_interface, doctype_interface, fragment_interface, document_interface,
    html_document_interface, element_interface, html_element_interface;

const Interface *interface_for(NodeType type, GumboTag tag);
bool node_interfaces_expose(JSContext *ctx, JSValueConst global);

/* The standard's mixins, each as an Interface's `complete`. */
bool parent_node_mix_in(JSContext *ctx, const Interface *interface, JSValueConst prototype);
bool child_node_mix_in(JSContext *ctx, const Interface *interface, JSValueConst prototype);

/* Members, named up to a NULL, that the built-in module `id` exports under the name of their
 * interface. That module is loaded when one of them is first used. `id` is static. */
bool scripted_members_define(JSContext *ctx, JSValueConst prototype, const char *id,
                             const char *const *names);

/* A node's object of this name, made once. */
JSValue node_view(JSContext *ctx, DomNode *node, const char *name,
                  JSValue (*make)(JSContext *, DomNode *));
/* NULL with a TypeError. */
DomNode *node_argument(JSContext *ctx, JSValueConst value);
/* `value` as a string, with null as the empty one. */
JSValue text_argument(JSContext *ctx, JSValueConst value);
JSValue node_get_name(JSContext *ctx, JSValueConst self);

/* The result of a method that returns nothing. */
static inline JSValue done_if(bool succeeded) {
    return succeeded ? JS_UNDEFINED : JS_EXCEPTION;
}

#endif
