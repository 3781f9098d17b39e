/* How a session is made and driven. */
#include "web/tls/context.h"
#include "web/tls/roots.h"
#include "web/tls/session.h"

typedef enum Progress {
    PROGRESS_NEEDS_INPUT,
    PROGRESS_NEEDS_PROTOCOL,
    PROGRESS_NEEDS_CONTEXT,
    PROGRESS_DONE,
    PROGRESS_CLOSED
} Progress;

static SharedClassId session_class;

Session *session_of(JSContext *ctx, JSValueConst value) {
    return JS_GetOpaque2(ctx, value, session_class);
}

/* OpenSSL's callbacks. None runs script. */

/* The handshake goes on even if the certificate is invalid. Script then reads the verdict. */
static int defer_verdict(int is_valid, X509_STORE_CTX *store) {
    return 1;
}

static int pause_for_context(SSL *ssl, void *session) {
    return ((Session *)session)->has_context ? 1 : -1;
}

static int select_protocol(SSL *ssl, const uint8_t **chosen, uint8_t *chosen_size,
                           const uint8_t *offered, unsigned offered_size, void *library) {
    const Libssl *lib = library;
    const Session *session = lib->SSL_get_ex_data(ssl, SESSION_SLOT);
    const Bytes *own = &session->protocols;
    if (own->size == 0)
        return session->asks_for_protocol ? SSL_TLSEXT_ERR_ALERT_FATAL : SSL_TLSEXT_ERR_NOACK;
    int status =
        lib->SSL_select_next_proto((uint8_t **)chosen, chosen_size, (const uint8_t *)own->data,
                                   own->size, offered, offered_size);
    return status == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_ALERT_FATAL;
}

static void count_ticket(int is_sent, int version, int type, const void *message, size_t size,
                         SSL *ssl, void *session) {
    if (!is_sent && type == SSL3_RT_HANDSHAKE && size > 0 &&
        *(const uint8_t *)message == SSL3_MT_NEWSESSION_TICKET)
        ((Session *)session)->ticket_count++;
}

/* OpenSSL tells why a call has failed from its queue of errors, so that must be empty first. */
static Session *session_for_call(JSContext *ctx, JSValueConst self) {
    Session *session = session_of(ctx, self);
    if (session) session->lib->ERR_clear_error();
    return session;
}

/* For a call that has not succeeded: what the session waits for, or else an exception. */
static JSValue progress_or_error(JSContext *ctx, Session *session, int result) {
    switch (session->lib->SSL_get_error(session->ssl, result)) {
    case SSL_ERROR_WANT_READ:
        return JS_NewInt32(ctx, PROGRESS_NEEDS_INPUT);
    case SSL_ERROR_WANT_CLIENT_HELLO_CB:
        return JS_NewInt32(ctx, PROGRESS_NEEDS_PROTOCOL);
    case SSL_ERROR_WANT_X509_LOOKUP:
        return JS_NewInt32(ctx, PROGRESS_NEEDS_CONTEXT);
    case SSL_ERROR_ZERO_RETURN:
        return JS_NewInt32(ctx, PROGRESS_CLOSED);
    default:
        return libssl_throw(ctx);
    }
}

static JSValue receive(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Session *session = session_of(ctx, self);
    size_t size, written;
    const uint8_t *bytes = session ? typed_array_bytes(ctx, argv[0], &size) : NULL;
    if (!bytes) return JS_EXCEPTION;
    bool is_taken = size == 0 || session->lib->BIO_write_ex(session->input, bytes, size, &written);
    return is_taken ? JS_UNDEFINED : JS_ThrowOutOfMemory(ctx);
}

static JSValue take_output(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Session *session = session_of(ctx, self);
    if (!session) return JS_EXCEPTION;
    const Libssl *lib = session->lib;
    if (lib->BIO_ctrl(session->output, BIO_CTRL_PENDING, 0, NULL) == 0) return JS_UNDEFINED;
    return bio_take_bytes(ctx, lib, session->output);
}

static JSValue shake_hands(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Session *session = session_for_call(ctx, self);
    if (!session) return JS_EXCEPTION;
    int result = session->lib->SSL_do_handshake(session->ssl);
    return result == 1 ? JS_NewInt32(ctx, PROGRESS_DONE) : progress_or_error(ctx, session, result);
}

static JSValue read_record(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Session *session = session_for_call(ctx, self);
    if (!session) return JS_EXCEPTION;
    uint8_t record[SSL3_RT_MAX_PLAIN_LENGTH];
    int size = session->lib->SSL_read(session->ssl, record, sizeof record);
    return size > 0 ? uint8_array_copy(ctx, record, (size_t)size)
                    : progress_or_error(ctx, session, size);
}

