#include "node/crypto/libcrypto.h"

#include <dlfcn.h>
#include <string.h>

#include "engine/values.h"

#define LIBCRYPTO_FILE "libcrypto.so." OPENSSL_MSTR(OPENSSL_SHLIB_VERSION)

#define LIBCRYPTO_SYMBOL(name) {#name, offsetof(Libcrypto, name)},
static const struct {
    const char *name;
    size_t offset;
} symbols[] = {LIBCRYPTO_FUNCTIONS(LIBCRYPTO_SYMBOL)};

/* The library is never unloaded: it keeps state for each thread until the process ends. */
static bool libcrypto_load(JSContext *ctx, void *state) {
    void *library = dlopen(LIBCRYPTO_FILE, RTLD_LAZY | RTLD_LOCAL);
    size_t found = 0;
    for (; library && found < countof(symbols); found++) {
        void *address = dlsym(library, symbols[found].name);
        if (!address) break;
        memcpy((char *)state + symbols[found].offset, (void *)&address, sizeof address);
    }
    if (found == countof(symbols)) return true;
    throw_error(ctx, "ERR_NO_CRYPTO", "crypto needs OpenSSL: %s", dlerror());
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
