/* What a handshake has settled. */
#include "web/tls/certificate.h"
#include "web/tls/session.h"

static JSValue optional_text(JSContext *ctx, const char *text) {
    return text ? JS_NewString(ctx, text) : JS_UNDEFINED;
}

/* With no certificate there is nothing to find fault with, so OpenSSL would call that a success. */
static JSValue verification_error(JSContext *ctx, const Libssl *lib, SSL *ssl) {
    long result = lib->SSL_get0_peer_certificate(ssl) ? lib->SSL_get_verify_result(ssl)
                                                      : X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT;
    if (result == X509_V_OK) return JS_UNDEFINED;
    throw_error(ctx, certificate_fault_code(result), "%s",
                lib->X509_verify_cert_error_string(result));
    return JS_GetException(ctx);
}

static JSValue describe_if_any(JSContext *ctx, const Libssl *lib, X509 *certificate) {
    return certificate ? certificate_describe(ctx, lib, certificate) : JS_UNDEFINED;
}

static JSValue peer_chain(JSContext *ctx, const Libssl *lib, SSL *ssl) {
    const OPENSSL_STACK *chain = (OPENSSL_STACK *)lib->SSL_get0_verified_chain(ssl);
    JSValue list = JS_NewArray(ctx);
    for (int i = 0; i < lib->OPENSSL_sk_num(chain); i++)
        array_put(ctx, &list, i, certificate_describe(ctx, lib, lib->OPENSSL_sk_value(chain, i)));
    return list;
}

static JSValue cipher(JSContext *ctx, const Libssl *lib, SSL *ssl) {
    const SSL_CIPHER *current = lib->SSL_get_current_cipher(ssl);
    if (!current) return JS_UNDEFINED;
    JSValue result = JS_NewObject(ctx);
    if (JS_IsException(result) ||
        !object_set(ctx, result, "name", JS_NewString(ctx, lib->SSL_CIPHER_get_name(current))) ||
        !object_set(ctx, result, "standardName",
                    optional_text(ctx, lib->SSL_CIPHER_standard_name(current))) ||
        !object_set(ctx, result, "version",
                    JS_NewString(ctx, lib->SSL_CIPHER_get_version(current))))
        value_replace(ctx, &result, JS_EXCEPTION);
    return result;
}

static JSValue protocol(JSContext *ctx, const Libssl *lib, SSL *ssl) {
    const uint8_t *name;
    unsigned size;
    lib->SSL_get0_alpn_selected(ssl, &name, &size);
    return size ? string_from_utf8(ctx, name, size) : JS_UNDEFINED;
}

static JSValue ticket(JSContext *ctx, const Libssl *lib, SSL *ssl) {
    SSL_SESSION *current = lib->SSL_get_session(ssl);
    int size = current ? lib->i2d_SSL_SESSION(current, NULL) : 0;
    if (size <= 0) return JS_UNDEFINED;
    uint8_t *bytes = js_malloc(ctx, (size_t)size), *end = bytes;
    if (!bytes) return JS_EXCEPTION;
    lib->i2d_SSL_SESSION(current, &end);
    JSValue result = uint8_array_copy(ctx, bytes, (size_t)size);
    js_free(ctx, bytes);
    return result;
}

static JSValue finished_message(JSContext *ctx, SSL *ssl,
                                size_t (*get)(const SSL *, void *, size_t)) {
    uint8_t message[EVP_MAX_MD_SIZE];
    size_t size = get(ssl, message, sizeof message);
    return size && size <= sizeof message ? uint8_array_copy(ctx, message, size) : JS_UNDEFINED;
}

static JSValue raw_ticket(JSContext *ctx, const Libssl *lib, SSL *ssl) {
    SSL_SESSION *current = lib->SSL_get_session(ssl);
    const uint8_t *bytes;
    size_t size = 0;
    if (current) lib->SSL_SESSION_get0_ticket(current, &bytes, &size);
    return size ? uint8_array_copy(ctx, bytes, size) : JS_UNDEFINED;
}

/* [algorithm, group, bits] of the key that the peer has made for this connection alone. */
static JSValue ephemeral_key(JSContext *ctx, const Libssl *lib, SSL *ssl) {
    EVP_PKEY *key = NULL;
    if (!lib->SSL_ctrl(ssl, SSL_CTRL_GET_PEER_TMP_KEY, 0, (void *)&key)) return JS_UNDEFINED;
    char group[64] = "";
    int id = lib->EVP_PKEY_get_id(key);
    if (id == EVP_PKEY_EC) lib->EVP_PKEY_get_group_name(key, group, sizeof group, NULL);
    JSValue list = JS_NewArray(ctx);
    array_put(ctx, &list, 0, optional_text(ctx, id > 0 ? lib->OBJ_nid2sn(id) : NULL));
    array_put(ctx, &list, 1, JS_NewString(ctx, group));
    array_put(ctx, &list, 2, JS_NewInt32(ctx, lib->EVP_PKEY_get_bits(key)));
    lib->EVP_PKEY_free(key);
    return list;
}

