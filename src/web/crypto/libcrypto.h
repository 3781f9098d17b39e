/* OpenSSL's libcrypto, loaded on first use: linking it would double gyre's start-up time. */
#ifndef GYRE_WEB_CRYPTO_LIBCRYPTO_H
#define GYRE_WEB_CRYPTO_LIBCRYPTO_H

#include <openssl/ec.h>
#include <openssl/encoder.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>

#include "engine/core/engine.h"
#include "platform/posix/library.h"

// clang-format off
#define LIBCRYPTO_FUNCTIONS(X) \
    X(CRYPTO_clear_free) X(CRYPTO_free) X(CRYPTO_memcmp) \
    X(ERR_clear_error) X(ERR_error_string_n) X(ERR_get_error) X(ERR_lib_error_string) \
    X(ERR_reason_error_string) \
    X(BIO_free) X(BIO_new_mem_buf) X(BN_bin2bn) X(BN_bn2binpad) X(BN_clear_free) X(BN_num_bits) \
    X(EVP_DigestFinalXOF) X(EVP_DigestFinal_ex) X(EVP_DigestInit_ex) X(EVP_DigestSignFinal) \
    X(EVP_DigestSignInit) X(EVP_DigestUpdate) X(EVP_MD_CTX_copy_ex) X(EVP_MD_CTX_free) \
    X(EVP_MD_CTX_get0_md) X(EVP_MD_CTX_new) X(EVP_MD_get_flags) X(EVP_MD_get_size) X(EVP_MD_is_a) \
    X(EVP_get_digestbyname) \
    X(EVP_PBE_scrypt) X(PKCS5_PBKDF2_HMAC) \
    X(EVP_CIPHER_CTX_ctrl) X(EVP_CIPHER_CTX_free) X(EVP_CIPHER_CTX_new) \
    X(EVP_CIPHER_CTX_set_flags) X(EVP_CIPHER_CTX_set_padding) X(EVP_CIPHER_do_all_sorted) \
    X(EVP_CIPHER_get_flags) X(EVP_CIPHER_get_iv_length) \
    X(EVP_CIPHER_get_key_length) X(EVP_CIPHER_get_mode) \
    X(EVP_CipherFinal_ex) X(EVP_CipherInit_ex) X(EVP_CipherUpdate) \
    X(EVP_get_cipherbyname) \
    X(EVP_PKEY_CTX_ctrl_str) X(EVP_PKEY_CTX_free) X(EVP_PKEY_CTX_new) X(EVP_PKEY_CTX_new_from_name) \
    X(EVP_PKEY_eq) X(EVP_PKEY_free) X(EVP_PKEY_fromdata) X(EVP_PKEY_fromdata_init) \
    X(EVP_PKEY_fromdata_settable) X(EVP_PKEY_generate) X(EVP_PKEY_get0_type_name) \
    X(EVP_PKEY_get_bits) X(EVP_PKEY_get_bn_param) X(EVP_PKEY_get_int_param) \
    X(EVP_PKEY_get_octet_string_param) X(EVP_PKEY_get_size) X(EVP_PKEY_get_utf8_string_param) \
    X(EVP_PKEY_keygen_init) X(EVP_PKEY_new_raw_private_key) \
    X(OSSL_PARAM_allocate_from_text) X(EC_get_builtin_curves) X(OBJ_nid2sn) \
    X(OSSL_ENCODER_CTX_free) X(OSSL_ENCODER_CTX_new_for_pkey) X(OSSL_ENCODER_CTX_set_cipher) \
    X(OSSL_ENCODER_CTX_set_passphrase) X(OSSL_ENCODER_to_data) \
    X(PEM_read_bio_PUBKEY) X(PEM_read_bio_PrivateKey) X(PEM_read_bio_X509) X(X509_free) \
    X(X509_get_pubkey) X(d2i_AutoPrivateKey) X(d2i_PKCS8PrivateKey_bio) X(d2i_PUBKEY) \
    X(d2i_PublicKey) \
    X(EVP_DigestSign) X(EVP_DigestVerify) X(EVP_DigestVerifyInit) X(EVP_PKEY_sign) \
    X(EVP_PKEY_sign_init) X(EVP_PKEY_verify) X(EVP_PKEY_verify_init) \
    X(ECDSA_SIG_free) X(ECDSA_SIG_get0_r) X(ECDSA_SIG_get0_s) X(ECDSA_SIG_new) X(ECDSA_SIG_set0) \
    X(d2i_ECDSA_SIG) X(i2d_ECDSA_SIG)
// clang-format on

typedef struct Libcrypto {
    LIBCRYPTO_FUNCTIONS(LIBRARY_POINTER)
} Libcrypto;

/* NULL, with an exception pending, if it is not installed. Outlives finalizers and operations. */
const Libcrypto *libcrypto_of(JSContext *ctx);

/* The digest that a string names. NULL, with an exception pending, if there is none. */
const EVP_MD *libcrypto_digest(JSContext *ctx, JSValueConst name);

/* The first of this thread's errors, or 0. Empties OpenSSL's queue of them. */
unsigned long libcrypto_take_error(const Libcrypto *lib);
/* Throws it as Node does, with a code such as ERR_OSSL_BAD_DECRYPT. */
JSValue libcrypto_throw(JSContext *ctx, const Libcrypto *lib, unsigned long error);
/* Both of those. */
JSValue libcrypto_fail(JSContext *ctx, const Libcrypto *lib);
/* Gives the pending exception a property. */
void libcrypto_annotate(JSContext *ctx, const char *name, const char *text);

#endif
