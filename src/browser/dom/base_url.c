#include "browser/dom/base_url.h"

#include "browser/dom/attributes.h"
#include "engine/bind/values.h"

bool base_url_is_set_by(JSContext *ctx, const DomNode *node) {
    return node->tag == GUMBO_TAG_BASE && attribute_has(ctx, node, "href");
}

bool base_url_update(JSContext *ctx) {
    Dom *dom = dom_of(ctx);
    /* First, so that the `href` is resolved against the page's own URL. */
    value_replace(ctx, &dom->base_url, JS_UNDEFINED);
    subtree_for_each(node, dom->document) {
        if (!base_url_is_set_by(ctx, node)) continue;
        JSValue url = dom->hooks->resolve_url(ctx, attribute_named(ctx, node, "href"));
        if (JS_IsException(url)) return false;
        value_replace(ctx, &dom->base_url, url);
        break;
    }
    return true;
}

JSValue base_url_get(JSContext *ctx, const char *own_url) {
    const Dom *dom = dom_of(ctx);
    if (!dom) return JS_EXCEPTION;
    return JS_IsString(dom->base_url) ? JS_DupValue(ctx, dom->base_url)
                                      : JS_NewString(ctx, own_url);
}
