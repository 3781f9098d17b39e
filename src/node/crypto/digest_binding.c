/* Hashes and HMACs. */
#include "engine/bind/values.h"
#include "node/crypto/libcrypto.h"

typedef struct Digest {
    const Libcrypto *lib;
    EVP_MD_CTX *context;
    bool is_keyed;
} Digest;

static JSClassID digest_class;

static void digest_finalize(JSRuntime *rt, JSValue object) {
    Digest *digest = JS_GetOpaque(object, digest_class);
    if (digest) digest->lib->EVP_MD_CTX_free(digest->context);
    js_free_rt(rt, digest);
}

/* Replaces `*object` with the exception. */
static void digest_refuse(JSContext *ctx, JSValue *object) {
    const char *code = "ERR_CRYPTO_OPERATION_FAILED";
    value_replace(ctx, object, throw_error(ctx, code, "The digest failed"));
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
        digest_refuse(ctx, &object);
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
        digest_refuse(ctx, &object);
    lib->EVP_PKEY_free(key);
    return object;
}

static JSValue digest_update(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Digest *digest = JS_GetOpaque2(ctx, self, digest_class);
    size_t size;
    const uint8_t *bytes = digest ? typed_array_bytes(ctx, argv[0], &size) : NULL;
    if (!bytes) return JS_EXCEPTION;
    JSValue result = JS_UNDEFINED;
    if (!digest->lib->EVP_DigestUpdate(digest->context, bytes, size)) digest_refuse(ctx, &result);
    return result;
}

static JSValue digest_copy(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Digest *original = JS_GetOpaque2(ctx, self, digest_class);
    JSValue object = JS_EXCEPTION;
    Digest *copy = original ? digest_new(ctx, &object) : NULL;
    if (!copy) return object;
    copy->is_keyed = original->is_keyed;
    if (!copy->lib->EVP_MD_CTX_copy_ex(copy->context, original->context))
        digest_refuse(ctx, &object);
    return object;
}

static JSValue digest_finish(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Digest *digest = JS_GetOpaque2(ctx, self, digest_class);
    if (!digest) return JS_EXCEPTION;
    uint8_t bytes[EVP_MAX_MD_SIZE];
    size_t mac_size = sizeof bytes;
    unsigned hash_size = 0;
    const Libcrypto *lib = digest->lib;
    bool ok = digest->is_keyed ? lib->EVP_DigestSignFinal(digest->context, bytes, &mac_size)
                               : lib->EVP_DigestFinal_ex(digest->context, bytes, &hash_size);
    JSValue result = JS_UNDEFINED;
    if (ok)
        result = uint8_array_copy(ctx, bytes, digest->is_keyed ? mac_size : hash_size);
    else
        digest_refuse(ctx, &result);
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
    JS_CFUNC_DEF("finish", 0, digest_finish),
};

static const JSCFunctionListEntry members[] = {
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
