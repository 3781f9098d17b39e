/* Making keys, and reading their parts. */
#include "web/crypto/key.h"

#include <string.h>

#include "engine/bind/objects.h"
#include "web/crypto/work.h"

static SharedClassId key_class;

static void key_finalize(JSRuntime *rt, JSValue object) {
    Key *key = JS_GetOpaque(object, key_class);
    if (key) key->lib->EVP_PKEY_free(key->pair);
    js_free_rt(rt, key);
}

const Key *key_of(JSContext *ctx, JSValueConst value) {
    return JS_GetOpaque2(ctx, value, key_class);
}

static JSValue key_type(JSContext *ctx, JSValueConst self) {
    const Key *key = key_of(ctx, self);
    return key ? JS_NewString(ctx, key->lib->EVP_PKEY_get0_type_name(key->pair)) : JS_EXCEPTION;
}

static JSValue key_bits(JSContext *ctx, JSValueConst self) {
    const Key *key = key_of(ctx, self);
    return key ? JS_NewInt32(ctx, key->lib->EVP_PKEY_get_bits(key->pair)) : JS_EXCEPTION;
}

static JSValue key_equals(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Key *key = key_of(ctx, self);
    const Key *other = key ? key_of(ctx, argv[0]) : NULL;
    if (!other) return JS_EXCEPTION;
    bool equal = key->lib->EVP_PKEY_eq(key->pair, other->pair) == 1;
    key->lib->ERR_clear_error();
    return JS_NewBool(ctx, equal);
}

static JSValue read_integer(JSContext *ctx, const Key *key, const char *name) {
    const Libcrypto *lib = key->lib;
    BIGNUM *number = NULL;
    if (!lib->EVP_PKEY_get_bn_param(key->pair, name, &number)) return JS_UNDEFINED;
    int size = (lib->BN_num_bits(number) + 7) / 8;
    uint8_t *bytes = js_malloc(ctx, (size_t)size + 1);
    if (bytes) lib->BN_bn2binpad(number, bytes, size);
    JSValue result = bytes ? uint8_array_copy(ctx, bytes, (size_t)size) : JS_EXCEPTION;
    js_free(ctx, bytes);
    lib->BN_clear_free(number);
    return result;
}

enum {
    INTEGER,
    SMALL_INTEGER,
    BYTES,
    TEXT
};

static JSValue key_part(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv, int kind) {
    const Key *key = key_of(ctx, self);
    const char *name = key ? JS_ToCString(ctx, argv[0]) : NULL;
    if (!name) return JS_EXCEPTION;
    const Libcrypto *lib = key->lib;
    uint8_t bytes[256];
    size_t size;
    int number;
    JSValue part = JS_UNDEFINED;
    if (kind == INTEGER) part = read_integer(ctx, key, name);
    if (kind == SMALL_INTEGER && lib->EVP_PKEY_get_int_param(key->pair, name, &number))
        part = JS_NewInt32(ctx, number);
    if (kind == BYTES &&
        lib->EVP_PKEY_get_octet_string_param(key->pair, name, bytes, sizeof bytes, &size))
        part = uint8_array_copy(ctx, bytes, size);
    if (kind == TEXT &&
        lib->EVP_PKEY_get_utf8_string_param(key->pair, name, (char *)bytes, sizeof bytes, &size))
        part = JS_NewStringLen(ctx, (char *)bytes, size);
    lib->ERR_clear_error();
    JS_FreeCString(ctx, name);
    return part;
}

static bool define_key_class(JSContext *ctx, void *state) {
    static const JSClassDef definition = {"Key", .finalizer = key_finalize};
    static const JSCFunctionListEntry methods[] = {
        JS_CGETSET_DEF("type", key_type, NULL),
        JS_CGETSET_DEF("bits", key_bits, NULL),
        JS_CFUNC_DEF("equals", 1, key_equals),
        JS_CFUNC_MAGIC_DEF("integer", 1, key_part, INTEGER),
        JS_CFUNC_MAGIC_DEF("smallInteger", 1, key_part, SMALL_INTEGER),
        JS_CFUNC_MAGIC_DEF("bytes", 1, key_part, BYTES),
        JS_CFUNC_MAGIC_DEF("text", 1, key_part, TEXT),
    };
    return class_define(ctx, &key_class, &definition, methods, countof(methods));
}

JSValue key_wrap(JSContext *ctx, const Libcrypto *lib, EVP_PKEY *pair) {
    static const StateType registration = {.init = define_key_class};
    if (!pair) return libcrypto_fail(ctx, lib);
    lib->ERR_clear_error(); /* of the formats that were tried first */
    JSValue object =
        engine_state(ctx, &registration) ? JS_NewObjectClass(ctx, key_class) : JS_EXCEPTION;
    Key *key = JS_IsException(object) ? NULL : js_malloc(ctx, sizeof *key);
    if (!key) {
        lib->EVP_PKEY_free(pair);
        JS_FreeValue(ctx, object);
        return JS_EXCEPTION;
    }
    *key = (Key){lib, pair};
    JS_SetOpaque(object, key);
    return object;
}

static const char *text_at(JSContext *ctx, JSValueConst array, uint32_t index) {
    JSValue value = JS_GetPropertyUint32(ctx, array, index);
    const char *text = JS_IsException(value) ? NULL : JS_ToCString(ctx, value);
    JS_FreeValue(ctx, value);
    return text;
}

