#include "web/tls/context.h"

#include "web/tls/roots.h"

static SharedClassId context_class;

SecureContext *context_of(JSContext *ctx, JSValueConst value) {
    return JS_GetOpaque2(ctx, value, context_class);
}

static X509_STORE *own_store(SecureContext *context) {
    return context->lib->SSL_CTX_get_cert_store(context->ssl);
}

X509_STORE *context_trust(JSContext *ctx, SecureContext *context) {
    if (context->wants_roots && !context->has_own_trust) return roots_shared(ctx);
    if (context->wants_roots) roots_add(ctx, context->lib, own_store(context), ROOTS_ALL);
    context->wants_roots = false;
    return own_store(context);
}

/* Each of these reads a file's contents into the context. The passphrase is never NULL, for then
 * OpenSSL would ask for one at the terminal. */
typedef bool Loader(SecureContext *context, BIO *input, char *passphrase);

static bool add_to_chain(SecureContext *context, X509 *certificate) {
    return context->lib->SSL_CTX_ctrl(context->ssl, SSL_CTRL_CHAIN_CERT, 1, certificate);
}

static bool trust(SecureContext *context, X509 *certificate) {
    const Libssl *lib = context->lib;
    context->has_own_trust = true;
    return lib->X509_STORE_add_cert(own_store(context), certificate) &&
           lib->SSL_CTX_add_client_CA(context->ssl, certificate);
}

static bool use_each_certificate(SecureContext *context, BIO *input,
                                 bool (*use)(SecureContext *, X509 *)) {
    const Libssl *lib = context->lib;
    bool used = true;
    for (X509 *next; used && (next = lib->PEM_read_bio_X509_AUX(input, NULL, NULL, ""));) {
        used = use(context, next);
        lib->X509_free(next);
    }
    return used;
}

static bool load_authorities(SecureContext *context, BIO *input, char *passphrase) {
    return use_each_certificate(context, input, trust);
}

static bool load_chain(SecureContext *context, BIO *input, char *passphrase) {
    const Libssl *lib = context->lib;
    X509 *leaf = lib->PEM_read_bio_X509_AUX(input, NULL, NULL, passphrase);
    bool loaded = leaf && lib->SSL_CTX_use_certificate(context->ssl, leaf) &&
                  use_each_certificate(context, input, add_to_chain);
    lib->X509_free(leaf);
    return loaded;
}

static bool load_key(SecureContext *context, BIO *input, char *passphrase) {
    const Libssl *lib = context->lib;
    EVP_PKEY *key = lib->PEM_read_bio_PrivateKey(input, NULL, NULL, passphrase);
    bool loaded = key && lib->SSL_CTX_use_PrivateKey(context->ssl, key);
    lib->EVP_PKEY_free(key);
    return loaded;
}

static bool load_revocations(SecureContext *context, BIO *input, char *passphrase) {
    const Libssl *lib = context->lib;
    X509_CRL *list = lib->PEM_read_bio_X509_CRL(input, NULL, NULL, passphrase);
    X509_STORE *store = own_store(context);
    context->has_own_trust = true;
    bool loaded =
        list && lib->X509_STORE_add_crl(store, list) &&
        lib->X509_STORE_set_flags(store, X509_V_FLAG_CRL_CHECK | X509_V_FLAG_CRL_CHECK_ALL);
    lib->X509_CRL_free(list);
    return loaded;
}

static bool load_archive(SecureContext *context, BIO *input, char *passphrase) {
    const Libssl *lib = context->lib;
    EVP_PKEY *key = NULL;
    X509 *leaf = NULL;
    STACK_OF(X509) *chain = NULL;
    PKCS12 *archive = lib->d2i_PKCS12_bio(input, NULL);
    bool loaded = archive && lib->PKCS12_parse(archive, passphrase, &key, &leaf, &chain) &&
                  lib->SSL_CTX_use_certificate(context->ssl, leaf) &&
                  lib->SSL_CTX_use_PrivateKey(context->ssl, key);
    for (X509 *next; (next = lib->OPENSSL_sk_shift((OPENSSL_STACK *)chain));) {
        loaded = loaded && add_to_chain(context, next) && trust(context, next);
        lib->X509_free(next);
    }
    lib->OPENSSL_sk_free((OPENSSL_STACK *)chain);
    lib->X509_free(leaf);
    lib->EVP_PKEY_free(key);
    lib->PKCS12_free(archive);
    return loaded;
}

enum {
    LOAD_AUTHORITIES,
    LOAD_CHAIN,
    LOAD_KEY,
    LOAD_REVOCATIONS,
    LOAD_ARCHIVE
};

