#include "web/crypto/libcrypto.h"

#include <ctype.h>

#include "engine/bind/objects.h"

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
    if (!digest) {
        JS_ThrowTypeError(ctx, "Invalid digest: %s", text);
        libcrypto_annotate(ctx, "code", "ERR_CRYPTO_INVALID_DIGEST");
    }
    JS_FreeCString(ctx, text);
    return digest;
}

unsigned long libcrypto_take_error(const Libcrypto *lib) {
    unsigned long error = lib->ERR_get_error();
    lib->ERR_clear_error();
    return error;
}

static const char *code_prefix(unsigned long error) {
    static const char *const prefixes[] = {
        [ERR_LIB_BN] = "BN_",   [ERR_LIB_RSA] = "RSA_",   [ERR_LIB_EVP] = "EVP_",
        [ERR_LIB_PEM] = "PEM_", [ERR_LIB_ASN1] = "ASN1_", [ERR_LIB_CRYPTO] = "CRYPTO_",
        [ERR_LIB_EC] = "EC_",   [ERR_LIB_X509] = "X509_"};
    size_t library = (size_t)ERR_GET_LIB(error);
    return library < countof(prefixes) && prefixes[library] ? prefixes[library] : "";
}

JSValue libcrypto_throw(JSContext *ctx, const Libcrypto *lib, unsigned long error) {
    const char *reason = lib->ERR_reason_error_string(error);
    const char *library = lib->ERR_lib_error_string(error);
    if (!reason || !library)
        return throw_error(ctx, "ERR_CRYPTO_OPERATION_FAILED", "OpenSSL refused the operation");

    char code[128], message[256];
    snprintf(code, sizeof code, "ERR_%s_%s%s", ERR_GET_LIB(error) == ERR_LIB_SSL ? "SSL" : "OSSL",
             code_prefix(error), reason);
    for (char *letter = code; *letter; letter++)
        *letter = (char)(*letter == ' ' ? '_' : toupper(*letter));
    lib->ERR_error_string_n(error, message, sizeof message);
    throw_error(ctx, code, "%s", message);
    libcrypto_annotate(ctx, "library", library);
    libcrypto_annotate(ctx, "reason", reason);
    return JS_EXCEPTION;
}

void libcrypto_annotate(JSContext *ctx, const char *name, const char *text) {
    JSValue thrown = JS_GetException(ctx);
    if (JS_IsObject(thrown)) object_set(ctx, thrown, name, JS_NewString(ctx, text));
    JS_Throw(ctx, thrown);
}

JSValue libcrypto_fail(JSContext *ctx, const Libcrypto *lib) {
    return libcrypto_throw(ctx, lib, libcrypto_take_error(lib));
}
