#include "web/crypto/work.h"

#include <stdlib.h>

#include "engine/bind/objects.h"

static void work_run(Operation *operation) {
    Work *work = container_of(operation, Work, operation);
    if (!work->type) return;
    work->succeeded = work->type->run(work);
    work->error = libcrypto_take_error(work->lib);
}

static JSValue work_result(JSContext *ctx, Work *work) {
    if (!work->type) return JS_UNDEFINED;
    return work->succeeded ? work->type->result(ctx, work)
                           : libcrypto_throw(ctx, work->lib, work->error);
}

static void work_free(Task *task, Loop *loop) {
    Work *work = container_of(task, Work, operation.task);
    wait_end(loop, &work->operation.source.wait);
    JS_FreeValue(engine_of_loop(loop)->ctx, work->callback);
    if (work->type) work->type->release(work);
    free(work);
}

static void work_answer(Task *task, Loop *loop) {
    Work *work = container_of(task, Work, operation.task);
    JSContext *ctx = engine_of_loop(loop)->ctx;
    wait_end(loop, &work->operation.source.wait);
    JSValue results[] = {JS_NULL, work_result(ctx, work)};
    bool failed = JS_IsException(results[1]);
    if (failed) results[0] = JS_GetException(ctx);
    call_with_results(ctx, work->callback, JS_UNDEFINED, failed ? 1 : 2, results);
    work_free(task, loop);
}

/* Work with no type computes nothing, and needs no OpenSSL. It only makes a callback come from the
 * thread pool, as it does in Node. */
void *work_new(JSContext *ctx, const WorkType *type, JSValueConst callback) {
    static const TaskType task_type = {"crypto", work_answer, work_free};
    const Libcrypto *lib = type ? libcrypto_of(ctx) : NULL;
    if (type && !lib) return NULL;
    Work *work = calloc(1, type ? type->size : sizeof *work);
    if (!work) {
        JS_ThrowOutOfMemory(ctx);
        return NULL;
    }
    task_init(&work->operation.task, &task_type);
    work->operation.effect = work_run;
    work->type = type;
    work->lib = lib;
    work->callback = JS_DupValue(ctx, callback);
    return work;
}

JSValue work_start(JSContext *ctx, Work *work, bool is_ready, const char *label,
                   const char *blocking_label) {
    Loop *loop = loop_of(ctx);
    if (is_ready && !JS_IsUndefined(work->callback)) {
        operation_submit(loop, &work->operation, WAIT_WORK, label);
        return JS_UNDEFINED;
    }
    JSValue result = JS_EXCEPTION;
    if (is_ready) {
        Time began = loop_block_begin(loop);
        work_run(&work->operation);
        loop_block_end(loop, began, blocking_label, false);
        result = work_result(ctx, work);
    }
    work_free(&work->operation.task, loop);
    return result;
}

enum {
    AFTER_RANDOM_FILL,
    AFTER_GENERATE_KEY,
    AFTER_HKDF,
    AFTER_SIGN,
    AFTER_VERIFY,
    AFTER_SUBTLE
};

static const char *const labels[] = {
    [AFTER_RANDOM_FILL] = "crypto.randomFill",
    [AFTER_GENERATE_KEY] = "crypto.generateKey",
    [AFTER_HKDF] = "crypto.hkdf",
    [AFTER_SIGN] = "crypto.sign",
    [AFTER_VERIFY] = "crypto.verify",
    [AFTER_SUBTLE] = "crypto.subtle",
};

static JSValue answer_by_pool(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                              int label) {
    Work *work = work_new(ctx, NULL, argv[0]);
    return work ? work_start(ctx, work, true, labels[label], labels[label]) : JS_EXCEPTION;
}

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_MAGIC_DEF("afterRandomFill", 1, answer_by_pool, AFTER_RANDOM_FILL),
    JS_CFUNC_MAGIC_DEF("afterGenerateKey", 1, answer_by_pool, AFTER_GENERATE_KEY),
    JS_CFUNC_MAGIC_DEF("afterHkdf", 1, answer_by_pool, AFTER_HKDF),
    JS_CFUNC_MAGIC_DEF("afterSign", 1, answer_by_pool, AFTER_SIGN),
    JS_CFUNC_MAGIC_DEF("afterVerify", 1, answer_by_pool, AFTER_VERIFY),
    JS_CFUNC_MAGIC_DEF("afterSubtle", 1, answer_by_pool, AFTER_SUBTLE),
};

JSValue work_binding(JSContext *ctx) {
    return object_with(ctx, members, countof(members));
}
