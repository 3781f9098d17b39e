#include "browser/api/globals.h"

#include "browser/dom/handlers.h"
#include "browser/dom/ids.h"
#include "browser/dom/interfaces.h"
#include "browser/dom/ui_events.h"
#include "browser/loader/resource.h"
#include "browser/loop/errors.h"
#include "browser/loop/frames.h"
#include "browser/loop/idle.h"
#include "browser/loop/rejection_events.h"
#include "browser/loop/timers.h"
#include "engine/bind/builtins.h"
#include "engine/bind/values.h"
#include "engine/core/jobs.h"
#include "web/globals.h"

static const LazyProperty shared_properties[] = {
    MEMBER("navigator", "browser/api/user_agent"),
    MEMBER("scheduler", "browser/api/scheduler"),
    INTERFACE("Scheduler", "browser/api/scheduler"),
    INTERFACE("TaskController", "browser/api/scheduler"),
    INTERFACE("TaskSignal", "browser/api/scheduler"),
    INTERFACE("TaskPriorityChangeEvent", "browser/api/scheduler"),
    INTERFACE("CompressionStream", "browser/api/compression"),
    INTERFACE("DecompressionStream", "browser/api/compression"),
    INTERFACE("MessageChannel", "browser/api/messaging/messaging"),
    INTERFACE("MessagePort", "web/messaging/messaging_binding"),
    INTERFACE("Worker", "browser/api/messaging/worker"),
    INTERFACE("XMLHttpRequest", "browser/api/fetch/xhr"),
    INTERFACE("XMLHttpRequestUpload", "browser/api/fetch/xhr"),
    INTERFACE("XMLHttpRequestEventTarget", "browser/api/fetch/xhr"),
    INTERFACE("ProgressEvent", "browser/api/fetch/steps_binding"),
};

static const LazyProperty window_properties[] = {
    MEMBER("postMessage", "browser/api/messaging/messaging"),
    MEMBER("history", "browser/api/history"),
    MEMBER("alert", "browser/api/user_agent"),
    MEMBER("confirm", "browser/api/user_agent"),
    MEMBER("prompt", "browser/api/user_agent"),
    MEMBER("open", "browser/api/user_agent"),
    MEMBER("scroll", "browser/api/user_agent"),
    MEMBER("scrollBy", "browser/api/user_agent"),
    MEMBER("scrollTo", "browser/api/user_agent"),
    MEMBER("getComputedStyle", "browser/dom/style/computed"),
    MEMBER("matchMedia", "browser/dom/style/media"),
    MEMBER("screen", "browser/dom/style/media"),
    MEMBER("innerWidth", "browser/dom/style/media"),
    MEMBER("innerHeight", "browser/dom/style/media"),
    MEMBER("getSelection", "browser/dom/selection"),
    INTERFACE("NodeIterator", "browser/dom/node_iterator"),
    INTERFACE("Range", "browser/dom/selection"),
    INTERFACE("Selection", "browser/dom/selection"),
    INTERFACE("CSS", "browser/dom/style/namespace"),
    INTERFACE("CSSStyleDeclaration", "browser/dom/style/declarations"),
    INTERFACE("CSSStyleSheet", "browser/dom/style/sheets"),
    INTERFACE("Animation", "browser/dom/style/animations"),
    INTERFACE("DOMRect", "browser/dom/geometry"),
    INTERFACE("Attr", "browser/dom/attribute_nodes"),
    INTERFACE("NamedNodeMap", "browser/dom/attribute_nodes"),
    INTERFACE("RadioNodeList", "browser/dom/forms/form"),
    INTERFACE("ValidityState", "browser/dom/forms/validation"),
    INTERFACE("CustomElementRegistry", "browser/dom/custom_elements"),
    MEMBER("localStorage", "browser/api/storage"),
    MEMBER("sessionStorage", "browser/api/storage"),
    INTERFACE("Storage", "browser/api/storage"),
    INTERFACE("Image", "browser/dom/elements"),
    INTERFACE("Option", "browser/dom/forms/select"),
    MEMBER("customElements", "browser/dom/custom_elements"),
    INTERFACE("DOMParser", "browser/dom/document"),
    INTERFACE("DOMTokenList", "browser/dom/views"),
};

