/* Element, and the elements of HTML, SVG and MathML in general. */
#include <string.h>

#include "browser/dom/activation.h"
#include "browser/dom/attributes.h"
#include "browser/dom/builder.h"
#include "browser/dom/focus.h"
#include "browser/dom/handlers.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/reactions.h"
#include "browser/dom/reflect.h"
#include "browser/dom/serialize.h"
#include "browser/dom/tree.h"
#include "web/dom_exception.h"

static JSAtom attribute_name(JSContext *ctx, const DomNode *element, JSValueConst value,
                             bool checked) {
    const char *text = JS_ToCString(ctx, value);
    if (!text) return JS_ATOM_NULL;
    JSAtom atom = JS_ATOM_NULL;
    if (checked && (!*text || strpbrk(text, HTML_SPACES "/=>"))) {
        throw_dom_exception(ctx, "InvalidCharacterError", "'%s' is not a valid attribute name.",
                            text);
    } else {
        Bytes name = {0};
        bytes_append_text(&name, text);
        if (!(element->flags & NODE_FOREIGN)) bytes_to_lower_case(&name);
        atom = JS_NewAtom(ctx, bytes_text(&name));
        bytes_free(&name);
    }
    JS_FreeCString(ctx, text);
    return atom;
}

enum {
    GET,
    HAS,
    SET,
    REMOVE
};

static JSValue use_attribute(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                             int how) {
    DomNode *element = element_unwrap(ctx, self);
    if (!element || (how == SET && !require_arguments(ctx, "setAttribute", argc, 2)))
        return JS_EXCEPTION;
    JSAtom name = attribute_name(ctx, element, argv[0], how == SET);
    if (name == JS_ATOM_NULL) return JS_EXCEPTION;
    if (element->flags & NODE_STYLE_IS_LATE &&
        element->attributes[element->attribute_count - 1].name == name)
        element->flags &= ~NODE_STYLE_IS_LATE;
    JSValue result;
    if (how == GET) {
        result = JS_DupValue(ctx, attribute_get(element, name));
    } else if (how == HAS) {
        result = JS_NewBool(ctx, !JS_IsNull(attribute_get(element, name)));
    } else {
        JSValue value = how == SET ? JS_ToString(ctx, argv[1]) : JS_NULL;
        result = done_if(!JS_IsException(value) && attribute_set(ctx, element, name, value));
        JS_FreeValue(ctx, value);
    }
    JS_FreeAtom(ctx, name);
    return result;
}

static JSValue attribute_names(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *element = element_unwrap(ctx, self);
    if (!element) return JS_EXCEPTION;
    element->flags &= ~NODE_STYLE_IS_LATE;
    JSValue names = JS_NewArray(ctx);
    for (uint32_t i = 0; i < element->attribute_count; i++)
        array_put(ctx, &names, i, JS_AtomToString(ctx, element->attributes[i].name));
    return names;
}

enum {
    ID,
    CLASS
};
static const char *const reflected[] = {[ID] = "id", [CLASS] = "class"};

static JSValue get_reflected(JSContext *ctx, JSValueConst self, int which) {
    DomNode *element = element_unwrap(ctx, self);
    return element ? text_argument(ctx, attribute_named(ctx, element, reflected[which]))
                   : JS_EXCEPTION;
}

static JSValue set_reflected(JSContext *ctx, JSValueConst self, JSValueConst value, int which) {
    DomNode *element = element_unwrap(ctx, self);
    return done_if(element &&
                   attribute_set_named(ctx, element, reflected[which], JS_ToString(ctx, value)));
}

enum {
    LOCAL_NAME,
    PREFIX
};

static JSValue get_name_part(JSContext *ctx, JSValueConst self, int which) {
    DomNode *element = element_unwrap(ctx, self);
    if (!element) return JS_EXCEPTION;
    if (!(element->flags & NODE_FOREIGN))
        return which == PREFIX ? JS_NULL : JS_AtomToString(ctx, element->name);
    const char *name = JS_AtomToCString(ctx, element->name);
    if (!name) return JS_EXCEPTION;
    const char *colon = strchr(name, ':');
    JSValue part = which == LOCAL_NAME ? JS_NewString(ctx, colon ? colon + 1 : name)
                   : colon             ? JS_NewStringLen(ctx, name, (size_t)(colon - name))
                                       : JS_NULL;
    JS_FreeCString(ctx, name);
    return part;
}