static JSValue load(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int kind) {
    static Loader *const loaders[] = {load_authorities, load_chain, load_key, load_revocations,
                                      load_archive};
    SecureContext *context = context_of(ctx, self);
    if (!context) return JS_EXCEPTION;
    const Libssl *lib = context->lib;
    Bytes passphrase = {0};
    bool has_passphrase = argc > 1 && !JS_IsUndefined(argv[1]);
    BIO *input = !has_passphrase || bytes_append_data(ctx, &passphrase, argv[1])
                     ? bio_from_data(ctx, lib, argv[0])
                     : NULL;
    JSValue result = JS_EXCEPTION;
    lib->ERR_clear_error();
    if (input)
        result = loaders[kind](context, input, (char *)bytes_text(&passphrase)) ? JS_UNDEFINED
                                                                                : libssl_throw(ctx);
    lib->ERR_clear_error(); /* the end of a file of certificates leaves one */
    lib->BIO_free(input);
    bytes_free(&passphrase);
    return result;
}

static JSValue set_dh_group(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    SecureContext *context = context_of(ctx, self);
    BIO *input = context ? bio_from_data(ctx, context->lib, argv[0]) : NULL;
    if (!input) return JS_EXCEPTION;
    const Libssl *lib = context->lib;
    EVP_PKEY *group = lib->PEM_read_bio_Parameters(input, NULL);
    int bits =
        group && lib->EVP_PKEY_get_id(group) == EVP_PKEY_DH ? lib->EVP_PKEY_get_bits(group) : 0;
    /* OpenSSL refuses a group that is too weak, and then chooses one itself as before. */
    if (bits > 0 && lib->SSL_CTX_set0_tmp_dh_pkey(context->ssl, group))
        lib->SSL_CTX_ctrl(context->ssl, SSL_CTRL_SET_DH_AUTO, 0, NULL);
    else
        lib->EVP_PKEY_free(group);
    lib->ERR_clear_error();
    lib->BIO_free(input);
    return JS_NewInt32(ctx, bits);
}

static bool apply_command(SecureContext *context, const char *command, const char *value) {
    const Libssl *lib = context->lib;
    SSL_CONF_CTX *configuration = lib->SSL_CONF_CTX_new();
    if (!configuration) return false;
    lib->SSL_CONF_CTX_set_flags(configuration,
                                SSL_CONF_FLAG_FILE | SSL_CONF_FLAG_CLIENT | SSL_CONF_FLAG_SERVER);
    lib->SSL_CONF_CTX_set_ssl_ctx(configuration, context->ssl);
    bool applied = lib->SSL_CONF_cmd(configuration, command, value) > 0;
    lib->SSL_CONF_CTX_free(configuration);
    return applied;
}

static JSValue configure(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    SecureContext *context = context_of(ctx, self);
    const char *command = context ? JS_ToCString(ctx, argv[0]) : NULL;
    const char *value = command ? JS_ToCString(ctx, argv[1]) : NULL;
    JSValue result = JS_EXCEPTION;
    if (value) result = apply_command(context, command, value) ? JS_UNDEFINED : libssl_throw(ctx);
    JS_FreeCString(ctx, command);
    JS_FreeCString(ctx, value);
    return result;
}

enum {
    SET_OPTIONS,
    SET_SESSION_TIMEOUT,
    SET_VERIFY_FLAGS
};

static JSValue set_number(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                          int which) {
    SecureContext *context = context_of(ctx, self);
    uint64_t value;
    if (!context || JS_ToIndex(ctx, &value, argv[0])) return JS_EXCEPTION;
    const Libssl *lib = context->lib;
    if (which == SET_OPTIONS)
        lib->SSL_CTX_set_options(context->ssl, value);
    else if (which == SET_SESSION_TIMEOUT)
        lib->SSL_CTX_set_timeout(context->ssl, (long)value);
    else
        lib->X509_VERIFY_PARAM_set_flags(lib->SSL_CTX_get0_param(context->ssl), value);
    return JS_UNDEFINED;
}

static JSValue set_session_id_context(JSContext *ctx, JSValueConst self, int argc,
                                      JSValueConst *argv) {
    SecureContext *context = context_of(ctx, self);
    size_t size;
    const char *id = context ? JS_ToCStringLen(ctx, &size, argv[0]) : NULL;
    if (!id) return JS_EXCEPTION;
    bool is_set =
        context->lib->SSL_CTX_set_session_id_context(context->ssl, (const uint8_t *)id, size);
    JS_FreeCString(ctx, id);
    return is_set ? JS_UNDEFINED : libssl_throw(ctx);
}