static JSValue queue_microtask(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    if (!require_global(ctx, self)) return JS_EXCEPTION;
    if (!JS_IsFunction(ctx, argv[0])) return throw_wrong_type(ctx, "callback", "Function", argv[0]);
    return done_if(jobs_enqueue_call(ctx, "queueMicrotask", argv[0]));
}

static JSValue report_error(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    if (!require_arguments(ctx, "reportError", argc, 1)) return JS_EXCEPTION;
    errors_report(engine_of(ctx), argv[0]);
    return JS_UNDEFINED;
}

static JSValue get_event(JSContext *ctx, JSValueConst self) {
    return event_current(ctx);
}

static JSValue replace_event(JSContext *ctx, JSValueConst self, JSValueConst value) {
    JSValueConst global = target_global(ctx)->object;
    return done_if(JS_DefinePropertyValueStr(ctx, global, "event", JS_DupValue(ctx, value),
                                             JS_PROP_C_W_E) >= 0);
}

static JSValue is_secure(JSContext *ctx, JSValueConst self) {
    return JS_TRUE; /* as localhost is */
}

static JSValue get_location(JSContext *ctx, JSValueConst self) {
    return builtin_get(ctx, "browser/api/location", "location");
}

static JSValue set_location(JSContext *ctx, JSValueConst self, JSValueConst url) {
    return builtin_call(ctx, "browser/api/history", "navigate", 1, &url);
}

static const JSCFunctionListEntry shared_members[] = {
    METHOD("queueMicrotask", 1, queue_microtask),
    METHOD("reportError", 1, report_error),
    ATTRIBUTE("location", get_location, set_location),
    ATTRIBUTE("isSecureContext", is_secure, NULL),
    JS_PROP_STRING_DEF("origin", PAGE_ORIGIN, JS_PROP_C_W_E),
};

static const JSCFunctionListEntry window_members[] = {
    ATTRIBUTE("event", get_event, replace_event),
    JS_PROP_STRING_DEF("name", "", JS_PROP_C_W_E),
    JS_PROP_INT32_DEF("devicePixelRatio", 1, JS_PROP_C_W_E),
    JS_PROP_INT32_DEF("pageXOffset", 0, JS_PROP_C_W_E),
    JS_PROP_INT32_DEF("pageYOffset", 0, JS_PROP_C_W_E),
    JS_PROP_INT32_DEF("scrollX", 0, JS_PROP_C_W_E),
    JS_PROP_INT32_DEF("scrollY", 0, JS_PROP_C_W_E),
};

/* An element's id is a global variable, unless anything else has that name. */
static int get_named_element(JSContext *ctx, JSPropertyDescriptor *descriptor, JSValueConst object,
                             JSAtom name) {
    DomNode *element = ids_find(ctx, dom_of(ctx)->document, name);
    if (element && descriptor)
        *descriptor = (JSPropertyDescriptor){JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE,
                                             node_value(ctx, element), JS_UNDEFINED, JS_UNDEFINED};
    return element != NULL;
}

static bool insert_named_elements(JSContext *ctx, const Interface *interface,
                                  JSValueConst prototype) {
    static SharedClassId class_id;
    static JSClassExoticMethods methods = {get_named_element};
    static const JSClassDef definition = {"WindowProperties", .exotic = &methods};
    if (!class_define(ctx, &class_id, &definition, NULL, 0)) return false;
    JSValue named =
        JS_NewObjectProtoClass(ctx, interface_prototype(ctx, interface->parent), class_id);
    bool inserted = !JS_IsException(named) && JS_SetPrototype(ctx, prototype, named) >= 0;
    JS_FreeValue(ctx, named);
    return inserted;
}

static const Interface window_interface = {"Window", &event_target_interface,
                                           .complete = insert_named_elements};