static const struct {
    Namespace space;
    const char *uri;
} namespaces[] = {
    {NAMESPACE_HTML, "http://www.w3.org/1999/xhtml"},
    {NAMESPACE_SVG, "http://www.w3.org/2000/svg"},
    {NAMESPACE_MATHML, "http://www.w3.org/1998/Math/MathML"},
};

Namespace namespace_of_uri(const char *uri) {
    for (size_t i = 0; i < countof(namespaces); i++)
        if (strcmp(uri, namespaces[i].uri) == 0) return namespaces[i].space;
    return NAMESPACE_OTHER;
}

static JSValue get_namespace(JSContext *ctx, JSValueConst self) {
    DomNode *element = element_unwrap(ctx, self);
    if (!element) return JS_EXCEPTION;
    for (size_t i = 0; i < countof(namespaces); i++)
        if (namespaces[i].space == element_namespace(element))
            return JS_NewAtomString(ctx, namespaces[i].uri);
    return JS_IsString(element->data) ? JS_DupValue(ctx, element->data) : JS_NULL;
}

JSValue node_get_inner_html(JSContext *ctx, JSValueConst self) {
    DomNode *node = node_unwrap(ctx, self);
    return node ? serialize_children(ctx, node) : JS_EXCEPTION;
}

static JSValue get_outer_html(JSContext *ctx, JSValueConst self) {
    DomNode *element = element_unwrap(ctx, self);
    return element ? serialize_node(ctx, element) : JS_EXCEPTION;
}

static JSValue set_html(JSContext *ctx, DomNode *node, JSValueConst value, bool is_inner) {
    JSValue html = node ? text_argument(ctx, value) : JS_EXCEPTION;
    if (JS_IsException(html)) return html;
    DomNode *context = node_retain(ctx, is_inner ? node : node->parent);
    DomNode *fragment = context ? fragment_parse(ctx, context, html) : NULL;
    bool done = !context;
    if (fragment)
        done = is_inner ? tree_replace_all(ctx, node_inside(node), fragment)
                        : tree_replace(ctx, context, fragment, node);
    node_release(ctx, fragment);
    node_release(ctx, context);
    JS_FreeValue(ctx, html);
    return done_if(done);
}

JSValue node_set_inner_html(JSContext *ctx, JSValueConst self, JSValueConst value) {
    return set_html(ctx, node_unwrap(ctx, self), value, true);
}

static JSValue set_outer_html(JSContext *ctx, JSValueConst self, JSValueConst value) {
    return set_html(ctx, element_unwrap(ctx, self), value, false);
}

static bool element_complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    static const Reflected reflected_attributes = {
        .texts = "slot",
        .optional = "role ariaAtomic ariaAutoComplete ariaBusy ariaChecked ariaCurrent "
                    "ariaDescription ariaDisabled ariaExpanded ariaHasPopup ariaHidden ariaInvalid "
                    "ariaLabel ariaLevel ariaLive ariaModal ariaMultiSelectable ariaOrientation "
                    "ariaPlaceholder ariaPressed ariaReadOnly ariaRequired ariaSelected ariaSort "
                    "ariaValueMax ariaValueMin ariaValueNow ariaValueText"};
    return parent_node_mix_in(ctx, interface, prototype) &&
           child_node_mix_in(ctx, interface, prototype) &&
           members_define(ctx, prototype, shadow_host_members) &&
           reflected_define(ctx, prototype, &reflected_attributes) &&
           scripted_members_define(ctx, prototype, "browser/dom/elements",
                                   "classList insertAdjacentElement() insertAdjacentText() "
                                   "insertAdjacentHTML()") &&
           scripted_members_define(
               ctx, prototype, "browser/dom/attribute_nodes",
               "attributes hasAttributes() toggleAttribute() getAttributeNode() "
               "setAttributeNode() removeAttributeNode() getAttributeNS() "
               "hasAttributeNS() setAttributeNS() removeAttributeNS()") &&
           scripted_members_define(ctx, prototype, "browser/dom/style/animations",
                                   "animate() getAnimations()") &&
           scripted_members_define(ctx, prototype, "browser/dom/geometry",
                                   "checkVisibility() getBoundingClientRect() getClientRects() "
                                   "clientWidth clientHeight clientTop clientLeft scrollWidth "
                                   "scrollHeight scrollTop scrollLeft scrollIntoView() scrollTo() "
                                   "scrollBy() scroll()");
}

