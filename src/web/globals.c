#include "web/globals.h"

#include "engine/builtins.h"

#define INTERFACE(name, id)                                                                        \
    { name, id, name, false }
#define MEMBER(name, id)                                                                           \
    { name, id, name, true }

static const LazyProperty web_globals[] = {
    {"console", "web/console/console_binding", "console", false},
    MEMBER("performance", "web/performance/performance"),
    INTERFACE("Performance", "web/performance/performance"),
    INTERFACE("PerformanceEntry", "web/performance/entries"),
    INTERFACE("PerformanceMark", "web/performance/entries"),
    INTERFACE("PerformanceMeasure", "web/performance/entries"),
    INTERFACE("PerformanceObserver", "web/performance/timeline"),
    MEMBER("crypto", "web/crypto/web_crypto"),
    INTERFACE("DOMException", "web/dom_exception"),
    INTERFACE("Event", "web/events/events_binding"),
    INTERFACE("CustomEvent", "web/events/events_binding"),
    INTERFACE("ErrorEvent", "web/events/events_binding"),
    INTERFACE("EventTarget", "web/events/events_binding"),
    INTERFACE("AbortController", "web/events/events_binding"),
    INTERFACE("AbortSignal", "web/events/events_binding"),
    INTERFACE("URL", "web/url/url"),
    INTERFACE("URLSearchParams", "web/url/url"),
    INTERFACE("TextEncoder", "web/encoding/encoding"),
    INTERFACE("TextDecoder", "web/encoding/encoding"),
    MEMBER("atob", "web/encoding/base64"),
    MEMBER("btoa", "web/encoding/base64"),
    MEMBER("structuredClone", "web/messaging/messaging"),
    INTERFACE("MessageChannel", "web/messaging/messaging"),
    INTERFACE("MessagePort", "web/messaging/messaging"),
    INTERFACE("MessageEvent", "web/messaging/messaging"),
    INTERFACE("BroadcastChannel", "web/messaging/messaging"),
    MEMBER("fetch", "web/fetch/fetch"),
    INTERFACE("Headers", "web/fetch/headers"),
    INTERFACE("Request", "web/fetch/request"),
    INTERFACE("Response", "web/fetch/response"),
    INTERFACE("Blob", "web/fetch/blob"),
};

bool web_globals_install(JSContext *ctx, JSValueConst global) {
    return lazy_properties_define(ctx, global, web_globals, countof(web_globals));
}
