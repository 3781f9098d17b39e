/* What few programs ask of a session: its secrets, the size of its records, and a say in ALPN. */
#include <stdatomic.h>

#include "web/tls/session.h"

/* OpenSSL passes nothing but the SSL to a key logger. The function is the same for every thread. */
static _Atomic(__typeof__(SSL_get_ex_data) *) get_ex_data;

static void log_key(const SSL *ssl, const char *line) {
    Session *session = atomic_load(&get_ex_data)(ssl, SESSION_SLOT);
    if (session->logs_keys) bytes_printf(&session->key_log, "%s\n", line);
}

static bool copy_extension(Session *session, unsigned type, Bytes *copy) {
    const uint8_t *bytes;
    size_t size;
    if (!session->lib->SSL_client_hello_get0_ext(session->ssl, type, &bytes, &size)) return false;
    bytes_append(copy, bytes, size);
    return true;
}

static int pause_for_protocol(SSL *ssl, int *alert, void *unused) {
    Session *session = atomic_load(&get_ex_data)(ssl, SESSION_SLOT);
    if (!session->asks_for_protocol || session->offered_protocols.size > 0 ||
        !copy_extension(session, TLSEXT_TYPE_application_layer_protocol_negotiation,
                        &session->offered_protocols))
        return SSL_CLIENT_HELLO_SUCCESS;
    copy_extension(session, TLSEXT_TYPE_server_name, &session->offered_name);
    /* An empty extension is malformed, which OpenSSL goes on to find. */
    return session->offered_protocols.size > 0 ? SSL_CLIENT_HELLO_RETRY : SSL_CLIENT_HELLO_SUCCESS;
}

void session_extras_install(const Libssl *lib, SSL_CTX *context) {
    atomic_store(&get_ex_data, lib->SSL_get_ex_data);
    lib->SSL_CTX_set_keylog_callback(context, log_key);
    lib->SSL_CTX_set_client_hello_cb(context, pause_for_protocol, NULL);
}

void session_extras_free(Session *session) {
    bytes_free(&session->key_log);
    bytes_free(&session->offered_protocols);
    bytes_free(&session->offered_name);
}

typedef enum Switch {
    SWITCH_LOG_KEYS,
    SWITCH_ASK_FOR_PROTOCOL,
    SWITCH_REFUSE_RENEGOTIATION
} Switch;

static JSValue turn_on(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int which) {
    Session *session = session_of(ctx, self);
    if (!session) return JS_EXCEPTION;
    if (which == SWITCH_LOG_KEYS)
        session->logs_keys = true;
    else if (which == SWITCH_ASK_FOR_PROTOCOL)
        session->asks_for_protocol = true;
    else
        session->lib->SSL_set_options(session->ssl, SSL_OP_NO_RENEGOTIATION);
    return JS_UNDEFINED;
}

static JSValue take_key_log(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Session *session = session_of(ctx, self);
    if (!session) return JS_EXCEPTION;
    JSValue text = JS_NewString(ctx, bytes_text(&session->key_log));
    bytes_free(&session->key_log);
    return text;
}

static JSValue get_offer(JSContext *ctx, JSValueConst self, int is_name) {
    Session *session = session_of(ctx, self);
    if (!session) return JS_EXCEPTION;
    const Bytes *extension = is_name ? &session->offered_name : &session->offered_protocols;
    return uint8_array_copy(ctx, bytes_text(extension), extension->size);
}

static JSValue limit_records(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Session *session = session_of(ctx, self);
    int size;
    if (!session || JS_ToInt32(ctx, &size, argv[0])) return JS_EXCEPTION;
    long is_set = session->lib->SSL_ctrl(session->ssl, SSL_CTRL_SET_MAX_SEND_FRAGMENT, size, NULL);
    return JS_NewBool(ctx, is_set);
}

static JSValue fill_with_key(JSContext *ctx, Session *session, JSValueConst target,
                             const Bytes *label, const Bytes *context) {
    size_t size;
    uint8_t *bytes = typed_array_bytes(ctx, target, &size);
    if (!bytes) return JS_EXCEPTION;
    int status = session->lib->SSL_export_keying_material(
        session->ssl, bytes, size, bytes_text(label), label->size,
        context ? (const uint8_t *)bytes_text(context) : NULL, context ? context->size : 0,
        context != NULL);
    return status == 1 ? JS_UNDEFINED : libssl_throw(ctx);
}

/* Takes (target, label, context). An empty context gives another key than none. */
static JSValue export_key(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Session *session = session_of(ctx, self);
    Bytes label = {0}, context = {0};
    bool has_context = !JS_IsUndefined(argv[2]);
    JSValue result = JS_EXCEPTION;
    if (session && bytes_append_data(ctx, &label, argv[1]) &&
        (!has_context || bytes_append_data(ctx, &context, argv[2])))
        result = fill_with_key(ctx, session, argv[0], &label, has_context ? &context : NULL);
    bytes_free(&label);
    bytes_free(&context);
    return result;
}

static const JSCFunctionListEntry extras[] = {
    JS_CFUNC_MAGIC_DEF("logKeys", 0, turn_on, SWITCH_LOG_KEYS),
    JS_CFUNC_MAGIC_DEF("askForProtocol", 0, turn_on, SWITCH_ASK_FOR_PROTOCOL),
    JS_CFUNC_MAGIC_DEF("refuseRenegotiation", 0, turn_on, SWITCH_REFUSE_RENEGOTIATION),
    JS_CFUNC_DEF("takeKeyLog", 0, take_key_log),
    JS_CFUNC_DEF("limitRecords", 1, limit_records),
    JS_CFUNC_DEF("exportKey", 3, export_key),
    JS_CGETSET_MAGIC_DEF("offeredProtocols", get_offer, NULL, false),
    JS_CGETSET_MAGIC_DEF("offeredName", get_offer, NULL, true),
};

bool session_extras_define(JSContext *ctx, JSValueConst prototype) {
    return JS_SetPropertyFunctionList(ctx, prototype, extras, countof(extras)) == 0;
}
