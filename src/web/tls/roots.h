/* The authorities that are trusted by default: the system's, and those in the file that
 * NODE_EXTRA_CA_CERTS names. */
#ifndef GYRE_WEB_TLS_ROOTS_H
#define GYRE_WEB_TLS_ROOTS_H

#include "web/tls/libssl.h"

typedef enum RootSet {
    ROOTS_OF_SYSTEM = 1,
    ROOTS_EXTRA = 2,
    ROOTS_ALL = ROOTS_OF_SYSTEM | ROOTS_EXTRA
} RootSet;

void roots_add(JSContext *ctx, const Libssl *lib, X509_STORE *store, RootSet set);
/* All of them, read once, as that is slow. Borrowed; NULL with an exception pending. */
X509_STORE *roots_shared(JSContext *ctx);
/* listRoots(set): an array of PEM texts. */
JSValue roots_list(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);
/* replaceRoots(text): from now on, ROOTS_ALL is these. False if the PEM text is not valid. */
JSValue roots_replace(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv);

#endif
