/* Public and private keys, as script holds them. */
#ifndef GYRE_WEB_CRYPTO_KEY_H
#define GYRE_WEB_CRYPTO_KEY_H

#include "web/crypto/libcrypto.h"

typedef struct Key {
    const Libcrypto *lib;
    EVP_PKEY *pair;
} Key;

/* Takes `pair`. If that is NULL, this throws OpenSSL's error. */
JSValue key_wrap(JSContext *ctx, const Libcrypto *lib, EVP_PKEY *pair);
/* NULL with an exception pending. */
const Key *key_of(JSContext *ctx, JSValueConst value);

/* Settings are an array of strings: a name of OpenSSL's, its value, the next name, and so on.
 * `apply` returns false if OpenSSL refuses one, and this then throws its error. */
typedef bool ApplySetting(const Libcrypto *lib, void *target, const char *name, const char *value);
bool settings_apply(JSContext *ctx, const Libcrypto *lib, JSValueConst settings,
                    ApplySetting *apply, void *target);
/* For an EVP_PKEY_CTX, with the names of openssl-genpkey(1) and openssl-pkeyutl(1). */
ApplySetting apply_to_context;

#endif
