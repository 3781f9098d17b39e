/* OpenSSL's libcrypto, loaded on first use: linking it would double gyre's start-up time. */
#ifndef GYRE_NODE_CRYPTO_LIBCRYPTO_H
#define GYRE_NODE_CRYPTO_LIBCRYPTO_H

#include <openssl/evp.h>

#include "engine/core/engine.h"
#include "platform/posix/library.h"

#define LIBCRYPTO_FUNCTIONS(X)                                                                     \
    X(CRYPTO_memcmp)                                                                               \
    X(EVP_DigestFinal_ex)                                                                          \
    X(EVP_DigestInit_ex)                                                                           \
    X(EVP_DigestSignFinal)                                                                         \
    X(EVP_DigestSignInit)                                                                          \
    X(EVP_DigestUpdate)                                                                            \
    X(EVP_MD_CTX_copy_ex)                                                                          \
    X(EVP_MD_CTX_free)                                                                             \
    X(EVP_MD_CTX_new)                                                                              \
    X(EVP_PBE_scrypt)                                                                              \
    X(EVP_PKEY_free)                                                                               \
    X(EVP_PKEY_new_raw_private_key)                                                                \
    X(EVP_get_digestbyname)                                                                        \
    X(PKCS5_PBKDF2_HMAC)

typedef struct Libcrypto {
    LIBCRYPTO_FUNCTIONS(LIBRARY_POINTER)
} Libcrypto;

/* NULL, with an exception pending, if it is not installed. Outlives finalizers and operations. */
const Libcrypto *libcrypto_of(JSContext *ctx);

/* The digest that a string names. NULL, with an exception pending, if there is none. */
const EVP_MD *libcrypto_digest(JSContext *ctx, JSValueConst name);

#endif
