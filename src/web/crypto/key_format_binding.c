/* Keys as PEM text and DER bytes. */
#include <limits.h>
#include <string.h>

#include "engine/bind/objects.h"
#include "web/crypto/key.h"

typedef struct Input {
    const Libcrypto *lib;
    const uint8_t *bytes, *passphrase;
    size_t size, passphrase_size;
} Input;

/* Without a callback, OpenSSL would ask the terminal. */
static int give_passphrase(char *buffer, int capacity, int is_writing, void *data) {
    const Input *input = data;
    if (!input->passphrase || input->passphrase_size > (size_t)capacity) return -1;
    memcpy(buffer, input->passphrase, input->passphrase_size);
    return (int)input->passphrase_size;
}

static EVP_PKEY *read_with(Input *input, __typeof__(PEM_read_bio_PUBKEY) *read) {
    BIO *stream = input->lib->BIO_new_mem_buf(input->bytes, (int)input->size);
    EVP_PKEY *pair = stream ? read(stream, NULL, give_passphrase, input) : NULL;
    input->lib->BIO_free(stream);
    return pair;
}

static EVP_PKEY *read_certificate(Input *input) {
    const Libcrypto *lib = input->lib;
    BIO *stream = lib->BIO_new_mem_buf(input->bytes, (int)input->size);
    X509 *certificate =
        stream ? lib->PEM_read_bio_X509(stream, NULL, give_passphrase, input) : NULL;
    EVP_PKEY *pair = certificate ? lib->X509_get_pubkey(certificate) : NULL;
    lib->X509_free(certificate);
    lib->BIO_free(stream);
    return pair;
}

enum {
    PRIVATE_PEM,
    PUBLIC_PEM,
    CERTIFICATE_PEM,
    PRIVATE_DER,
    ENCRYPTED_DER,
    PUBLIC_DER,
    PUBLIC_RSA_DER
};

static EVP_PKEY *read_format(Input *input, int format) {
    const Libcrypto *lib = input->lib;
    switch (format) {
    case PRIVATE_PEM:
        return read_with(input, lib->PEM_read_bio_PrivateKey);
    case PUBLIC_PEM:
        return read_with(input, lib->PEM_read_bio_PUBKEY);
    case CERTIFICATE_PEM:
        return read_certificate(input);
    case PRIVATE_DER:
        return lib->d2i_AutoPrivateKey(NULL, &input->bytes, (long)input->size);
    case ENCRYPTED_DER:
        return read_with(input, lib->d2i_PKCS8PrivateKey_bio);
    case PUBLIC_DER:
        return lib->d2i_PUBKEY(NULL, &input->bytes, (long)input->size);
    default:
        return lib->d2i_PublicKey(EVP_PKEY_RSA, NULL, &input->bytes, (long)input->size);
    }
}

static JSValue read_key(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                        int format) {
    Input input = {libcrypto_of(ctx)};
    if (!input.lib || !(input.bytes = typed_array_bytes(ctx, argv[0], &input.size)) ||
        (!JS_IsUndefined(argv[1]) &&
         !(input.passphrase = typed_array_bytes(ctx, argv[1], &input.passphrase_size))))
        return JS_EXCEPTION;
    if (input.size > INT_MAX) return JS_ThrowRangeError(ctx, "the key is too long");
    return key_wrap(ctx, input.lib, read_format(&input, format));
}

/* From the arguments (cipher, passphrase), which may be undefined. */
static bool encrypt_output(JSContext *ctx, const Libcrypto *lib, OSSL_ENCODER_CTX *encoder,
                           JSValueConst *argv) {
    if (JS_IsUndefined(argv[0])) return true;
    size_t size;
    const uint8_t *passphrase = typed_array_bytes(ctx, argv[1], &size);
    const char *cipher = passphrase ? JS_ToCString(ctx, argv[0]) : NULL;
    if (!cipher) return false;
    bool set = lib->OSSL_ENCODER_CTX_set_cipher(encoder, cipher, NULL) &&
               lib->OSSL_ENCODER_CTX_set_passphrase(encoder, passphrase, size);
    JS_FreeCString(ctx, cipher);
    if (!set) libcrypto_fail(ctx, lib);
    return set;
}

static JSValue write_key(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Key *key = key_of(ctx, argv[0]);
    const char *structure = key ? JS_ToCString(ctx, argv[3]) : NULL;
    if (!structure) return JS_EXCEPTION;
    const Libcrypto *lib = key->lib;
    int selection = JS_ToBool(ctx, argv[1]) ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY;
    OSSL_ENCODER_CTX *encoder = lib->OSSL_ENCODER_CTX_new_for_pkey(
        key->pair, selection, JS_ToBool(ctx, argv[2]) ? "PEM" : "DER", structure, NULL);

    JSValue result = JS_EXCEPTION;
    uint8_t *bytes = NULL;
    size_t size = 0;
    if (!encoder)
        libcrypto_fail(ctx, lib);
    else if (encrypt_output(ctx, lib, encoder, argv + 4))
        result = lib->OSSL_ENCODER_to_data(encoder, &bytes, &size)
                     ? uint8_array_copy(ctx, bytes, size)
                     : libcrypto_fail(ctx, lib);
    lib->CRYPTO_clear_free(bytes, size, NULL, 0);
    lib->OSSL_ENCODER_CTX_free(encoder);
    JS_FreeCString(ctx, structure);
    return result;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_MAGIC_DEF("readPrivatePem", 2, read_key, PRIVATE_PEM),
    JS_CFUNC_MAGIC_DEF("readPublicPem", 2, read_key, PUBLIC_PEM),
    JS_CFUNC_MAGIC_DEF("readCertificatePem", 2, read_key, CERTIFICATE_PEM),
    JS_CFUNC_MAGIC_DEF("readPrivateDer", 2, read_key, PRIVATE_DER),
    JS_CFUNC_MAGIC_DEF("readEncryptedDer", 2, read_key, ENCRYPTED_DER),
    JS_CFUNC_MAGIC_DEF("readPublicDer", 2, read_key, PUBLIC_DER),
    JS_CFUNC_MAGIC_DEF("readPublicRsaDer", 2, read_key, PUBLIC_RSA_DER),
    JS_CFUNC_DEF("writeKey", 6, write_key),
};

JSValue key_format_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
