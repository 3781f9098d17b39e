#include "web/globals.h"

#include "engine/bind/builtins.h"
#include "intl/intl.h"
#include "web/threads/atomics.h"

static const LazyProperty web_globals[] = {
    {"console", "web/console/console_binding", "console", false},
    MEMBER("performance", "web/performance/performance"),
    INTERFACE("Performance", "web/performance/performance"),
    INTERFACE("PerformanceEntry", "web/performance/entries"),
    INTERFACE("PerformanceMark", "web/performance/entries"),
    INTERFACE("PerformanceMeasure", "web/performance/entries"),
    INTERFACE("PerformanceObserver", "web/performance/timeline"),
    INTERFACE("PerformanceObserverEntryList", "web/performance/entries"),
    MEMBER("crypto", "web/crypto/web_crypto"),
    INTERFACE("Crypto", "web/crypto/web_crypto"),
    INTERFACE("CryptoKey", "web/crypto/crypto_key"),
    INTERFACE("SubtleCrypto", "web/crypto/web_crypto"),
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
    MEMBER("structuredClone", "web/messaging/structured_clone"),
    INTERFACE("MessageEvent", "web/messaging/messaging_binding"),
    INTERFACE("BroadcastChannel", "web/messaging/broadcast_channel"),
    MEMBER("fetch", "web/fetch/fetch"),
    INTERFACE("WebSocket", "web/websocket/websocket"),
    INTERFACE("CloseEvent", "web/websocket/websocket"),
    INTERFACE("Headers", "web/fetch/headers"),
    INTERFACE("Request", "web/fetch/request"),
    INTERFACE("Response", "web/fetch/response"),
    INTERFACE("Blob", "web/fetch/blob"),
    INTERFACE("File", "web/fetch/blob"),
    INTERFACE("FormData", "web/fetch/form_data"),
    INTERFACE("ReadableStream", "web/streams"),
    INTERFACE("ReadableStreamDefaultReader", "web/streams"),
    INTERFACE("ReadableStreamDefaultController", "web/streams"),
    INTERFACE("ReadableStreamBYOBReader", "web/streams"),
    INTERFACE("ReadableStreamBYOBRequest", "web/streams"),
    INTERFACE("ReadableByteStreamController", "web/streams"),
    INTERFACE("WritableStream", "web/streams"),
    INTERFACE("WritableStreamDefaultController", "web/streams"),
    INTERFACE("WritableStreamDefaultWriter", "web/streams"),
    INTERFACE("TransformStream", "web/streams"),
    INTERFACE("TransformStreamDefaultController", "web/streams"),
    INTERFACE("ByteLengthQueuingStrategy", "web/streams"),
    INTERFACE("CountQueuingStrategy", "web/streams"),
    INTERFACE("TextEncoderStream", "web/streams"),
    INTERFACE("TextDecoderStream", "web/streams"),
};

bool web_globals_install(JSContext *ctx, JSValueConst global) {
    return lazy_properties_define(ctx, global, web_globals, countof(web_globals)) &&
           atomics_install(ctx, global) && intl_install(ctx);
}