static const JSCFunctionListEntry element_members[] = {
    ATTRIBUTE("tagName", node_get_name, NULL),
    ATTRIBUTE_MAGIC("localName", get_name_part, NULL, LOCAL_NAME),
    ATTRIBUTE_MAGIC("prefix", get_name_part, NULL, PREFIX),
    ATTRIBUTE("namespaceURI", get_namespace, NULL),
    ATTRIBUTE_MAGIC("id", get_reflected, set_reflected, ID),
    ATTRIBUTE_MAGIC("className", get_reflected, set_reflected, CLASS),
    ATTRIBUTE("innerHTML", node_get_inner_html, node_set_inner_html),
    ATTRIBUTE("outerHTML", get_outer_html, set_outer_html),
    METHOD_MAGIC("getAttribute", 1, use_attribute, GET),
    METHOD_MAGIC("hasAttribute", 1, use_attribute, HAS),
    METHOD_MAGIC("setAttribute", 2, use_attribute, SET),
    METHOD_MAGIC("removeAttribute", 1, use_attribute, REMOVE),
    METHOD("getAttributeNames", 0, attribute_names),
};

const Interface element_interface = {
    .name = "Element",
    .parent = &node_interface,
    .members = MEMBERS(element_members),
    .complete = element_complete,
};

enum {
    CLICK,
    FOCUS,
    BLUR
};

static JSValue interact(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int how) {
    DomNode *element = element_unwrap(ctx, self);
    if (!element) return JS_EXCEPTION;
    if (how == CLICK) element_click(ctx, element, false);
    if (how == FOCUS && element_can_focus(ctx, element)) focus_move(ctx, element);
    if (how == BLUR && node_of(dom_of(ctx)->focused) == element) focus_move(ctx, NULL);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry focus_members[] = {
    METHOD_MAGIC("focus", 0, interact, FOCUS),
    METHOD_MAGIC("blur", 0, interact, BLUR),
};

/* What the elements of HTML, SVG and MathML share. */
static bool styled_complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    static const Reflected shared = {.texts = "nonce", .flags = "autofocus"};
    return handlers_define(ctx, prototype, common_handlers) &&
           members_define(ctx, prototype, (Members)MEMBERS(focus_members)) &&
           reflected_define(ctx, prototype, &shared) &&
           scripted_members_define(ctx, prototype, "browser/dom/elements",
                                   "style dataset tabIndex");
}

static bool svg_element_complete(JSContext *ctx, const Interface *interface,
                                 JSValueConst prototype) {
    return styled_complete(ctx, interface, prototype) &&
           scripted_members_define(ctx, prototype, "browser/dom/elements",
                                   "className ownerSVGElement");
}

const Interface svg_element_interface = {"SVGElement", &element_interface,
                                         .complete = svg_element_complete};
const Interface mathml_element_interface = {"MathMLElement", &element_interface,
                                            .complete = styled_complete};

static bool html_element_complete(JSContext *ctx, const Interface *interface,
                                  JSValueConst prototype) {
    static const Reflected own = {.texts = "title lang accessKey inputMode enterKeyHint",
                                  .flags = "hidden inert",
                                  .keywords = "dir=|ltr|rtl|auto"};
    return styled_complete(ctx, interface, prototype) && reflected_define(ctx, prototype, &own) &&
           scripted_members_define(ctx, prototype, "browser/dom/elements",
                                   "innerText contentEditable isContentEditable draggable "
                                   "spellcheck attachInternals()") &&
           scripted_members_define(ctx, prototype, "browser/dom/geometry",
                                   "offsetWidth offsetHeight offsetTop offsetLeft offsetParent");
}

static const JSCFunctionListEntry html_element_members[] = {
    METHOD_MAGIC("click", 0, interact, CLICK),
};

const Interface html_element_interface = {
    .name = "HTMLElement",
    .parent = &element_interface,
    .construct = reactions_construct,
    .members = MEMBERS(html_element_members),
    .complete = html_element_complete,
};