static JSValue write_pieces(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Bytes plain = {0};
    uint32_t count;
    bool is_joined = array_length(ctx, argv[0], &count);
    for (uint32_t i = 0; is_joined && i < count; i++) {
        JSValue piece = JS_GetPropertyUint32(ctx, argv[0], i);
        is_joined = !JS_IsException(piece) && bytes_append_data(ctx, &plain, piece);
        JS_FreeValue(ctx, piece);
    }
    Session *session = is_joined ? session_for_call(ctx, self) : NULL;
    JSValue result = session ? JS_NewInt64(ctx, (int64_t)plain.size) : JS_EXCEPTION;
    size_t written;
    if (session && plain.size > 0 &&
        !session->lib->SSL_write_ex(session->ssl, plain.data, plain.size, &written))
        result = libssl_throw(ctx);
    bytes_free(&plain);
    return result;
}

static JSValue shut_down(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Session *session = session_for_call(ctx, self);
    if (!session) return JS_EXCEPTION;
    session->lib->SSL_shutdown(session->ssl);
    session->lib->ERR_clear_error();
    return JS_UNDEFINED;
}

static JSValue adopt_context(JSContext *ctx, Session *session, SecureContext *context) {
    const Libssl *lib = session->lib;
    lib->SSL_CTX_set_alpn_select_cb(context->ssl, select_protocol, (void *)lib);
    session_extras_install(lib, context->ssl);
    if (!lib->SSL_set_SSL_CTX(session->ssl, context->ssl)) return libssl_throw(ctx);
    if (!session->verifies) return JS_UNDEFINED;
    X509_STORE *trust = context_trust(ctx, context);
    if (!trust) return JS_EXCEPTION;
    lib->SSL_ctrl(session->ssl, SSL_CTRL_SET_VERIFY_CERT_STORE, 1, trust);
    return JS_UNDEFINED;
}

static JSValue choose_context(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Session *session = session_for_call(ctx, self);
    SecureContext *context = session ? context_of(ctx, argv[0]) : NULL;
    if (!context) return JS_EXCEPTION;
    session->has_context = true;
    return adopt_context(ctx, session, context);
}

typedef enum Setting {
    SETTING_SERVER_NAME,
    SETTING_PROTOCOLS,
    SETTING_TICKET
} Setting;

static bool resume(Session *session, const uint8_t *bytes, size_t size) {
    const Libssl *lib = session->lib;
    SSL_SESSION *ticket = lib->d2i_SSL_SESSION(NULL, &bytes, (long)size);
    bool is_set = ticket && lib->SSL_set_session(session->ssl, ticket);
    lib->SSL_SESSION_free(ticket);
    return is_set;
}

static bool apply_setting(Session *session, Setting setting, const char *bytes, size_t size) {
    const Libssl *lib = session->lib;
    if (setting == SETTING_TICKET) return resume(session, (const uint8_t *)bytes, size);
    if (setting == SETTING_SERVER_NAME)
        return lib->SSL_ctrl(session->ssl, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
                             (char *)bytes);
    bytes_append(&session->protocols, bytes, size);
    return !session->protocols.failed &&
           lib->SSL_set_alpn_protos(session->ssl, (const uint8_t *)bytes, size) == 0;
}

static JSValue set(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int setting) {
    Bytes value = {0};
    Session *session = bytes_append_data(ctx, &value, argv[0]) ? session_for_call(ctx, self) : NULL;
    JSValue result = session ? JS_UNDEFINED : JS_EXCEPTION;
    if (session && !apply_setting(session, (Setting)setting, bytes_text(&value), value.size))
        result = libssl_throw(ctx);
    bytes_free(&value);
    return result;
}

static bool session_init(Session *session, SecureContext *context, bool is_server, int mode) {
    const Libssl *lib = session->lib = context->lib;
    session->ssl = lib->SSL_new(context->ssl);
    if (!session->ssl) return false;
    session->input = lib->BIO_new(lib->BIO_s_mem());
    session->output = lib->BIO_new(lib->BIO_s_mem());
    lib->SSL_set_bio(session->ssl, session->input, session->output);
    session->verifies = !is_server || mode != SSL_VERIFY_NONE;
    lib->SSL_set_verify(session->ssl, mode, defer_verdict);
    (is_server ? lib->SSL_set_accept_state : lib->SSL_set_connect_state)(session->ssl);
    if (is_server) lib->SSL_set_cert_cb(session->ssl, pause_for_context, session);
    lib->SSL_set_msg_callback(session->ssl, count_ticket);
    lib->SSL_ctrl(session->ssl, SSL_CTRL_SET_MSG_CALLBACK_ARG, 0, session);
    return session->input && session->output &&
           lib->SSL_set_ex_data(session->ssl, SESSION_SLOT, session);
}

