/* What the document's scripted members cannot do through its public ones. */
#include "agent/agent.h"
#include "browser/dom/builder.h"
#include "browser/dom/controls.h"
#include "browser/dom/handlers.h"
#include "browser/dom/interfaces.h"
#include "engine/bind/values.h"

static JSValue parse_fragment(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *context = node_argument(ctx, argv[0]);
    return node_result(context ? fragment_parse(ctx, context, argv[1]) : NULL);
}

static JSValue parse_document(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    DomNode *document = node_new(ctx, NULL, NODE_DOCUMENT, JS_UNDEFINED);
    if (!document) return JS_EXCEPTION;
    Bytes text = {0};
    Builder builder = {0};
    bytes_append_string(ctx, &text, argv[0]);
    bool built = builder_start(ctx, &builder, document, &text) && builder_run(ctx, &builder);
    builder_free(ctx, &builder);
    bytes_free(&text);
    if (!built) node_release(ctx, document);
    return node_result(built ? document : NULL);
}

enum {
    CONTENT,
    CONTROL,
    IS_CHECKED,
    SET_CHECKED,
    FORGET_CHECKED,
    IS_INDETERMINATE,
    SET_INDETERMINATE,
    IS_FORCED,
    UNFORCE,
    SUBMIT
};

static JSValue use_element(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                           int how) {
    DomNode *element = element_unwrap(ctx, argv[0]);
    if (!element) return JS_EXCEPTION;
    switch (how) {
    case CONTENT:
        return node_value(ctx, node_inside(element));
    case CONTROL:
        return node_value(ctx, label_control(ctx, element));
    case IS_CHECKED:
        return JS_NewBool(ctx, element->flags & NODE_CHECKED);
    case IS_INDETERMINATE:
        return JS_NewBool(ctx, element->flags & NODE_INDETERMINATE);
    case IS_FORCED:
        return JS_NewBool(ctx, element->flags & NODE_SCRIPT_FORCED_ASYNC);
    case SET_CHECKED:
        control_set_checked(ctx, element, JS_ToBool(ctx, argv[1]));
        break;
    case FORGET_CHECKED:
        element->flags &= ~NODE_CHECKED_BY_HAND;
        break;
    case SET_INDETERMINATE:
        element->flags &= ~NODE_INDETERMINATE;
        if (JS_ToBool(ctx, argv[1])) element->flags |= NODE_INDETERMINATE;
        break;
    case UNFORCE:
        element->flags &= ~NODE_SCRIPT_FORCED_ASYNC;
        break;
    default:
        form_request_submit(ctx, element, node_of(argv[1]));
    }
    return JS_UNDEFINED;
}

static JSValue create_plain_element(JSContext *ctx, JSValueConst self, int argc,
                                    JSValueConst *argv) {
    const char *name = JS_ToCString(ctx, argv[0]);
    DomNode *element = name ? element_new(ctx, dom_of(ctx)->document, name, false) : NULL;
    JS_FreeCString(ctx, name);
    return node_result(element);
}

static JSValue watch_custom_elements(JSContext *ctx, JSValueConst self, int argc,
                                     JSValueConst *argv) {
    dom_of(ctx)->has_custom_elements = true;
    return JS_UNDEFINED;
}

static JSValue handlers_of_body(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    static const char *const names[] = {HANDLERS_OF_BODY};
    JSValue array = JS_NewArray(ctx);
    for (uint32_t i = 0; i < countof(names); i++)
        array_put(ctx, &array, i, JS_NewString(ctx, names[i]));
    return array;
}

static JSValue page_url(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return JS_NewString(ctx, dom_of(ctx)->hooks->url(agent_of(ctx)));
}

static JSValue resolve_url(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    return dom_of(ctx)->hooks->resolve_url(ctx, argv[0]);
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("pageUrl", 0, page_url),
    JS_CFUNC_DEF("resolveUrl", 1, resolve_url),
    JS_CFUNC_DEF("createPlainElement", 1, create_plain_element),
    JS_CFUNC_DEF("watchCustomElements", 0, watch_custom_elements),
    JS_CFUNC_DEF("handlersOfBody", 0, handlers_of_body),
    JS_CFUNC_DEF("parseFragment", 2, parse_fragment),
    JS_CFUNC_DEF("parseDocument", 1, parse_document),
    JS_CFUNC_MAGIC_DEF("templateContent", 1, use_element, CONTENT),
    JS_CFUNC_MAGIC_DEF("labelControl", 1, use_element, CONTROL),
    JS_CFUNC_MAGIC_DEF("isChecked", 1, use_element, IS_CHECKED),
    JS_CFUNC_MAGIC_DEF("setChecked", 2, use_element, SET_CHECKED),
    JS_CFUNC_MAGIC_DEF("followCheckedAttribute", 1, use_element, FORGET_CHECKED),
    JS_CFUNC_MAGIC_DEF("isIndeterminate", 1, use_element, IS_INDETERMINATE),
    JS_CFUNC_MAGIC_DEF("setIndeterminate", 2, use_element, SET_INDETERMINATE),
    JS_CFUNC_MAGIC_DEF("isForcedAsync", 1, use_element, IS_FORCED),
    JS_CFUNC_MAGIC_DEF("followAsyncAttribute", 1, use_element, UNFORCE),
    JS_CFUNC_MAGIC_DEF("requestSubmit", 2, use_element, SUBMIT),
};

JSValue dom_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
