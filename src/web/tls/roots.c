#include "web/tls/roots.h"

#include <stdlib.h>

#include "agent/agent.h"

typedef struct Roots {
    const Libssl *lib;
    X509_STORE *store; /* NULL until it is needed */
    bool is_replaced;
} Roots;

static bool roots_init(JSContext *ctx, void *state) {
    Roots *roots = state;
    roots->lib = libssl_of(ctx);
    return roots->lib != NULL;
}

static void roots_close(JSContext *ctx, void *state) {
    Roots *roots = state;
    if (roots->store) roots->lib->X509_STORE_free(roots->store);
}

static const StateType roots_state = {sizeof(Roots), roots_init, roots_close};

static void copy_certificates(const Libssl *lib, X509_STORE *from, X509_STORE *to) {
    const OPENSSL_STACK *objects = (OPENSSL_STACK *)lib->X509_STORE_get0_objects(from);
    for (int i = 0; i < lib->OPENSSL_sk_num(objects); i++)
        lib->X509_STORE_add_cert(to, lib->X509_OBJECT_get0_X509(lib->OPENSSL_sk_value(objects, i)));
}

void roots_add(JSContext *ctx, const Libssl *lib, X509_STORE *store, RootSet set) {
    Roots *roots = engine_state(ctx, &roots_state);
    if (!roots) discard_exception(ctx);
    if (roots && roots->is_replaced && set == ROOTS_ALL) {
        copy_certificates(lib, roots->store, store);
        return;
    }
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

X509_STORE *roots_shared(JSContext *ctx) {
    Roots *roots = engine_state(ctx, &roots_state);
    if (roots && !roots->store) roots->store = store_new(ctx, roots->lib, ROOTS_ALL);
    return roots ? roots->store : NULL;
}

/* Adds those in a PEM text. False unless all of it could be read. */
static bool add_certificates(const Libssl *lib, X509_STORE *store, BIO *text) {
    bool has_any = false;
    for (X509 *next; (next = lib->PEM_read_bio_X509_AUX(text, NULL, NULL, "")); has_any = true) {
        lib->X509_STORE_add_cert(store, next);
        lib->X509_free(next);
    }
    return has_any && ERR_GET_REASON(lib->ERR_peek_error()) == PEM_R_NO_START_LINE;
}

JSValue roots_replace(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Roots *roots = engine_state(ctx, &roots_state);
    BIO *text = roots ? bio_from_data(ctx, roots->lib, argv[0]) : NULL;
    if (!text) return JS_EXCEPTION;
    const Libssl *lib = roots->lib;
    lib->ERR_clear_error();
    X509_STORE *store = lib->X509_STORE_new();
    bool is_empty = lib->BIO_ctrl(text, BIO_CTRL_PENDING, 0, NULL) == 0;
    bool is_valid = store && (is_empty || add_certificates(lib, store, text));
    lib->ERR_clear_error();
    lib->BIO_free(text);
    lib->X509_STORE_free(is_valid ? roots->store : store);
    if (is_valid) *roots = (Roots){lib, store, .is_replaced = true};
    return JS_NewBool(ctx, is_valid);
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
