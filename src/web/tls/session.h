/* One end of a TLS connection. It works on memory alone: script carries its bytes to and from a
 * stream, so the scheduler decides when they arrive, as for any others. */
#ifndef GYRE_WEB_TLS_SESSION_H
#define GYRE_WEB_TLS_SESSION_H

#include "web/tls/libssl.h"

typedef struct Session {
    const Libssl *lib;
    SSL *ssl;
    BIO *input, *output; /* encrypted, and owned by `ssl` */
    Bytes protocols;     /* a server's choices for ALPN, each after its length */
    bool has_context;    /* a server has been told which one answers this client */
    bool verifies;
    uint32_t ticket_count;

    bool logs_keys;
    Bytes key_log;                         /* lines that script has not yet taken */
    bool asks_for_protocol;                /* a server pauses for script to choose one */
    Bytes offered_protocols, offered_name; /* the extensions of the client's hello, for that */
} Session;

enum {
    SESSION_SLOT = 0 /* of an SSL's data: the one that OpenSSL leaves to its user */
};

/* NULL with a TypeError. */
Session *session_of(JSContext *ctx, JSValueConst value);

/* Methods that tell what the handshake has settled; see session_facts.c. */
bool session_facts_define(JSContext *ctx, JSValueConst prototype);

/* session_extras.c */
bool session_extras_define(JSContext *ctx, JSValueConst prototype);
void session_extras_install(const Libssl *lib, SSL_CTX *context);
void session_extras_free(Session *session);

#endif