static JSValue create(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                      int is_server) {
    SecureContext *context = context_of(ctx, argv[0]);
    JSValue object = context ? JS_NewObjectClass(ctx, (int)session_class) : JS_EXCEPTION;
    if (JS_IsException(object)) return object;
    Session *session = js_mallocz(ctx, sizeof *session);
    JS_SetOpaque(object, session);
    int mode = SSL_VERIFY_NONE;
    if (is_server && JS_ToBool(ctx, argv[1]))
        mode = SSL_VERIFY_PEER | (JS_ToBool(ctx, argv[2]) ? SSL_VERIFY_FAIL_IF_NO_PEER_CERT : 0);
    JSValue outcome = !session ? JS_EXCEPTION
                      : session_init(session, context, is_server, mode)
                          ? adopt_context(ctx, session, context)
                          : libssl_throw(ctx);
    if (JS_IsException(outcome)) value_replace(ctx, &object, outcome);
    return object;
}

static void finalize(JSRuntime *rt, JSValue object) {
    Session *session = JS_GetOpaque(object, session_class);
    if (!session) return;
    session->lib->SSL_free(session->ssl);
    bytes_free(&session->protocols);
    session_extras_free(session);
    js_free_rt(rt, session);
}

static const JSCFunctionListEntry methods[] = {
    JS_CFUNC_MAGIC_DEF("setServerName", 1, set, SETTING_SERVER_NAME),
    JS_CFUNC_MAGIC_DEF("setProtocols", 1, set, SETTING_PROTOCOLS),
    JS_CFUNC_MAGIC_DEF("setTicket", 1, set, SETTING_TICKET),
    JS_CFUNC_DEF("chooseContext", 1, choose_context),
    JS_CFUNC_DEF("receive", 1, receive),
    JS_CFUNC_DEF("takeOutput", 0, take_output),
    JS_CFUNC_DEF("shakeHands", 0, shake_hands),
    JS_CFUNC_DEF("read", 0, read_record),
    JS_CFUNC_DEF("write", 1, write_pieces),
    JS_CFUNC_DEF("shutDown", 0, shut_down),
};

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("createContext", 1, context_create),
    JS_CFUNC_MAGIC_DEF("createClientSession", 1, create, false),
    JS_CFUNC_MAGIC_DEF("createServerSession", 3, create, true),
    JS_CFUNC_DEF("listRoots", 1, roots_list),
    JS_CFUNC_DEF("replaceRoots", 1, roots_replace),
    JS_PROP_INT32_DEF("ROOTS_OF_SYSTEM", ROOTS_OF_SYSTEM, 0),
    JS_PROP_INT32_DEF("ROOTS_EXTRA", ROOTS_EXTRA, 0),
    JS_PROP_INT32_DEF("NEEDS_INPUT", PROGRESS_NEEDS_INPUT, 0),
    JS_PROP_INT32_DEF("NEEDS_PROTOCOL", PROGRESS_NEEDS_PROTOCOL, 0),
    JS_PROP_INT32_DEF("NEEDS_CONTEXT", PROGRESS_NEEDS_CONTEXT, 0),
    JS_PROP_INT32_DEF("DONE", PROGRESS_DONE, 0),
    JS_PROP_INT32_DEF("CLOSED", PROGRESS_CLOSED, 0),
    JS_PROP_INT32_DEF("PARTIAL_CHAIN", X509_V_FLAG_PARTIAL_CHAIN, 0),
};

JSValue tls_binding(JSContext *ctx) {
    static const JSClassDef definition = {.class_name = "TLSSession", .finalizer = finalize};
    if (!context_class_define(ctx) ||
        !class_define(ctx, &session_class, &definition, methods, countof(methods)))
        return JS_EXCEPTION;
    JSValue prototype = JS_GetClassProto(ctx, session_class);
    bool defined = session_facts_define(ctx, prototype) && session_extras_define(ctx, prototype);
    JS_FreeValue(ctx, prototype);
    return defined ? object_with(ctx, members, countof(members)) : JS_EXCEPTION;
}
