/* The `on…` handlers of elements, documents and the window. */
#ifndef GYRE_BROWSER_DOM_HANDLERS_H
#define GYRE_BROWSER_DOM_HANDLERS_H

#include "browser/dom/node.h"

/* Those that a body passes on to its window. */
#define HANDLERS_OF_BODY                                                                           \
    "onafterprint onbeforeprint onbeforeunload onblur onerror onfocus onhashchange "               \
    "onlanguagechange onload onmessage onmessageerror onoffline ononline onpagehide onpageshow "   \
    "onpopstate onrejectionhandled onresize onscroll onstorage onunhandledrejection onunload"

/* Each ends with NULL. Elements, documents and the window have the first; the window both. */
extern const char *const common_handlers[], *const window_handlers[];

/* Whose handler this attribute sets: the element's, or for some of a body's the window's. NULL if
 * it is not a handler's name. */
EventTarget *handler_holder(JSContext *ctx, DomNode *element, const char *name);
/* A TargetType's `compile_handler`. */
JSValue handler_compile(JSContext *ctx, EventTarget *target, JSAtom type, JSValueConst text);

#endif
