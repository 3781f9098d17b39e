/* Keys from passwords. */
#include "engine/bind/objects.h"
#include "web/crypto/work.h"

enum {
    PASSWORD,
    SALT,
    KEY,
    PART_COUNT
};

/* PBKDF2 has one cost, its iterations. scrypt has four. */
enum {
    COST,
    BLOCK_SIZE,
    PARALLELISM,
    MOST_MEMORY,
    COST_COUNT
};

typedef struct Derivation {
    Work work;
    const EVP_MD *digest;
    Bytes parts[PART_COUNT]; /* copies: the script may change its own meanwhile */
    uint64_t costs[COST_COUNT];
} Derivation;

static bool run_pbkdf2(Work *work) {
    const Derivation *derivation = (Derivation *)work;
    const Bytes *parts = derivation->parts;
    return parts[KEY].size == 0 ||
           work->lib->PKCS5_PBKDF2_HMAC(parts[PASSWORD].data, (int)parts[PASSWORD].size,
                                        (uint8_t *)parts[SALT].data, (int)parts[SALT].size,
                                        (int)derivation->costs[COST], derivation->digest,
                                        (int)parts[KEY].size, (uint8_t *)parts[KEY].data);
}

static bool run_scrypt(Work *work) {
    const Bytes *parts = ((Derivation *)work)->parts;
    const uint64_t *costs = ((Derivation *)work)->costs;
    return parts[KEY].size == 0 ||
           work->lib->EVP_PBE_scrypt(parts[PASSWORD].data, parts[PASSWORD].size,
                                     (uint8_t *)parts[SALT].data, parts[SALT].size, costs[COST],
                                     costs[BLOCK_SIZE], costs[PARALLELISM], costs[MOST_MEMORY],
                                     (uint8_t *)parts[KEY].data, parts[KEY].size);
}

static JSValue derived_key(JSContext *ctx, Work *work) {
    const Bytes *key = &((Derivation *)work)->parts[KEY];
    return uint8_array_copy(ctx, bytes_text(key), key->size);
}

static void release_parts(Work *work) {
    for (int i = 0; i < PART_COUNT; i++)
        bytes_free(&((Derivation *)work)->parts[i]);
}

/* From the arguments (password, salt, key size, ...costs). */
static bool read_arguments(JSContext *ctx, Derivation *derivation, JSValueConst *argv,
                           int cost_count) {
    uint64_t key_size;
    if (JS_ToIndex(ctx, &key_size, argv[KEY])) return false;
    for (int i = 0; i < cost_count; i++)
        if (JS_ToIndex(ctx, &derivation->costs[i], argv[PART_COUNT + i])) return false;

    if (!bytes_extend(&derivation->parts[KEY], key_size)) {
        JS_ThrowOutOfMemory(ctx);
        return false;
    }
    return bytes_append_data(ctx, &derivation->parts[PASSWORD], argv[PASSWORD]) &&
           bytes_append_data(ctx, &derivation->parts[SALT], argv[SALT]);
}

/* pbkdf2(password, salt, keySize, iterations, digest, callback) */
static JSValue pbkdf2(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    static const WorkType type = {sizeof(Derivation), run_pbkdf2, derived_key, release_parts};
    Derivation *derivation = work_new(ctx, &type, argv[5]);
    if (!derivation) return JS_EXCEPTION;
    derivation->digest = libcrypto_digest(ctx, argv[4]);
    bool is_ready = derivation->digest && read_arguments(ctx, derivation, argv, 1);
    return work_start(ctx, &derivation->work, is_ready, "crypto.pbkdf2", "crypto.pbkdf2Sync");
}

/* Without a key to fill, OpenSSL only checks the costs. */
static bool check_costs(JSContext *ctx, const Libcrypto *lib, const uint64_t *costs) {
    if (lib->EVP_PBE_scrypt(NULL, 0, NULL, 0, costs[COST], costs[BLOCK_SIZE], costs[PARALLELISM],
                            costs[MOST_MEMORY], NULL, 0))
        return true;
    unsigned long error = libcrypto_take_error(lib);
    char why[256] = "";
    if (error) lib->ERR_error_string_n(error, why, sizeof why);
    JS_ThrowRangeError(ctx, "Invalid scrypt params%s%s", error ? ": " : "", why);
    libcrypto_annotate(ctx, "code", "ERR_CRYPTO_INVALID_SCRYPT_PARAMS");
    return false;
}

/* scrypt(password, salt, keySize, cost, blockSize, parallelism, mostMemory, callback) */
static JSValue scrypt(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    static const WorkType type = {sizeof(Derivation), run_scrypt, derived_key, release_parts};
    Derivation *derivation = work_new(ctx, &type, argv[7]);
    if (!derivation) return JS_EXCEPTION;
    bool is_ready = read_arguments(ctx, derivation, argv, COST_COUNT) &&
                    check_costs(ctx, derivation->work.lib, derivation->costs);
    return work_start(ctx, &derivation->work, is_ready, "crypto.scrypt", "crypto.scryptSync");
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("pbkdf2", 6, pbkdf2),
    JS_CFUNC_DEF("scrypt", 8, scrypt),
};

JSValue derive_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
