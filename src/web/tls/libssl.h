/* OpenSSL's libssl, and what it needs of libcrypto, loaded on first use. */
#ifndef GYRE_WEB_TLS_LIBSSL_H
#define GYRE_WEB_TLS_LIBSSL_H

#include <openssl/err.h>
#include <openssl/pkcs12.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include "engine/bind/objects.h"
#include "platform/posix/library.h"

// clang-format off
#define LIBSSL_FUNCTIONS(X) \
    X(ACCESS_DESCRIPTION_free) X(ASN1_INTEGER_to_BN) X(ASN1_OBJECT_free) X(ASN1_STRING_print_ex) \
    X(ASN1_TIME_print) X(BIO_ctrl) X(BIO_free) X(BIO_new) X(BIO_puts) X(BIO_s_mem) X(BIO_write_ex) \
    X(BN_free) X(BN_print) X(ERR_clear_error) X(ERR_error_string_n) X(ERR_peek_error) \
    X(EVP_PKEY_free) X(EVP_PKEY_get_bits) X(EVP_PKEY_get_bn_param) X(EVP_PKEY_get_group_name) \
    X(EVP_PKEY_get_id) X(GENERAL_NAME_free) X(GENERAL_NAME_print) X(OBJ_nid2sn) X(OBJ_obj2nid) \
    X(OBJ_obj2txt) X(OPENSSL_sk_free) X(OPENSSL_sk_num) X(OPENSSL_sk_shift) X(OPENSSL_sk_value) \
    X(PEM_read_bio_PrivateKey) X(PEM_read_bio_X509_AUX) X(PEM_read_bio_X509_CRL) \
    X(PEM_write_bio_X509) X(PKCS12_free) X(PKCS12_parse) X(SSL_CIPHER_get_name) \
    X(SSL_CIPHER_get_version) X(SSL_CIPHER_standard_name) X(SSL_CONF_CTX_free) X(SSL_CONF_CTX_new) \
    X(SSL_CONF_CTX_set_flags) X(SSL_CONF_CTX_set_ssl_ctx) X(SSL_CONF_cmd) X(SSL_CTX_add_client_CA) \
    X(SSL_CTX_ctrl) X(SSL_CTX_free) X(SSL_CTX_get0_param) X(SSL_CTX_get_cert_store) \
    X(SSL_CTX_get_ciphers) X(SSL_CTX_new) X(SSL_CTX_set_alpn_select_cb) \
    X(SSL_CTX_set_client_hello_cb) X(SSL_CTX_set_keylog_callback) X(SSL_CTX_set_options) \
    X(SSL_CTX_set_session_id_context) X(SSL_CTX_set_timeout) X(SSL_CTX_use_PrivateKey) \
    X(SSL_CTX_use_certificate) X(SSL_SESSION_free) X(SSL_SESSION_get0_ticket) \
    X(SSL_client_hello_get0_ext) X(SSL_ctrl) X(SSL_do_handshake) X(SSL_export_keying_material) \
    X(SSL_free) X(SSL_get0_alpn_selected) X(SSL_get0_peer_certificate) X(SSL_get0_verified_chain) \
    X(SSL_get_certificate) X(SSL_get_current_cipher) X(SSL_get_error) X(SSL_get_ex_data) \
    X(SSL_get_finished) X(SSL_get_peer_finished) X(SSL_get_servername) X(SSL_get_session) \
    X(SSL_get_shared_sigalgs) X(SSL_get_verify_result) X(SSL_get_version) X(SSL_new) X(SSL_read) \
    X(SSL_select_next_proto) X(SSL_session_reused) X(SSL_set_SSL_CTX) X(SSL_set_accept_state) \
    X(SSL_set_alpn_protos) X(SSL_set_bio) X(SSL_set_cert_cb) X(SSL_set_connect_state) \
    X(SSL_set_ex_data) X(SSL_set_msg_callback) X(SSL_set_options) X(SSL_set_session) \
    X(SSL_set_verify) X(SSL_shutdown) X(SSL_write_ex) X(TLS_method) X(X509_CRL_free) \
    X(X509_NAME_ENTRY_get_data) X(X509_NAME_ENTRY_get_object) X(X509_NAME_entry_count) \
    X(X509_NAME_get_entry) X(X509_OBJECT_get0_X509) X(X509_STORE_add_cert) X(X509_STORE_add_crl) \
    X(X509_STORE_free) X(X509_STORE_get0_objects) X(X509_STORE_load_file) X(X509_STORE_new) \
    X(X509_STORE_set_default_paths) X(X509_STORE_set_flags) X(X509_VERIFY_PARAM_set_flags) \
    X(X509_check_ca) X(X509_check_issued) X(X509_free) X(X509_get0_notAfter) \
    X(X509_get0_notBefore) X(X509_get0_pubkey) X(X509_get0_serialNumber) X(X509_get_ext_d2i) \
    X(X509_get_issuer_name) X(X509_get_subject_name) X(X509_verify_cert_error_string) \
    X(d2i_PKCS12_bio) X(d2i_SSL_SESSION) X(i2d_PUBKEY_bio) X(i2d_SSL_SESSION) X(i2d_X509_bio) \
    X(PEM_read_bio_Parameters) X(SSL_CTX_set0_tmp_dh_pkey)
// clang-format on

typedef struct Libssl {
    LIBSSL_FUNCTIONS(LIBRARY_POINTER)
} Libssl;

/* NULL, with an exception pending, if it is not installed. Outlives finalizers. */
const Libssl *libssl_of(JSContext *ctx);

/* Throws the oldest error in OpenSSL's queue, with Node's code for it, and empties the queue. */
JSValue libssl_throw(JSContext *ctx);

/* A BIO with a copy of a string or a typed array. NULL with an exception pending. */
BIO *bio_from_data(JSContext *ctx, const Libssl *lib, JSValueConst data);
/* These two empty a memory BIO. */
JSValue bio_take_text(JSContext *ctx, const Libssl *lib, BIO *bio);
JSValue bio_take_bytes(JSContext *ctx, const Libssl *lib, BIO *bio);

#endif
