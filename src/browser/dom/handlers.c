#include "browser/dom/handlers.h"

#include <string.h>

#include "browser/browser.h"
#include "engine/source.h"

// clang-format off
const char *const common_handlers[] = {
    "onabort", "onanimationend", "onbeforeinput", "onblur", "onchange", "onclick", "onclose",
    "oncontextmenu", "ondblclick", "onerror", "onfocus", "oninput", "oninvalid", "onkeydown",
    "onkeypress", "onkeyup", "onload", "onmousedown", "onmouseenter", "onmouseleave",
    "onmousemove", "onmouseout", "onmouseover", "onmouseup", "onpointerdown", "onpointerenter",
    "onpointerleave", "onpointermove", "onpointerout", "onpointerover", "onpointerup", "onreset",
    "onresize", "onscroll", "onselect", "onsubmit", "ontoggle", "ontransitionend", "onwheel", NULL};

const char *const window_handlers[] = {
    "onbeforeunload", "onhashchange", "onmessage", "onmessageerror", "onpagehide", "onpageshow",
    "onpopstate", "onrejectionhandled", "onunhandledrejection", "onunload", NULL};
// clang-format on

static const char *const passed_to_window[] = {WINDOW_HANDLERS_OF_BODY, NULL};

static bool is_among(const char *const *names, const char *name) {
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

EventTarget *handler_holder(JSContext *ctx, Node *element, const char *name) {
    if ((element->tag == GUMBO_TAG_BODY || element->tag == GUMBO_TAG_FRAMESET) &&
        (is_among(window_handlers, name) || is_among(passed_to_window, name)))
        return node_document(element) == dom_of(ctx)->document ? target_global(ctx) : NULL;
    return is_among(common_handlers, name) ? &element->target : NULL;
}

/* An element's handler sees the members of the element, its form and its document as variables. */
JSValue handler_compile(JSContext *ctx, EventTarget *target, JSAtom type, JSValueConst text) {
    Bytes name = {0}, code = {0};
    bool is_window = target == target_global(ctx);
    bytes_append_atom(ctx, &name, type);
    bool takes_error = is_window && strcmp(bytes_text(&name), "error") == 0;
    bytes_printf(&code, "(function () { %s return function on%s(event%s) { ",
                 is_window ? "" : "with (this.ownerDocument) with (this.form ?? {}) with (this)",
                 bytes_text(&name), takes_error ? ", source, lineno, colno, error" : "");
    bytes_append_string(ctx, &code, text);
    bytes_append_text(&code, "\n} })");

    SourceText source = {browser_url(agent_of(ctx)), code.data, code.size, SOURCE_SCRIPT};
    JSValue maker = code.failed ? JS_ThrowOutOfMemory(ctx) : source_compile(ctx, &source);
    if (!JS_IsException(maker)) maker = JS_EvalFunction(ctx, maker);
    JSValue handler = JS_IsException(maker) ? maker : JS_Call(ctx, maker, target->object, 0, NULL);
    JS_FreeValue(ctx, maker);
    bytes_free(&code);
    bytes_free(&name);
    return handler;
}
