/* The work that Node's crypto gives to the thread pool. */
#include <stdlib.h>

#include "engine/bind/objects.h"
#include "node/crypto/libcrypto.h"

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

typedef struct Work {
    Operation operation;
    JSValue callback;
    const Libcrypto *lib;
    const EVP_MD *digest;
    Bytes parts[PART_COUNT]; /* copies: the script may change its own meanwhile */
    uint64_t costs[COST_COUNT];
    bool succeeded;
} Work;

static Work *work_of(Operation *operation) {
    return container_of(operation, Work, operation);
}

static void run_pbkdf2(Operation *operation) {
    Work *work = work_of(operation);
    Bytes *parts = work->parts;
    work->succeeded = work->lib->PKCS5_PBKDF2_HMAC(
        parts[PASSWORD].data, (int)parts[PASSWORD].size, (uint8_t *)parts[SALT].data,
        (int)parts[SALT].size, (int)work->costs[COST], work->digest, (int)parts[KEY].size,
        (uint8_t *)parts[KEY].data);
}

static void run_scrypt(Operation *operation) {
    Work *work = work_of(operation);
    Bytes *parts = work->parts;
    const uint64_t *costs = work->costs;
    work->succeeded = work->lib->EVP_PBE_scrypt(
        parts[PASSWORD].data, parts[PASSWORD].size, (uint8_t *)parts[SALT].data, parts[SALT].size,
        costs[COST], costs[BLOCK_SIZE], costs[PARALLELISM], costs[MOST_MEMORY],
        (uint8_t *)parts[KEY].data, parts[KEY].size);
}

static void run_nothing(Operation *operation) {}

/* The key, or undefined if there is none. */
static JSValue work_result(JSContext *ctx, const Work *work) {
    const Bytes *key = &work->parts[KEY];
    return work->succeeded ? uint8_array_copy(ctx, bytes_text(key), key->size) : JS_UNDEFINED;
}

static void work_free(Task *task, Loop *loop) {
    Work *work = container_of(task, Work, operation.task);
    wait_end(loop, &work->operation.source.wait);
    JS_FreeValue(engine_of_loop(loop)->ctx, work->callback);
    for (int i = 0; i < PART_COUNT; i++)
        bytes_free(&work->parts[i]);
    free(work);
}

static void work_answer(Task *task, Loop *loop) {
    Work *work = container_of(task, Work, operation.task);
    Engine *engine = engine_of_loop(loop);
    wait_end(loop, &work->operation.source.wait);
    JSValue key = work_result(engine->ctx, work);
    call_with_results(engine->ctx, work->callback, JS_UNDEFINED, 1, &key);
    work_free(task, loop);
}

static Work *work_new(JSContext *ctx, void (*effect)(Operation *), JSValueConst callback) {
    static const TaskType type = {"crypto", work_answer, work_free};
    Work *work = calloc(1, sizeof *work);
    if (!work) {
        JS_ThrowOutOfMemory(ctx);
        return NULL;
    }
    task_init(&work->operation.task, &type);
    work->operation.effect = effect;
    work->callback = JS_DupValue(ctx, callback);
    return work;
}

/* From the arguments (password, salt, key size, ...costs). */
static bool work_read(JSContext *ctx, Work *work, JSValueConst *argv, int cost_count) {
    uint64_t key_size;
    if (JS_ToIndex(ctx, &key_size, argv[KEY])) return false;
    for (int i = 0; i < cost_count; i++)
        if (JS_ToIndex(ctx, &work->costs[i], argv[PART_COUNT + i])) return false;

    if (!bytes_extend(&work->parts[KEY], key_size)) {
        JS_ThrowOutOfMemory(ctx);
        return false;
    }
    return bytes_append_data(ctx, &work->parts[PASSWORD], argv[PASSWORD]) &&
           bytes_append_data(ctx, &work->parts[SALT], argv[SALT]) &&
           (work->lib = libcrypto_of(ctx));
}

/* With a callback the work goes to the pool; without one, it is done now. Consumes `work`. */
static JSValue work_start(JSContext *ctx, Work *work, bool is_ready, const char *label) {
    Loop *loop = loop_of(ctx);
    if (is_ready && !JS_IsUndefined(work->callback)) {
        operation_submit(loop, &work->operation, WAIT_WORK, label);
        return JS_UNDEFINED;
    }
    JSValue result = JS_EXCEPTION;
    if (is_ready) {
        Time began = loop_block_begin(loop);
        work->operation.effect(&work->operation);
        loop_block_end(loop, began, label, false);
        result = work_result(ctx, work);
    }
    work_free(&work->operation.task, loop);
    return result;
}

static JSValue pbkdf2(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Work *work = work_new(ctx, run_pbkdf2, argv[5]);
    if (!work) return JS_EXCEPTION;
    work->digest = libcrypto_digest(ctx, argv[4]);
    const char *label = JS_IsUndefined(argv[5]) ? "crypto.pbkdf2Sync" : "crypto.pbkdf2";
    return work_start(ctx, work, work->digest && work_read(ctx, work, argv, 1), label);
}

static JSValue scrypt(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Work *work = work_new(ctx, run_scrypt, argv[7]);
    if (!work) return JS_EXCEPTION;
    const char *label = JS_IsUndefined(argv[7]) ? "crypto.scryptSync" : "crypto.scrypt";
    return work_start(ctx, work, work_read(ctx, work, argv, COST_COUNT), label);
}

/* Random bytes come from the scheduler, on the loop's thread: only the answer takes the pool's way.
 */
static JSValue answer_by_pool(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Work *work = work_new(ctx, run_nothing, argv[0]);
    return work ? work_start(ctx, work, true, "crypto.randomFill") : JS_EXCEPTION;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("pbkdf2", 6, pbkdf2),
    JS_CFUNC_DEF("scrypt", 8, scrypt),
    JS_CFUNC_DEF("answerByPool", 1, answer_by_pool),
};

JSValue work_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