static JSValue move_ticket_keys(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                                int command) {
    SecureContext *context = context_of(ctx, self);
    size_t size;
    uint8_t *keys = context ? typed_array_bytes(ctx, argv[0], &size) : NULL;
    if (!keys) return JS_EXCEPTION;
    bool is_moved = context->lib->SSL_CTX_ctrl(context->ssl, command, (long)size, keys);
    return is_moved ? JS_UNDEFINED : libssl_throw(ctx);
}

static JSValue list_ciphers(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    SecureContext *context = context_of(ctx, self);
    if (!context) return JS_EXCEPTION;
    const Libssl *lib = context->lib;
    const OPENSSL_STACK *ciphers = (OPENSSL_STACK *)lib->SSL_CTX_get_ciphers(context->ssl);
    JSValue list = JS_NewArray(ctx);
    for (int i = 0; i < lib->OPENSSL_sk_num(ciphers); i++)
        array_put(ctx, &list, i,
                  JS_NewString(ctx, lib->SSL_CIPHER_get_name(lib->OPENSSL_sk_value(ciphers, i))));
    return list;
}

JSValue context_create(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Libssl *lib = libssl_of(ctx);
    JSValue object = lib ? JS_NewObjectClass(ctx, (int)context_class) : JS_EXCEPTION;
    SecureContext *context = JS_IsException(object) ? NULL : js_malloc(ctx, sizeof *context);
    if (context) {
        *context = (SecureContext){lib, lib->SSL_CTX_new(lib->TLS_method()),
                                   .wants_roots = JS_ToBool(ctx, argv[0])};
        JS_SetOpaque(object, context);
    }
    if (!context || !context->ssl) {
        JS_FreeValue(ctx, object);
        return context ? libssl_throw(ctx) : JS_EXCEPTION;
    }
    lib->SSL_CTX_ctrl(context->ssl, SSL_CTRL_SET_MIN_PROTO_VERSION, TLS1_2_VERSION, NULL);
    lib->SSL_CTX_ctrl(context->ssl, SSL_CTRL_SET_DH_AUTO, 1, NULL);
    lib->SSL_CTX_ctrl(context->ssl, SSL_CTRL_MODE, SSL_MODE_RELEASE_BUFFERS, NULL);
    /* Sessions are resumed from tickets, so nothing has to be kept here. */
    lib->SSL_CTX_ctrl(context->ssl, SSL_CTRL_SET_SESS_CACHE_MODE, SSL_SESS_CACHE_OFF, NULL);
    return object;
}

static void finalize(JSRuntime *rt, JSValue object) {
    SecureContext *context = JS_GetOpaque(object, context_class);
    if (context) context->lib->SSL_CTX_free(context->ssl);
    js_free_rt(rt, context);
}

static const JSCFunctionListEntry methods[] = {
    JS_CFUNC_MAGIC_DEF("addCACert", 1, load, LOAD_AUTHORITIES),
    JS_CFUNC_MAGIC_DEF("setCert", 1, load, LOAD_CHAIN),
    JS_CFUNC_MAGIC_DEF("setKey", 2, load, LOAD_KEY),
    JS_CFUNC_MAGIC_DEF("addCRL", 1, load, LOAD_REVOCATIONS),
    JS_CFUNC_MAGIC_DEF("loadPKCS12", 2, load, LOAD_ARCHIVE),
    JS_CFUNC_DEF("setDhGroup", 1, set_dh_group),
    JS_CFUNC_MAGIC_DEF("readTicketKeys", 1, move_ticket_keys, SSL_CTRL_GET_TLSEXT_TICKET_KEYS),
    JS_CFUNC_MAGIC_DEF("writeTicketKeys", 1, move_ticket_keys, SSL_CTRL_SET_TLSEXT_TICKET_KEYS),
    JS_CFUNC_DEF("configure", 2, configure),
    JS_CFUNC_MAGIC_DEF("setOptions", 1, set_number, SET_OPTIONS),
    JS_CFUNC_MAGIC_DEF("setSessionTimeout", 1, set_number, SET_SESSION_TIMEOUT),
    JS_CFUNC_MAGIC_DEF("setVerifyFlags", 1, set_number, SET_VERIFY_FLAGS),
    JS_CFUNC_DEF("setSessionIdContext", 1, set_session_id_context),
    JS_CFUNC_DEF("listCiphers", 0, list_ciphers),
};

bool context_class_define(JSContext *ctx) {
    static const JSClassDef definition = {.class_name = "SecureContext", .finalizer = finalize};
    return class_define(ctx, &context_class, &definition, methods, countof(methods));
}
