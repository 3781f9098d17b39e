/* The text in which cookies.js keeps the cookies that a page and its workers share. */
#include "browser/loop/state.h"
#include "engine/bind/objects.h"
#include "web/threads/cluster.h"

static Bytes *jar_of(const Cluster *cluster) {
    return &((Browser *)cluster->main->host_state)->cookies;
}

static JSValue read_jar(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Cluster *cluster = cluster_of(ctx);
    if (!cluster) return JS_EXCEPTION;
    cluster_lock(cluster);
    JSValue text = string_from_bytes(ctx, jar_of(cluster));
    cluster_unlock(cluster);
    return text;
}

static JSValue write_jar(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Cluster *cluster = cluster_of(ctx);
    Bytes text = {0};
    bool is_read = cluster && bytes_append_value(ctx, &text, JS_DupValue(ctx, argv[0]));
    if (is_read) {
        cluster_lock(cluster);
        Bytes old = *jar_of(cluster);
        *jar_of(cluster) = text;
        text = old;
        cluster_unlock(cluster);
    }
    bytes_free(&text);
    return is_read ? JS_UNDEFINED : JS_EXCEPTION;
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_DEF("readJar", 0, read_jar),
    JS_CFUNC_DEF("writeJar", 1, write_jar),
};

JSValue cookies_binding(JSContext *ctx) {
    return object_with(ctx, functions, countof(functions));
}