/* [signature, hash, signature, hash, ...] */
static JSValue shared_signatures(JSContext *ctx, const Libssl *lib, SSL *ssl) {
    JSValue list = JS_NewArray(ctx);
    int signature, hash;
    for (int i = 0; lib->SSL_get_shared_sigalgs(ssl, i, &signature, &hash, NULL, NULL, NULL); i++) {
        array_put(ctx, &list, 2 * i, optional_text(ctx, lib->OBJ_nid2sn(signature)));
        array_put(ctx, &list, 2 * i + 1, optional_text(ctx, lib->OBJ_nid2sn(hash)));
    }
    return list;
}

typedef enum Fact {
    FACT_VERIFICATION_ERROR,
    FACT_CERTIFICATE,
    FACT_PEER_CERTIFICATE,
    FACT_PEER_CHAIN,
    FACT_CIPHER,
    FACT_VERSION,
    FACT_PROTOCOL,
    FACT_SERVER_NAME,
    FACT_TICKET,
    FACT_RAW_TICKET,
    FACT_EPHEMERAL_KEY,
    FACT_SHARED_SIGNATURES,
    FACT_TICKET_COUNT,
    FACT_IS_RESUMED,
    FACT_FINISHED,
    FACT_PEER_FINISHED
} Fact;

static JSValue get_fact(JSContext *ctx, JSValueConst self, int fact) {
    Session *session = session_of(ctx, self);
    if (!session) return JS_EXCEPTION;
    const Libssl *lib = session->lib;
    SSL *ssl = session->ssl;
    switch ((Fact)fact) {
    case FACT_VERIFICATION_ERROR:
        return verification_error(ctx, lib, ssl);
    case FACT_CERTIFICATE:
        return describe_if_any(ctx, lib, lib->SSL_get_certificate(ssl));
    case FACT_PEER_CERTIFICATE:
        return describe_if_any(ctx, lib, lib->SSL_get0_peer_certificate(ssl));
    case FACT_PEER_CHAIN:
        return peer_chain(ctx, lib, ssl);
    case FACT_CIPHER:
        return cipher(ctx, lib, ssl);
    case FACT_VERSION:
        return JS_NewString(ctx, lib->SSL_get_version(ssl));
    case FACT_PROTOCOL:
        return protocol(ctx, lib, ssl);
    case FACT_SERVER_NAME:
        return optional_text(ctx, lib->SSL_get_servername(ssl, TLSEXT_NAMETYPE_host_name));
    case FACT_TICKET:
        return ticket(ctx, lib, ssl);
    case FACT_RAW_TICKET:
        return raw_ticket(ctx, lib, ssl);
    case FACT_EPHEMERAL_KEY:
        return ephemeral_key(ctx, lib, ssl);
    case FACT_SHARED_SIGNATURES:
        return shared_signatures(ctx, lib, ssl);
    case FACT_TICKET_COUNT:
        return JS_NewUint32(ctx, session->ticket_count);
    case FACT_IS_RESUMED:
        return JS_NewBool(ctx, lib->SSL_session_reused(ssl));
    case FACT_FINISHED:
        return finished_message(ctx, ssl, lib->SSL_get_finished);
    case FACT_PEER_FINISHED:
        return finished_message(ctx, ssl, lib->SSL_get_peer_finished);
    }
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry facts[] = {
    JS_CGETSET_MAGIC_DEF("verificationError", get_fact, NULL, FACT_VERIFICATION_ERROR),
    JS_CGETSET_MAGIC_DEF("certificate", get_fact, NULL, FACT_CERTIFICATE),
    JS_CGETSET_MAGIC_DEF("peerCertificate", get_fact, NULL, FACT_PEER_CERTIFICATE),
    JS_CGETSET_MAGIC_DEF("peerChain", get_fact, NULL, FACT_PEER_CHAIN),
    JS_CGETSET_MAGIC_DEF("cipher", get_fact, NULL, FACT_CIPHER),
    JS_CGETSET_MAGIC_DEF("version", get_fact, NULL, FACT_VERSION),
    JS_CGETSET_MAGIC_DEF("protocol", get_fact, NULL, FACT_PROTOCOL),
    JS_CGETSET_MAGIC_DEF("serverName", get_fact, NULL, FACT_SERVER_NAME),
    JS_CGETSET_MAGIC_DEF("ticket", get_fact, NULL, FACT_TICKET),
    JS_CGETSET_MAGIC_DEF("rawTicket", get_fact, NULL, FACT_RAW_TICKET),
    JS_CGETSET_MAGIC_DEF("ephemeralKey", get_fact, NULL, FACT_EPHEMERAL_KEY),
    JS_CGETSET_MAGIC_DEF("sharedSignatures", get_fact, NULL, FACT_SHARED_SIGNATURES),
    JS_CGETSET_MAGIC_DEF("ticketCount", get_fact, NULL, FACT_TICKET_COUNT),
    JS_CGETSET_MAGIC_DEF("isResumed", get_fact, NULL, FACT_IS_RESUMED),
    JS_CGETSET_MAGIC_DEF("finished", get_fact, NULL, FACT_FINISHED),
    JS_CGETSET_MAGIC_DEF("peerFinished", get_fact, NULL, FACT_PEER_FINISHED),
};

bool session_facts_define(JSContext *ctx, JSValueConst prototype) {
    return JS_SetPropertyFunctionList(ctx, prototype, facts, countof(facts)) == 0;
}
