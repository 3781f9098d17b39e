/* Hashes and HMACs. */
#include "engine/bind/values.h"
#include "web/crypto/libcrypto.h"

typedef struct Digest {
    const Libcrypto *lib;
    EVP_MD_CTX *context;
    bool is_keyed;
} Digest;

static SharedClassId digest_class;

static void digest_finalize(JSRuntime *rt, JSValue object) {
    Digest *digest = JS_GetOpaque(object, digest_class);
    if (digest) digest->lib->EVP_MD_CTX_free(digest->context);
    js_free_rt(rt, digest);
}

/* A digest that has not begun, and the object that owns it. NULL and JS_EXCEPTION on failure. */
static Digest *digest_new(JSContext *ctx, JSValue *object) {
    const Libcrypto *lib = libcrypto_of(ctx);
    *object = lib ? JS_NewObjectClass(ctx, (int)digest_class) : JS_EXCEPTION;
    if (JS_IsException(*object)) return NULL;

    Digest *digest = js_mallocz(ctx, sizeof *digest);
    if (digest) {
        *digest = (Digest){lib, lib->EVP_MD_CTX_new(), false};
        JS_SetOpaque(*object, digest);
        if (digest->context) return digest;
    }
    value_replace(ctx, object, JS_ThrowOutOfMemory(ctx));
    return NULL;
}

static JSValue start_hash(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const EVP_MD *type = libcrypto_digest(ctx, argv[0]);
    JSValue object = JS_EXCEPTION;
    Digest *digest = type ? digest_new(ctx, &object) : NULL;
    if (digest && !digest->lib->EVP_DigestInit_ex(digest->context, type, NULL))
        value_replace(ctx, &object, libcrypto_fail(ctx, digest->lib));
    return object;
}

static JSValue start_hmac(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const EVP_MD *type = libcrypto_digest(ctx, argv[0]);
    size_t size;
    const uint8_t *secret = type ? typed_array_bytes(ctx, argv[1], &size) : NULL;
    JSValue object = JS_EXCEPTION;
    Digest *digest = secret ? digest_new(ctx, &object) : NULL;
    if (!digest) return object;

    const Libcrypto *lib = digest->lib;
    digest->is_keyed = true;
    EVP_PKEY *key = lib->EVP_PKEY_new_raw_private_key(EVP_PKEY_HMAC, NULL, secret, size);
    if (!key || !lib->EVP_DigestSignInit(digest->context, NULL, type, NULL, key))
        value_replace(ctx, &object, libcrypto_fail(ctx, digest->lib));
    lib->EVP_PKEY_free(key);
    return object;
}

static JSValue digest_update(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Digest *digest = JS_GetOpaque2(ctx, self, digest_class);
    size_t size;
    const uint8_t *bytes = digest ? typed_array_bytes(ctx, argv[0], &size) : NULL;
    if (!bytes) return JS_EXCEPTION;
    bool updated = digest->lib->EVP_DigestUpdate(digest->context, bytes, size);
    return updated ? JS_UNDEFINED : libcrypto_fail(ctx, digest->lib);
}

static JSValue digest_copy(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Digest *original = JS_GetOpaque2(ctx, self, digest_class);
    JSValue object = JS_EXCEPTION;
    Digest *copy = original ? digest_new(ctx, &object) : NULL;
    if (!copy) return object;
    copy->is_keyed = original->is_keyed;
    if (!copy->lib->EVP_MD_CTX_copy_ex(copy->context, original->context))
        value_replace(ctx, &object, libcrypto_fail(ctx, copy->lib));
    return object;
}

static bool is_extendable(const Digest *digest) {
    const EVP_MD *type = digest->lib->EVP_MD_CTX_get0_md(digest->context);
    return !digest->is_keyed && (digest->lib->EVP_MD_get_flags(type) & EVP_MD_FLAG_XOF);
}

/* From OpenSSL 3.4 on, SHAKE has no size of its own. */
static size_t usual_size(const Digest *digest) {
    const Libcrypto *lib = digest->lib;
    const EVP_MD *type = lib->EVP_MD_CTX_get0_md(digest->context);
    if (is_extendable(digest)) return lib->EVP_MD_is_a(type, "SHAKE128") ? 16 : 32;
    return (size_t)lib->EVP_MD_get_size(type);
}

static JSValue digest_can_give(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Digest *digest = JS_GetOpaque2(ctx, self, digest_class);
    uint64_t size;
    if (!digest || JS_ToIndex(ctx, &size, argv[0])) return JS_EXCEPTION;
    return JS_NewBool(ctx, is_extendable(digest) || size == usual_size(digest));
}

static JSValue digest_finish(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Digest *digest = JS_GetOpaque2(ctx, self, digest_class);
    if (!digest) return JS_EXCEPTION;
    bool extendable = is_extendable(digest);
    uint64_t wanted = usual_size(digest);
    if (extendable && !JS_IsUndefined(argv[0]) && JS_ToIndex(ctx, &wanted, argv[0]))
        return JS_EXCEPTION;
    size_t size = wanted;
    uint8_t *bytes = js_malloc(ctx, size + 1);
    if (!bytes) return JS_EXCEPTION;

    const Libcrypto *lib = digest->lib;
    bool ok = digest->is_keyed ? lib->EVP_DigestSignFinal(digest->context, bytes, &size)
              : extendable     ? size == 0 || lib->EVP_DigestFinalXOF(digest->context, bytes, size)
                               : lib->EVP_DigestFinal_ex(digest->context, bytes, NULL);
    JSValue result = ok ? uint8_array_copy(ctx, bytes, size) : libcrypto_fail(ctx, lib);
    js_free(ctx, bytes);
    return result;
}

static JSValue equal_in_fixed_time(JSContext *ctx, JSValueConst self, int argc,
                                   JSValueConst *argv) {
    const Libcrypto *lib = libcrypto_of(ctx);
    size_t size, other_size;
    const uint8_t *bytes = lib ? typed_array_bytes(ctx, argv[0], &size) : NULL;
    const uint8_t *other = bytes ? typed_array_bytes(ctx, argv[1], &other_size) : NULL;
    if (!other) return JS_EXCEPTION;
    return JS_NewBool(ctx, size == other_size && lib->CRYPTO_memcmp(bytes, other, size) == 0);
}

static const JSCFunctionListEntry digest_methods[] = {
    JS_CFUNC_DEF("update", 1, digest_update),
    JS_CFUNC_DEF("copy", 0, digest_copy),
    JS_CFUNC_DEF("canGive", 1, digest_can_give),
    JS_CFUNC_DEF("finish", 1, digest_finish),
};

static const JSCFunctionListEntry members[] = {
    JS_PROP_STRING_DEF("opensslVersion", OPENSSL_VERSION_STR, 0),
    JS_CFUNC_DEF("startHash", 1, start_hash),
    JS_CFUNC_DEF("startHmac", 2, start_hmac),
    JS_CFUNC_DEF("equalInFixedTime", 2, equal_in_fixed_time),
};

JSValue digest_binding(JSContext *ctx) {
    static const JSClassDef definition = {"Digest", .finalizer = digest_finalize};
    if (!class_define(ctx, &digest_class, &definition, digest_methods, countof(digest_methods)))
        return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