static const Interface worker_interface = {"WorkerGlobalScope", &event_target_interface};
static const Interface dedicated_worker_interface = {"DedicatedWorkerGlobalScope",
                                                     &worker_interface};

static bool window_scrolls(JSContext *ctx, EventTarget *target) {
    return true;
}

static void window_describe(JSContext *ctx, EventTarget *target, Bytes *name) {
    bytes_append_text(name, "window");
}

static const TargetType window_type = {
    .interface = &window_interface,
    .size = sizeof(EventTarget),
    .compile_handler = handler_compile,
    .scrolls = window_scrolls,
    .describe = window_describe,
};
static const TargetType worker_type = {&dedicated_worker_interface, sizeof(EventTarget)};

static bool define(JSContext *ctx, JSValueConst global, const char *name, JSValueConst value,
                   int flags) {
    return JS_DefinePropertyValueStr(ctx, global, name, JS_DupValue(ctx, value), flags) >= 0;
}

static bool window_install(JSContext *ctx, JSValueConst global) {
    static const Interface *const interfaces[] = {&window_interface, &idle_deadline_interface,
                                                  NULL};
    return define(ctx, global, "window", global, JS_PROP_ENUMERABLE) &&
           define(ctx, global, "top", global, JS_PROP_ENUMERABLE) &&
           define(ctx, global, "document", dom_of(ctx)->document->target.object,
                  JS_PROP_ENUMERABLE) &&
           define(ctx, global, "parent", global, JS_PROP_C_W_E) &&
           define(ctx, global, "frames", global, JS_PROP_C_W_E) &&
           define(ctx, global, "opener", JS_NULL, JS_PROP_C_W_E) &&
           members_define(ctx, global, (Members)MEMBERS(window_members)) &&
           members_define(ctx, global, idle_members) &&
           lazy_properties_define(ctx, global, window_properties, countof(window_properties)) &&
           handlers_define(ctx, global, common_handlers) &&
           handlers_define(ctx, global, window_handlers) &&
           interfaces_expose(ctx, global, interfaces) &&
           interfaces_expose(ctx, global, ui_event_interfaces) &&
           node_interfaces_expose(ctx, global) &&
           scripted_members_define(ctx, interface_prototype(ctx, &document_interface),
                                   "browser/api/user_agent", "cookie");
}

static bool worker_install(JSContext *ctx, JSValueConst global) {
    static const Interface *const interfaces[] = {&worker_interface, &dedicated_worker_interface,
                                                  NULL};
    static const char *const handlers[] = {
        "onerror", "onmessage", "onmessageerror", "onrejectionhandled", "onunhandledrejection",
        NULL};
    return handlers_define(ctx, global, handlers) && interfaces_expose(ctx, global, interfaces);
}

/* The engine's "[object global]" would hide the interface's name. */
static bool remove_engine_tag(JSContext *ctx, JSValueConst global) {
    JSAtom tag = JS_GetWellKnownSymbol(ctx, "toStringTag");
    bool removed = tag != JS_ATOM_NULL && JS_DeleteProperty(ctx, global, tag, 0) >= 0;
    JS_FreeAtom(ctx, tag);
    return removed;
}

bool browser_globals_install(Browser *browser) {
    static const Interface *const interfaces[] = {&promise_rejection_event_class.interface, NULL};
    JSContext *ctx = browser->engine->ctx;
    EventTarget *target = target_make_global(ctx, browser->page ? &window_type : &worker_type);
    if (!target) return false;
    JSValueConst global = target->object;
    return remove_engine_tag(ctx, global) && web_globals_install(ctx, global) &&
           define(ctx, global, "self", global, JS_PROP_C_W_E) &&
           members_define(ctx, global, (Members)MEMBERS(shared_members)) &&
           members_define(ctx, global, timer_members) &&
           members_define(ctx, global, frame_members) &&
           lazy_properties_define(ctx, global, shared_properties, countof(shared_properties)) &&
           interfaces_expose(ctx, global, interfaces) &&
           (browser->page ? window_install : worker_install)(ctx, global);
}
