#include "browser/dom/handlers.h"

#include <string.h>

#include "agent/agent.h"
#include "engine/modules/source.h"

// clang-format off
const char *const common_handlers[] = {
    "onabort", "onanimationend", "onanimationiteration", "onanimationstart", "onauxclick",
    "onbeforeinput", "onbeforetoggle", "onblur", "oncancel", "onchange", "onclick", "onclose",
    "oncontextmenu", "oncopy", "oncut", "ondblclick", "ondrag", "ondragend", "ondragenter",
    "ondragleave", "ondragover", "ondragstart", "ondrop", "onerror", "onfocus", "onformdata",
    "oninput", "oninvalid", "onkeydown", "onkeypress", "onkeyup", "onload", "onmousedown",
    "onmouseenter", "onmouseleave", "onmousemove", "onmouseout", "onmouseover", "onmouseup",
    "onpaste", "onpointercancel", "onpointerdown", "onpointerenter", "onpointerleave",
    "onpointermove", "onpointerout", "onpointerover", "onpointerup", "onreset", "onresize",
    "onscroll", "onscrollend", "onselect", "onselectionchange", "onslotchange", "onsubmit",
    "ontoggle", "ontransitioncancel", "ontransitionend", "ontransitionrun", "ontransitionstart",
    "onwheel", NULL};

const char *const window_handlers[] = {
    "onafterprint", "onbeforeprint", "onbeforeunload", "onhashchange", "onlanguagechange",
    "onmessage", "onmessageerror", "onoffline", "ononline", "onpagehide", "onpageshow",
    "onpopstate", "onrejectionhandled", "onstorage", "onunhandledrejection", "onunload", NULL};
// clang-format on

static bool is_among(const char *const *names, const char *name) {
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

EventTarget *handler_holder(JSContext *ctx, DomNode *element, const char *name) {
    if ((element->tag == GUMBO_TAG_BODY || element->tag == GUMBO_TAG_FRAMESET) &&
        words_include(HANDLERS_OF_BODY, name))
        return node_document(element) == dom_of(ctx)->document ? target_global(ctx) : NULL;
    return is_among(common_handlers, name) ? &element->target : NULL;
}

/* The window's handlers are attributes of the body. */
static int lines_above_handler(JSContext *ctx, const DomNode *element) {
    if (!element) element = document_section(dom_of(ctx)->document, GUMBO_TAG_BODY);
    return element ? (int)element->lines_above : 0;
}

/* An element's handler sees the members of the element, its form and its document as variables. */
static const char *scopes_of(const DomNode *element) {
    if (!element) return "";
    bool may_have_form =
        element_is_one_of(element, "button fieldset img input object output select textarea");
    return may_have_form ? "with (this.ownerDocument) with (this.closest('form') ?? {}) with (this)"
                         : "with (this.ownerDocument) with (this)";
}

JSValue handler_compile(JSContext *ctx, EventTarget *target, JSAtom type, JSValueConst text) {
    DomNode *element = node_of(target->object); /* NULL for the window */
    if (element && node_document(element) != dom_of(ctx)->document) return JS_NULL;
    Bytes name = {0}, head = {0}, body = {0};
    bytes_append_text(&name, "on");
    bytes_append_atom(ctx, &name, type);
    bool takes_error = !element && strcmp(bytes_text(&name), "onerror") == 0;
    bytes_printf(&head, "function () { %s return function %s(event%s) { ", scopes_of(element),
                 bytes_text(&name), takes_error ? ", source, lineno, colno, error" : "");
    bytes_append_string(ctx, &body, text);

    Wrapper wrapper = {.name = bytes_text(&name), .head = head.data};
    SourceText source = {.name = dom_of(ctx)->hooks->url(agent_of(ctx)),
                         .text = bytes_text(&body),
                         .size = body.size,
                         .kind = SOURCE_COMMONJS,
                         .line_offset = lines_above_handler(ctx, element),
                         .wrapper = &wrapper};
    JSValue maker = name.failed || head.failed || body.failed ? JS_ThrowOutOfMemory(ctx)
                                                              : source_compile(ctx, &source);
    if (!JS_IsException(maker)) maker = JS_EvalFunction(ctx, maker);
    JSValue handler = JS_IsException(maker) ? maker : JS_Call(ctx, maker, target->object, 0, NULL);
    JS_FreeValue(ctx, maker);
    bytes_free(&body);
    bytes_free(&head);
    bytes_free(&name);
    return handler;
}
