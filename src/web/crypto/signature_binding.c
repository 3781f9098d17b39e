/* Signatures. With settings, the input is a digest, and they name its kind. Without any, it is a
 * whole message, as the Edwards curves take. */
#include "engine/bind/objects.h"
#include "web/crypto/key.h"

typedef struct Request {
    const Libcrypto *lib;
    const uint8_t *input;
    size_t size;
    EVP_PKEY_CTX *of_digest; /* one of these two */
    EVP_MD_CTX *of_message;
} Request;

static void request_end(Request *request) {
    request->lib->EVP_PKEY_CTX_free(request->of_digest);
    request->lib->EVP_MD_CTX_free(request->of_message);
}

/* From the arguments (key, settings, input). End it even if this fails. */
static bool request_begin(JSContext *ctx, Request *request, const Key *key, JSValueConst *argv,
                          bool signs) {
    const Libcrypto *lib = key->lib;
    *request = (Request){lib};
    bool begun;
    if (JS_IsUndefined(argv[1])) {
        request->of_message = lib->EVP_MD_CTX_new();
        begun =
            request->of_message && (signs ? lib->EVP_DigestSignInit : lib->EVP_DigestVerifyInit)(
                                       request->of_message, NULL, NULL, NULL, key->pair) > 0;
    } else {
        request->of_digest = lib->EVP_PKEY_CTX_new(key->pair, NULL);
        begun = request->of_digest && (signs ? lib->EVP_PKEY_sign_init
                                             : lib->EVP_PKEY_verify_init)(request->of_digest) > 0;
    }
    if (!begun) libcrypto_fail(ctx, lib);
    return begun &&
           (request->of_message ||
            settings_apply(ctx, lib, argv[1], apply_to_context, request->of_digest)) &&
           (request->input = typed_array_bytes(ctx, argv[2], &request->size));
}

static JSValue sign(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Key *key = key_of(ctx, argv[0]);
    if (!key) return JS_EXCEPTION;
    const Libcrypto *lib = key->lib;
    size_t size = (size_t)lib->EVP_PKEY_get_size(key->pair);
    Request request;
    uint8_t *signature =
        request_begin(ctx, &request, key, argv, true) ? js_malloc(ctx, size) : NULL;
    JSValue result = JS_EXCEPTION;
    if (signature) {
        int status = request.of_digest ? lib->EVP_PKEY_sign(request.of_digest, signature, &size,
                                                            request.input, request.size)
                                       : lib->EVP_DigestSign(request.of_message, signature, &size,
                                                             request.input, request.size);
        result = status > 0 ? uint8_array_copy(ctx, signature, size) : libcrypto_fail(ctx, lib);
    }
    js_free(ctx, signature);
    request_end(&request);
    return result;
}

static JSValue verify(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Key *key = key_of(ctx, argv[0]);
    if (!key) return JS_EXCEPTION;
    const Libcrypto *lib = key->lib;
    size_t size;
    Request request;
    const uint8_t *signature = request_begin(ctx, &request, key, argv, false)
                                   ? typed_array_bytes(ctx, argv[3], &size)
                                   : NULL;
    JSValue result = JS_EXCEPTION;
    if (signature) {
        int status = request.of_digest ? lib->EVP_PKEY_verify(request.of_digest, signature, size,
                                                              request.input, request.size)
                                       : lib->EVP_DigestVerify(request.of_message, signature, size,
                                                               request.input, request.size);
        lib->ERR_clear_error();
        result = JS_NewBool(ctx, status == 1);
    }
    request_end(&request);
    return result;
}

static JSValue der_to_pair(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Libcrypto *lib = libcrypto_of(ctx);
    size_t size, pair_size;
    const uint8_t *der = lib ? typed_array_bytes(ctx, argv[0], &size) : NULL;
    uint8_t *pair = der ? typed_array_bytes(ctx, argv[1], &pair_size) : NULL;
    if (!pair) return JS_EXCEPTION;
    ECDSA_SIG *signature = lib->d2i_ECDSA_SIG(NULL, &der, (long)size);
    if (!signature) return libcrypto_fail(ctx, lib);
    int half = (int)(pair_size / 2);
    lib->BN_bn2binpad(lib->ECDSA_SIG_get0_r(signature), pair, half);
    lib->BN_bn2binpad(lib->ECDSA_SIG_get0_s(signature), pair + half, half);
    lib->ECDSA_SIG_free(signature);
    return JS_UNDEFINED;
}

static JSValue pair_to_der(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Libcrypto *lib = libcrypto_of(ctx);
    size_t size;
    const uint8_t *pair = lib ? typed_array_bytes(ctx, argv[0], &size) : NULL;
    if (!pair) return JS_EXCEPTION;
    int half = (int)(size / 2), der_size = 0;
    uint8_t *der = NULL;
    BIGNUM *r = lib->BN_bin2bn(pair, half, NULL), *s = lib->BN_bin2bn(pair + half, half, NULL);
    ECDSA_SIG *signature = lib->ECDSA_SIG_new();
    if (signature && lib->ECDSA_SIG_set0(signature, r, s)) {
        der_size = lib->i2d_ECDSA_SIG(signature, &der);
    } else {
        lib->BN_clear_free(r);
        lib->BN_clear_free(s);
    }
    JSValue result =
        der_size > 0 ? uint8_array_copy(ctx, der, (size_t)der_size) : libcrypto_fail(ctx, lib);
    lib->CRYPTO_free(der, NULL, 0);
    lib->ECDSA_SIG_free(signature);
    return result;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("sign", 3, sign),
    JS_CFUNC_DEF("verify", 4, verify),
    JS_CFUNC_DEF("derToPair", 2, der_to_pair),
    JS_CFUNC_DEF("pairToDer", 1, pair_to_der),
};

JSValue signature_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
