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
} Session;

/* NULL with a TypeError. */
Session *session_of(JSContext *ctx, JSValueConst value);

/* Methods that tell what the handshake has settled; see session_facts.c. */
bool session_facts_define(JSContext *ctx, JSValueConst prototype);

#endif
