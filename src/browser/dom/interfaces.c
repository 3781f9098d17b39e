#include "browser/dom/interfaces.h"

#include "browser/dom/collection.h"
#include "browser/dom/handlers.h"
#include "browser/dom/mutation.h"
#include "engine/bind/accessors.h"
#include "engine/bind/builtins.h"

/* Stands in for a scripted member until the first use of any of its interface's. */
static JSValue load_members(JSContext *ctx, const Accessor *member, JSValueConst self,
                            JSValueConst *value) {
    JSValue arguments[] = {member->holder, JS_NewString(ctx, member->data)};
    JSValue installed = JS_IsException(arguments[1])
                            ? JS_EXCEPTION
                            : builtin_call(ctx, "browser/dom/scripted", "installMembers",
                                           countof(arguments), arguments);
    JS_FreeValue(ctx, arguments[1]);
    if (JS_IsException(installed)) return installed;
    if (!value) return JS_GetPropertyFor(ctx, member->holder, member->name, self);
    return done_if(JS_SetPropertyFor(ctx, member->holder, member->name, JS_DupValue(ctx, *value),
                                     self, 0) >= 0);
}

bool scripted_members_define(JSContext *ctx, JSValueConst prototype, const char *id,
                             const char *const *names) {
    for (; *names; names++)
        if (!accessor_define(ctx, prototype, *names, load_members, id, MEMBER_FLAGS)) return false;
    return true;
}

/* The interface of one tag, all of whose own members are scripted. */
typedef struct TagInterface {
    Interface interface;
    GumboTag tag;
    const char *id;
    const char *const *names;
} TagInterface;

static bool tag_complete(JSContext *ctx, const Interface *interface, JSValueConst prototype) {
    const TagInterface *own = (const TagInterface *)interface;
    if (own->tag == GUMBO_TAG_FORM &&
        JS_IsException(builtin_call(ctx, own->id, "exposeNamedControls", 1, &prototype)))
        return false;
    return scripted_members_define(ctx, prototype, own->id, own->names);
}

#define PLAIN(tag, name)                                                                           \
    { {"HTML" name "Element", &html_element_interface}, GUMBO_TAG_##tag }
#define SCRIPTED(tag, name, module, ...)                                                           \
    {                                                                                              \
        {"HTML" name "Element", &html_element_interface, .complete = tag_complete},                \
            GUMBO_TAG_##tag, "browser/dom/" module, (const char *const[]) {                        \
            __VA_ARGS__, NULL                                                                      \
        }                                                                                          \
    }
#define CONTROL(tag, name, ...)                                                                    \
    SCRIPTED(tag, name, "forms", "name", "disabled", "form", "value", __VA_ARGS__)

static const TagInterface tag_interfaces[] = {
    PLAIN(DIV, "Div"),
    PLAIN(SPAN, "Span"),
    PLAIN(P, "Paragraph"),
    PLAIN(LI, "LI"),
    PLAIN(UL, "UList"),
    PLAIN(HTML, "Html"),
    PLAIN(HEAD, "Head"),
    PLAIN(IFRAME, "IFrame"),
    SCRIPTED(BODY, "Body", "elements", HANDLERS_OF_BODY),
    SCRIPTED(FRAMESET, "FrameSet", "elements", HANDLERS_OF_BODY),
    SCRIPTED(SCRIPT, "Script", "elements", "src", "type", "async", "defer", "noModule", "text"),
    SCRIPTED(A, "Anchor", "elements", "href", "hash", "target"),
    SCRIPTED(AREA, "Area", "elements", "href", "hash", "target"),
    SCRIPTED(LINK, "Link", "elements", "href", "rel"),
    SCRIPTED(IMG, "Image", "elements", "src", "alt"),
    SCRIPTED(TEMPLATE, "Template", "elements", "content"),
    SCRIPTED(DETAILS, "Details", "elements", "open"),
    SCRIPTED(TABLE, "Table", "tables", "rows", "tBodies", "insertRow"),
    SCRIPTED(TBODY, "TableSection", "tables", "rows", "insertRow"),
    SCRIPTED(TR, "TableRow", "tables", "cells", "rowIndex", "insertCell"),
    SCRIPTED(TD, "TableCell", "tables", "cellIndex"),
    SCRIPTED(FIELDSET, "FieldSet", "forms", "name", "disabled", "form"),
    SCRIPTED(FORM, "Form", "forms", "name", "elements", "requestSubmit", "submit", "reset"),
    SCRIPTED(LABEL, "Label", "forms", "htmlFor", "control"),
    SCRIPTED(OPTION, "Option", "forms", "value", "text", "selected"),
    SCRIPTED(OUTPUT, "Output", "forms", "name", "value"),
    SCRIPTED(PROGRESS, "Progress", "forms", "value", "max"),
    CONTROL(BUTTON, "Button", "type"),
    CONTROL(INPUT, "Input", "type", "checked", "indeterminate", "defaultChecked", "defaultValue",
            "placeholder"),
    CONTROL(TEXTAREA, "TextArea", "defaultValue", "placeholder"),
    CONTROL(SELECT, "Select", "options", "add", "selectedIndex"),
};

const Interface *interface_for(NodeType type, GumboTag tag) {
    static const Interface *const by_type[] = {
        [NODE_ELEMENT] = &html_element_interface,    [NODE_TEXT] = &text_interface,
        [NODE_INSTRUCTION] = &instruction_interface, [NODE_COMMENT] = &comment_interface,
        [NODE_DOCUMENT] = &html_document_interface,  [NODE_DOCTYPE] = &doctype_interface,
        [NODE_FRAGMENT] = &fragment_interface,
    };
    if (tag == GUMBO_TAG_THEAD || tag == GUMBO_TAG_TFOOT) tag = GUMBO_TAG_TBODY;
    if (tag == GUMBO_TAG_TH) tag = GUMBO_TAG_TD;
    for (size_t i = 0; tag != GUMBO_TAG_UNKNOWN && i < countof(tag_interfaces); i++)
        if (tag_interfaces[i].tag == tag) return &tag_interfaces[i].interface;
    return by_type[type];
}

bool node_interfaces_expose(JSContext *ctx, JSValueConst global) {
    // clang-format off
    static const Interface *const general[] = {
        &node_interface, &character_data_interface, &text_interface, &comment_interface,
        &instruction_interface, &doctype_interface, &fragment_interface, &document_interface,
        &html_document_interface, &element_interface, &html_element_interface, &node_list_interface,
        &html_collection_interface, &mutation_observer_interface, &mutation_record_interface, NULL};
    // clang-format on
    const Interface *by_tag[countof(tag_interfaces) + 1] = {0};
    for (size_t i = 0; i < countof(tag_interfaces); i++)
        by_tag[i] = &tag_interfaces[i].interface;
    return interfaces_expose(ctx, global, general) && interfaces_expose(ctx, global, by_tag);
}
