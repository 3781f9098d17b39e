/* Symmetric ciphers. */
#include <limits.h>

#include "engine/bind/objects.h"
#include "web/crypto/libcrypto.h"

typedef struct Cipher {
    const Libcrypto *lib;
    EVP_CIPHER_CTX *context;
} Cipher;

enum {
    LONGEST_TAG = 16,
    LONGEST_INPUT = INT_MAX - 2 * EVP_MAX_BLOCK_LENGTH
};

static SharedClassId cipher_class;

static void cipher_finalize(JSRuntime *rt, JSValue object) {
    Cipher *cipher = JS_GetOpaque(object, cipher_class);
    if (cipher) cipher->lib->EVP_CIPHER_CTX_free(cipher->context);
    js_free_rt(rt, cipher);
}

static const char *mode_of(const Libcrypto *lib, const EVP_CIPHER *type) {
    switch (lib->EVP_CIPHER_get_mode(type)) {
    case EVP_CIPH_ECB_MODE:
        return "ecb";
    case EVP_CIPH_CBC_MODE:
        return "cbc";
    case EVP_CIPH_CFB_MODE:
        return "cfb";
    case EVP_CIPH_OFB_MODE:
        return "ofb";
    case EVP_CIPH_CTR_MODE:
        return "ctr";
    case EVP_CIPH_GCM_MODE:
        return "gcm";
    case EVP_CIPH_CCM_MODE:
        return "ccm";
    case EVP_CIPH_XTS_MODE:
        return "xts";
    case EVP_CIPH_WRAP_MODE:
        return "wrap";
    case EVP_CIPH_OCB_MODE:
        return "ocb";
    default:
        return "stream";
    }
}

static JSValue describe(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Libcrypto *lib = libcrypto_of(ctx);
    const char *name = lib ? JS_ToCString(ctx, argv[0]) : NULL;
    if (!name) return JS_EXCEPTION;
    const EVP_CIPHER *type = lib->EVP_get_cipherbyname(name);
    JS_FreeCString(ctx, name);
    if (!type) return JS_UNDEFINED;

    bool authenticates = lib->EVP_CIPHER_get_flags(type) & EVP_CIPH_FLAG_AEAD_CIPHER;
    JSValue facts = JS_NewObject(ctx);
    if (!object_set(ctx, facts, "mode", JS_NewString(ctx, mode_of(lib, type))) ||
        !object_set(ctx, facts, "keySize",
                    JS_NewInt32(ctx, lib->EVP_CIPHER_get_key_length(type))) ||
        !object_set(ctx, facts, "ivSize", JS_NewInt32(ctx, lib->EVP_CIPHER_get_iv_length(type))) ||
        !object_set(ctx, facts, "authenticates", JS_NewBool(ctx, authenticates)))
        value_replace(ctx, &facts, JS_EXCEPTION);
    return facts;
}

typedef struct Names {
    JSContext *ctx;
    JSValue array;
    uint32_t count;
} Names;

static void add_name(const EVP_CIPHER *type, const char *name, const char *alias_of, void *data) {
    Names *names = data;
    array_put(names->ctx, &names->array, names->count++, JS_NewString(names->ctx, name));
}

static JSValue cipher_names(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Libcrypto *lib = libcrypto_of(ctx);
    if (!lib) return JS_EXCEPTION;
    Names names = {ctx, JS_NewArray(ctx)};
    lib->EVP_CIPHER_do_all_sorted(add_name, &names);
    return names.array;
}

static bool begin(const Cipher *cipher, const EVP_CIPHER *type, bool encrypts, const uint8_t *key,
                  size_t key_size, const uint8_t *iv, size_t iv_size) {
    const Libcrypto *lib = cipher->lib;
    EVP_CIPHER_CTX *context = cipher->context;
    if (!context || !type || key_size != (size_t)lib->EVP_CIPHER_get_key_length(type)) return false;
    lib->EVP_CIPHER_CTX_set_flags(context, EVP_CIPHER_CTX_FLAG_WRAP_ALLOW);
    return lib->EVP_CipherInit_ex(context, type, NULL, NULL, NULL, encrypts) &&
           (iv_size == (size_t)lib->EVP_CIPHER_get_iv_length(type) ||
            lib->EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, (int)iv_size, NULL) > 0) &&
           lib->EVP_CipherInit_ex(context, NULL, NULL, key, iv_size ? iv : NULL, encrypts);
}

