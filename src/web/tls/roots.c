#include "web/tls/roots.h"

#include <stdlib.h>

#include "agent/agent.h"

typedef struct Roots {
    const Libssl *lib;
    X509_STORE *store;
} Roots;

void roots_add(JSContext *ctx, const Libssl *lib, X509_STORE *store, RootSet set) {
    if (set & ROOTS_OF_SYSTEM) lib->X509_STORE_set_default_paths(store);
    const char *extra = set & ROOTS_EXTRA ? getenv("NODE_EXTRA_CA_CERTS") : NULL;
    if (extra && *extra && !lib->X509_STORE_load_file(store, extra)) {
        char reason[256];
        lib->ERR_error_string_n(lib->ERR_peek_error(), reason, sizeof reason);
        agent_printf(agent_of(ctx), OUTPUT_STDERR,
                     "Warning: Ignoring extra certs from `%s`, load failed: %s\n", extra, reason);
    }
    lib->ERR_clear_error();
}

static X509_STORE *store_new(JSContext *ctx, const Libssl *lib, RootSet set) {
    X509_STORE *store = lib->X509_STORE_new();
    if (store)
        roots_add(ctx, lib, store, set);
    else
        JS_ThrowOutOfMemory(ctx);
    return store;
}

static bool roots_init(JSContext *ctx, void *state) {
    Roots *roots = state;
    roots->lib = libssl_of(ctx);
    if (roots->lib) roots->store = store_new(ctx, roots->lib, ROOTS_ALL);
    return roots->store != NULL;
}

static void roots_close(JSContext *ctx, void *state) {
    Roots *roots = state;
    if (roots->store) roots->lib->X509_STORE_free(roots->store);
}

X509_STORE *roots_shared(JSContext *ctx) {
    static const StateType type = {sizeof(Roots), roots_init, roots_close};
    Roots *roots = engine_state(ctx, &type);
    return roots ? roots->store : NULL;
}

JSValue roots_list(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Libssl *lib = libssl_of(ctx);
    X509_STORE *store = lib ? store_new(ctx, lib, (RootSet)JS_VALUE_GET_INT(argv[0])) : NULL;
    if (!store) return JS_EXCEPTION;
    const OPENSSL_STACK *objects = (OPENSSL_STACK *)lib->X509_STORE_get0_objects(store);
    BIO *text = lib->BIO_new(lib->BIO_s_mem());
    JSValue list = text ? JS_NewArray(ctx) : JS_ThrowOutOfMemory(ctx);
    uint32_t count = 0;
    for (int i = 0; text && i < lib->OPENSSL_sk_num(objects); i++) {
        X509 *certificate = lib->X509_OBJECT_get0_X509(lib->OPENSSL_sk_value(objects, i));
        if (certificate && lib->PEM_write_bio_X509(text, certificate))
            array_put(ctx, &list, count++, bio_take_text(ctx, lib, text));
    }
    lib->BIO_free(text);
    lib->X509_STORE_free(store);
    return list;
}
