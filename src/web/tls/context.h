/* A secure context: the identity, the trusted certificates and the settings that sessions share. */
#ifndef GYRE_WEB_TLS_CONTEXT_H
#define GYRE_WEB_TLS_CONTEXT_H

#include "web/tls/libssl.h"

typedef struct SecureContext {
    const Libssl *lib;
    SSL_CTX *ssl;
    bool wants_roots;   /* it trusts the default authorities, which are not in its own store */
    bool has_own_trust; /* something has been added to that store */
} SecureContext;

bool context_class_define(JSContext *ctx);
/* createContext(trustsRoots) */
JSValue context_create(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);
/* NULL with a TypeError. */
SecureContext *context_of(JSContext *ctx, JSValueConst value);
/* What a peer's certificate is verified against. Borrowed; NULL with an exception pending. */
X509_STORE *context_trust(JSContext *ctx, SecureContext *context);

#endif