static JSValue start_cipher(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Libcrypto *lib = libcrypto_of(ctx);
    size_t key_size, iv_size;
    const uint8_t *key = lib ? typed_array_bytes(ctx, argv[2], &key_size) : NULL;
    const uint8_t *iv = key ? typed_array_bytes(ctx, argv[3], &iv_size) : NULL;
    const char *name = iv ? JS_ToCString(ctx, argv[0]) : NULL;
    if (!name) return JS_EXCEPTION;
    const EVP_CIPHER *type = lib->EVP_get_cipherbyname(name);
    JS_FreeCString(ctx, name);

    JSValue object = JS_NewObjectClass(ctx, cipher_class);
    Cipher *cipher = JS_IsException(object) ? NULL : js_malloc(ctx, sizeof *cipher);
    if (cipher) {
        *cipher = (Cipher){lib, lib->EVP_CIPHER_CTX_new()};
        JS_SetOpaque(object, cipher);
        if (begin(cipher, type, JS_ToBool(ctx, argv[1]), key, key_size, iv, iv_size)) return object;
        libcrypto_fail(ctx, lib);
    }
    JS_FreeValue(ctx, object);
    return JS_EXCEPTION;
}

enum {
    ASSOCIATED_DATA,
    MESSAGE
};

static JSValue cipher_update(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                             int input_kind) {
    const Cipher *cipher = JS_GetOpaque2(ctx, self, cipher_class);
    size_t size;
    const uint8_t *input = cipher ? typed_array_bytes(ctx, argv[0], &size) : NULL;
    if (!input) return JS_EXCEPTION;
    if (size > LONGEST_INPUT) return JS_ThrowRangeError(ctx, "data is too long");
    uint8_t *output = NULL;
    if (input_kind == MESSAGE && !(output = js_malloc(ctx, size + EVP_MAX_BLOCK_LENGTH)))
        return JS_EXCEPTION;

    int written = 0;
    JSValue result = JS_UNDEFINED;
    if (!cipher->lib->EVP_CipherUpdate(cipher->context, output, &written, input, (int)size))
        result = libcrypto_fail(ctx, cipher->lib);
    else if (output)
        result = uint8_array_copy(ctx, output, (size_t)written);
    js_free(ctx, output);
    return result;
}

static JSValue cipher_finish(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Cipher *cipher = JS_GetOpaque2(ctx, self, cipher_class);
    if (!cipher) return JS_EXCEPTION;
    uint8_t output[EVP_MAX_BLOCK_LENGTH];
    int written = 0;
    if (!cipher->lib->EVP_CipherFinal_ex(cipher->context, output, &written))
        return libcrypto_fail(ctx, cipher->lib);
    return uint8_array_copy(ctx, output, (size_t)written);
}

static JSValue cipher_tag(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                          int command) {
    const Cipher *cipher = JS_GetOpaque2(ctx, self, cipher_class);
    size_t size;
    uint8_t *tag = cipher ? typed_array_bytes(ctx, argv[0], &size) : NULL;
    if (!tag) return JS_EXCEPTION;
    if (size > LONGEST_TAG ||
        cipher->lib->EVP_CIPHER_CTX_ctrl(cipher->context, command, (int)size, tag) <= 0)
        return libcrypto_fail(ctx, cipher->lib);
    return JS_UNDEFINED;
}

static JSValue cipher_pad(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Cipher *cipher = JS_GetOpaque2(ctx, self, cipher_class);
    if (!cipher) return JS_EXCEPTION;
    cipher->lib->EVP_CIPHER_CTX_set_padding(cipher->context, JS_ToBool(ctx, argv[0]));
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry cipher_methods[] = {
    JS_CFUNC_MAGIC_DEF("associate", 1, cipher_update, ASSOCIATED_DATA),
    JS_CFUNC_MAGIC_DEF("update", 1, cipher_update, MESSAGE),
    JS_CFUNC_DEF("finish", 0, cipher_finish),
    JS_CFUNC_MAGIC_DEF("readTag", 1, cipher_tag, EVP_CTRL_AEAD_GET_TAG),
    JS_CFUNC_MAGIC_DEF("expectTag", 1, cipher_tag, EVP_CTRL_AEAD_SET_TAG),
    JS_CFUNC_DEF("setPadding", 1, cipher_pad),
};

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("cipherNames", 0, cipher_names),
    JS_CFUNC_DEF("describeCipher", 1, describe),
    JS_CFUNC_DEF("startCipher", 4, start_cipher),
};

JSValue cipher_binding(JSContext *ctx) {
    static const JSClassDef definition = {"Cipher", .finalizer = cipher_finalize};
    if (!class_define(ctx, &cipher_class, &definition, cipher_methods, countof(cipher_methods)))
        return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