bool settings_apply(JSContext *ctx, const Libcrypto *lib, JSValueConst settings,
                    ApplySetting *apply, void *target) {
    uint32_t length;
    bool applied = array_length(ctx, settings, &length);
    for (uint32_t i = 0; applied && i < length; i += 2) {
        const char *name = text_at(ctx, settings, i);
        const char *value = name ? text_at(ctx, settings, i + 1) : NULL;
        applied = value && apply(lib, target, name, value);
        if (value && !applied) libcrypto_fail(ctx, lib);
        JS_FreeCString(ctx, name);
        JS_FreeCString(ctx, value);
    }
    return applied;
}

bool apply_to_context(const Libcrypto *lib, void *context, const char *name, const char *value) {
    return lib->EVP_PKEY_CTX_ctrl_str(context, name, value) > 0;
}

/* NULL with an exception pending. */
static EVP_PKEY_CTX *context_for(JSContext *ctx, const Libcrypto *lib, JSValueConst type) {
    const char *name = JS_ToCString(ctx, type);
    if (!name) return NULL;
    EVP_PKEY_CTX *context = lib->EVP_PKEY_CTX_new_from_name(NULL, name, NULL);
    JS_FreeCString(ctx, name);
    if (!context) libcrypto_fail(ctx, lib);
    return context;
}

typedef struct Parts {
    const OSSL_PARAM *allowed;
    OSSL_PARAM list[9]; /* RSA's eight, and the end */
    size_t count;
} Parts;

static bool add_part(const Libcrypto *lib, void *target, const char *name, const char *value) {
    Parts *parts = target;
    return parts->count + 1 < countof(parts->list) &&
           lib->OSSL_PARAM_allocate_from_text(&parts->list[parts->count++], parts->allowed, name,
                                              value, strlen(value), NULL);
}

static JSValue key_from_parts(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Libcrypto *lib = libcrypto_of(ctx);
    EVP_PKEY_CTX *context = lib ? context_for(ctx, lib, argv[0]) : NULL;
    if (!context) return JS_EXCEPTION;
    Parts parts = {lib->EVP_PKEY_fromdata_settable(context, EVP_PKEY_KEYPAIR)};
    JSValue key = JS_EXCEPTION;
    if (settings_apply(ctx, lib, argv[1], add_part, &parts)) {
        EVP_PKEY *pair = NULL;
        if (lib->EVP_PKEY_fromdata_init(context) > 0)
            lib->EVP_PKEY_fromdata(context, &pair, EVP_PKEY_KEYPAIR, parts.list);
        key = key_wrap(ctx, lib, pair);
    }
    for (size_t i = 0; i < parts.count; i++)
        lib->CRYPTO_clear_free(parts.list[i].data, parts.list[i].data_size, NULL, 0);
    lib->EVP_PKEY_CTX_free(context);
    return key;
}

typedef struct Generation {
    Work work;
    EVP_PKEY_CTX *context;
    EVP_PKEY *pair;
} Generation;

static bool run_generation(Work *work) {
    Generation *generation = (Generation *)work;
    return work->lib->EVP_PKEY_generate(generation->context, &generation->pair) > 0;
}

static JSValue generated_key(JSContext *ctx, Work *work) {
    Generation *generation = (Generation *)work;
    EVP_PKEY *pair = generation->pair;
    generation->pair = NULL;
    return key_wrap(ctx, work->lib, pair);
}

static void release_generation(Work *work) {
    work->lib->EVP_PKEY_CTX_free(((Generation *)work)->context);
    work->lib->EVP_PKEY_free(((Generation *)work)->pair);
}

static JSValue generate(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    static const WorkType type = {sizeof(Generation), run_generation, generated_key,
                                  release_generation};
    Generation *generation = work_new(ctx, &type, argv[2]);
    if (!generation) return JS_EXCEPTION;
    const Libcrypto *lib = generation->work.lib;
    generation->context = context_for(ctx, lib, argv[0]);
    /* The result is not checked: after a failure here, the calls below fail too. */
    if (generation->context) lib->EVP_PKEY_keygen_init(generation->context);
    bool is_ready = generation->context &&
                    settings_apply(ctx, lib, argv[1], apply_to_context, generation->context);
    return work_start(ctx, &generation->work, is_ready, "crypto.generateKeyPair",
                      "crypto.generateKeyPairSync");
}

static JSValue curve_names(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    const Libcrypto *lib = libcrypto_of(ctx);
    size_t count = lib ? lib->EC_get_builtin_curves(NULL, 0) : 0;
    EC_builtin_curve *curves = lib ? js_malloc(ctx, count * sizeof *curves) : NULL;
    if (!curves) return JS_EXCEPTION;
    lib->EC_get_builtin_curves(curves, count);
    JSValue names = JS_NewArray(ctx);
    for (uint32_t i = 0; i < count; i++)
        array_put(ctx, &names, i, JS_NewString(ctx, lib->OBJ_nid2sn(curves[i].nid)));
    js_free(ctx, curves);
    return names;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("keyFromParts", 2, key_from_parts),
    JS_CFUNC_DEF("generateKey", 3, generate),
    JS_CFUNC_DEF("curveNames", 0, curve_names),
};

JSValue key_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
