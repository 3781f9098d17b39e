#include "node/crypto/libcrypto.h"

#include "engine/bind/values.h"

#define LIBCRYPTO_FILE "libcrypto.so." OPENSSL_MSTR(OPENSSL_SHLIB_VERSION)

static bool libcrypto_load(JSContext *ctx, void *state) {
    static const char *const names[] = {LIBCRYPTO_FUNCTIONS(LIBRARY_NAME) NULL};
    if (library_load(LIBCRYPTO_FILE, names, state)) return true;
    throw_error(ctx, "ERR_NO_CRYPTO", "crypto needs OpenSSL: %s", library_failure());
    return false;
}

const Libcrypto *libcrypto_of(JSContext *ctx) {
    static const StateType type = {sizeof(Libcrypto), libcrypto_load, NULL};
    return engine_state(ctx, &type);
}

const EVP_MD *libcrypto_digest(JSContext *ctx, JSValueConst name) {
    const Libcrypto *lib = libcrypto_of(ctx);
    const char *text = lib ? JS_ToCString(ctx, name) : NULL;
    if (!text) return NULL;
    const EVP_MD *digest = lib->EVP_get_digestbyname(text);
    if (!digest) throw_error(ctx, "ERR_CRYPTO_INVALID_DIGEST", "Invalid digest: %s", text);
    JS_FreeCString(ctx, text);
    return digest;
}
