#include "web/tls/libssl.h"

#include "web/crypto/libcrypto.h"

#define LIBSSL_FILE "libssl.so." OPENSSL_MSTR(OPENSSL_SHLIB_VERSION)

static bool libssl_load(JSContext *ctx, void *state) {
    static const char *const names[] = {LIBSSL_FUNCTIONS(LIBRARY_NAME) NULL};
    if (library_load(LIBSSL_FILE, names, state)) return true;
    throw_error(ctx, "ERR_NO_CRYPTO", "TLS needs OpenSSL: %s", library_failure());
    return false;
}

const Libssl *libssl_of(JSContext *ctx) {
    static const StateType type = {sizeof(Libssl), libssl_load, NULL};
    return engine_state(ctx, &type);
}

JSValue libssl_throw(JSContext *ctx) {
    const Libcrypto *lib = libcrypto_of(ctx);
    return lib ? libcrypto_fail(ctx, lib) : JS_EXCEPTION;
}

BIO *bio_from_data(JSContext *ctx, const Libssl *lib, JSValueConst data) {
    size_t size, written;
    const char *bytes = data_borrow(ctx, data, &size);
    if (!bytes) return NULL;
    BIO *bio = lib->BIO_new(lib->BIO_s_mem());
    bool is_filled = bio && (size == 0 || lib->BIO_write_ex(bio, bytes, size, &written));
    data_release(ctx, data, bytes);
    if (is_filled) {
        lib->BIO_ctrl(bio, BIO_C_SET_BUF_MEM_EOF_RETURN, 0, NULL);
        return bio;
    }
    lib->BIO_free(bio);
    JS_ThrowOutOfMemory(ctx);
    return NULL;
}

static JSValue bio_take(JSContext *ctx, const Libssl *lib, BIO *bio,
                        JSValue (*convert)(JSContext *, const void *, size_t)) {
    char *bytes;
    long size = lib->BIO_ctrl(bio, BIO_CTRL_INFO, 0, &bytes);
    JSValue value = convert(ctx, size > 0 ? bytes : "", (size_t)size);
    lib->BIO_ctrl(bio, BIO_CTRL_RESET, 0, NULL);
    return value;
}

JSValue bio_take_text(JSContext *ctx, const Libssl *lib, BIO *bio) {
    return bio_take(ctx, lib, bio, string_from_utf8);
}

JSValue bio_take_bytes(JSContext *ctx, const Libssl *lib, BIO *bio) {
    return bio_take(ctx, lib, bio, uint8_array_copy);
}
