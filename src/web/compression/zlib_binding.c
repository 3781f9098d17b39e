/* A codec, for script. It is fed a chunk, and then run until it has used that up: at once, or as
 * operations. It owns its input and output, so script cannot take them from under a thread. */
#include <brotli/decode.h>
#include <brotli/encode.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "engine/bind/held_bytes.h"
#include "web/compression/codec.h"

static SharedClassId codec_class;

void codec_fail_as_truncated(Codec *codec) {
    codec->status = Z_BUF_ERROR;
    codec->problem = "unexpected end of file";
}

bool codec_refuse_settings(JSContext *ctx) {
    throw_error(ctx, "ERR_ZLIB_INITIALIZATION_FAILED", "Initialization failed");
    return false;
}

static void work(Operation *operation) {
    Codec *codec = container_of(operation, Codec, operation);
    if (!JS_IsUndefined(codec->held))
        held_bytes_offer(codec->ctx, &codec->held, &codec->input, operation);
    codec->problem = NULL;
    codec->type->work(codec);
}

/* The output, or what went wrong as a string. */
static JSValue outcome_of(JSContext *ctx, const Codec *codec) {
    if (codec->problem) return JS_NewString(ctx, codec->problem);
    return uint8_array_copy(ctx, codec->output.data, codec->output.size - codec->left_out);
}

static void end_operation(Task *task, Loop *loop, bool calls_back) {
    Codec *codec = container_of(task, Codec, operation.task);
    Engine *engine = engine_of_loop(loop);
    JSValue self = codec->self, callback = codec->callback;
    codec->self = codec->callback = JS_UNDEFINED;
    wait_end(loop, &codec->operation.source.wait);
    if (calls_back) {
        JSValue outcome = outcome_of(engine->ctx, codec);
        call_with_results(engine->ctx, callback, JS_UNDEFINED, 1, &outcome);
    }
    JS_FreeValue(engine->ctx, callback);
    JS_FreeValue(engine->ctx, self);
}

static void run_callback(Task *task, Loop *loop) {
    end_operation(task, loop, true);
}

static void drop_callback(Task *task, Loop *loop) {
    end_operation(task, loop, false);
}

static const TaskType callback_task = {"zlib callback", run_callback, drop_callback};

static Codec *idle_codec(JSContext *ctx, JSValueConst self) {
    Codec *codec = JS_GetOpaque2(ctx, self, codec_class);
    if (!codec || JS_IsUndefined(codec->self)) return codec;
    throw_error(ctx, NULL, "Cannot use a zlib stream while a write is in progress");
    return NULL;
}

static bool to_integers(JSContext *ctx, JSValueConst *values, int32_t *integers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (JS_ToInt32(ctx, &integers[i], values[i])) return false;
    }
    return true;
}

static JSValue codec_feed(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Codec *codec = idle_codec(ctx, self);
    if (!codec) return JS_EXCEPTION;
    codec->left_in = 0;
    bytes_truncate(&codec->input, 0);
    if (!bytes_append_data(ctx, &codec->input, argv[0])) return JS_EXCEPTION;
    value_replace(ctx, &codec->held, held_bytes_keep(ctx, argv[0]));
    codec->next_in = (const uint8_t *)codec->input.data;
    codec->left_in = codec->input.size;
    return JS_UNDEFINED;
}

static JSValue codec_run(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int32_t flush_and_size[2];
    Codec *codec = to_integers(ctx, argv, flush_and_size, 2) ? idle_codec(ctx, self) : NULL;
    if (!codec) return JS_EXCEPTION;
    codec->flush = flush_and_size[0];
    bytes_truncate(&codec->output, 0);
    codec->next_out = bytes_extend(&codec->output, (size_t)flush_and_size[1]);
    codec->left_out = codec->output.size;
    if (codec->output.failed) return JS_ThrowOutOfMemory(ctx);

    if (JS_IsUndefined(argv[2])) {
        Time began = loop_block_begin(loop_of(ctx));
        work(&codec->operation);
        loop_block_end(loop_of(ctx), began, "zlib.*Sync", false);
        return outcome_of(ctx, codec);
    }
    codec->self = JS_DupValue(ctx, self);
    codec->callback = JS_DupValue(ctx, argv[2]);
    codec->operation = (Operation){.effect = work};
    task_init(&codec->operation.task, &callback_task);
    operation_submit(loop_of(ctx), &codec->operation, WAIT_WORK, "zlib");
    return JS_UNDEFINED;
}

static JSValue codec_tune(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int32_t level_and_strategy[2];
    Codec *codec = to_integers(ctx, argv, level_and_strategy, 2) ? idle_codec(ctx, self) : NULL;
    if (!codec) return JS_EXCEPTION;
    if (codec->type->tune) codec->type->tune(codec, level_and_strategy[0], level_and_strategy[1]);
    return JS_UNDEFINED;
}

static JSValue codec_unused(JSContext *ctx, JSValueConst self) {
    const Codec *codec = idle_codec(ctx, self);
    return codec ? JS_NewUint32(ctx, (uint32_t)codec->left_in) : JS_EXCEPTION;
}

static JSValue codec_status(JSContext *ctx, JSValueConst self) {
    const Codec *codec = idle_codec(ctx, self);
    return codec ? JS_NewInt32(ctx, codec->status) : JS_EXCEPTION;
}

static void codec_finalize(JSRuntime *rt, JSValue object) {
    Codec *codec = JS_GetOpaque(object, codec_class);
    if (!codec) return;
    codec->type->end(codec);
    JS_FreeValueRT(rt, codec->held);
    bytes_free(&codec->input);
    bytes_free(&codec->output);
    bytes_free(&codec->dictionary);
    js_free_rt(rt, codec);
}

/* (compresses, settings, dictionary) */
static bool codec_init(JSContext *ctx, Codec *codec, const CodecType *type, JSValueConst *argv) {
    codec->type = type;
    codec->ctx = ctx;
    codec->self = codec->callback = codec->held = JS_UNDEFINED;
    codec->compresses = JS_ToBool(ctx, argv[0]);
    size_t size;
    const void *settings = typed_array_bytes(ctx, argv[1], &size);
    return settings && bytes_append_data(ctx, &codec->dictionary, argv[2]) &&
           type->init(ctx, codec, settings, size / sizeof(int32_t));
}

static JSValue create_codec(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv,
                            int format) {
    static const CodecType *const types[] = {&deflate_codec, &brotli_codec, &zstd_codec};
    const CodecType *type = types[format];
    JSValue object = JS_NewObjectClass(ctx, (int)codec_class);
    if (JS_IsException(object)) return object;
    Codec *codec = js_mallocz(ctx, type->size);
    JS_SetOpaque(object, codec);
    if (!codec || !codec_init(ctx, codec, type, argv)) value_replace(ctx, &object, JS_EXCEPTION);
    return object;
}

static JSValue checksum(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    uint32_t so_far;
    size_t size;
    if (JS_ToUint32(ctx, &so_far, argv[1])) return JS_EXCEPTION;
    const uint8_t *bytes = typed_array_bytes(ctx, argv[0], &size);
    return bytes ? JS_NewUint32(ctx, (uint32_t)crc32_z(so_far, bytes, size)) : JS_EXCEPTION;
}

#define C(name) JS_PROP_INT32_DEF(#name, name, JS_PROP_ENUMERABLE)
#define BROTLI_STATUS(prefix, name, code) C(BROTLI_DECODER##prefix##name),

/* clang-format off */
static const JSCFunctionListEntry statuses[] = {
    C(Z_OK), C(Z_STREAM_END), C(Z_NEED_DICT), C(Z_ERRNO), C(Z_STREAM_ERROR), C(Z_DATA_ERROR),
    C(Z_MEM_ERROR), C(Z_BUF_ERROR), C(Z_VERSION_ERROR),
};

static const JSCFunctionListEntry constants[] = {
    C(Z_NO_FLUSH), C(Z_PARTIAL_FLUSH), C(Z_SYNC_FLUSH), C(Z_FULL_FLUSH), C(Z_FINISH), C(Z_BLOCK),
    C(Z_NO_COMPRESSION), C(Z_BEST_SPEED), C(Z_BEST_COMPRESSION), C(Z_DEFAULT_COMPRESSION),
    C(Z_FILTERED), C(Z_HUFFMAN_ONLY), C(Z_RLE), C(Z_FIXED), C(Z_DEFAULT_STRATEGY), C(ZLIB_VERNUM),
    C(BROTLI_OPERATION_PROCESS), C(BROTLI_OPERATION_FLUSH), C(BROTLI_OPERATION_FINISH),
    C(BROTLI_OPERATION_EMIT_METADATA), C(BROTLI_PARAM_MODE), C(BROTLI_PARAM_QUALITY),
    C(BROTLI_PARAM_LGWIN), C(BROTLI_PARAM_LGBLOCK), C(BROTLI_PARAM_SIZE_HINT),
    C(BROTLI_PARAM_LARGE_WINDOW), C(BROTLI_PARAM_DISABLE_LITERAL_CONTEXT_MODELING),
    C(BROTLI_MODE_GENERIC), C(BROTLI_MODE_TEXT), C(BROTLI_MODE_FONT), C(BROTLI_DEFAULT_MODE),
    C(BROTLI_MIN_QUALITY), C(BROTLI_MAX_QUALITY), C(BROTLI_DEFAULT_QUALITY),
    C(BROTLI_MIN_WINDOW_BITS), C(BROTLI_MAX_WINDOW_BITS), C(BROTLI_DEFAULT_WINDOW),
    C(BROTLI_LARGE_MAX_WINDOW_BITS),
    C(BROTLI_MIN_INPUT_BLOCK_BITS), C(BROTLI_MAX_INPUT_BLOCK_BITS), C(BROTLI_PARAM_NPOSTFIX),
    C(BROTLI_PARAM_NDIRECT), C(BROTLI_DECODER_RESULT_ERROR), C(BROTLI_DECODER_RESULT_SUCCESS),
    C(BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT), C(BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT),
    C(BROTLI_DECODER_PARAM_DISABLE_RING_BUFFER_REALLOCATION), C(BROTLI_DECODER_PARAM_LARGE_WINDOW),
    BROTLI_DECODER_ERROR_CODES_LIST(BROTLI_STATUS, )
    C(ZSTD_e_continue), C(ZSTD_e_flush), C(ZSTD_e_end), C(ZSTD_fast), C(ZSTD_dfast), C(ZSTD_greedy),
    C(ZSTD_lazy), C(ZSTD_lazy2), C(ZSTD_btlazy2), C(ZSTD_btopt), C(ZSTD_btultra), C(ZSTD_btultra2),
    C(ZSTD_c_compressionLevel), C(ZSTD_c_windowLog), C(ZSTD_c_hashLog), C(ZSTD_c_chainLog),
    C(ZSTD_c_searchLog), C(ZSTD_c_minMatch), C(ZSTD_c_targetLength), C(ZSTD_c_strategy),
    C(ZSTD_c_enableLongDistanceMatching), C(ZSTD_c_ldmHashLog), C(ZSTD_c_ldmMinMatch),
    C(ZSTD_c_ldmBucketSizeLog), C(ZSTD_c_ldmHashRateLog), C(ZSTD_c_contentSizeFlag),
    C(ZSTD_c_checksumFlag), C(ZSTD_c_dictIDFlag), C(ZSTD_c_nbWorkers), C(ZSTD_c_jobSize),
    C(ZSTD_c_overlapLog), C(ZSTD_d_windowLogMax), C(ZSTD_CLEVEL_DEFAULT), C(ZSTD_error_no_error),
    C(ZSTD_error_GENERIC), C(ZSTD_error_prefix_unknown), C(ZSTD_error_version_unsupported),
    C(ZSTD_error_frameParameter_unsupported), C(ZSTD_error_frameParameter_windowTooLarge),
    C(ZSTD_error_corruption_detected), C(ZSTD_error_checksum_wrong),
    C(ZSTD_error_literals_headerWrong), C(ZSTD_error_dictionary_corrupted),
    C(ZSTD_error_dictionary_wrong), C(ZSTD_error_dictionaryCreation_failed),
    C(ZSTD_error_parameter_unsupported), C(ZSTD_error_parameter_combination_unsupported),
    C(ZSTD_error_parameter_outOfBound), C(ZSTD_error_tableLog_tooLarge),
    C(ZSTD_error_maxSymbolValue_tooLarge), C(ZSTD_error_maxSymbolValue_tooSmall),
    C(ZSTD_error_stabilityCondition_notRespected), C(ZSTD_error_stage_wrong),
    C(ZSTD_error_init_missing), C(ZSTD_error_memory_allocation), C(ZSTD_error_workSpace_tooSmall),
    C(ZSTD_error_dstSize_tooSmall), C(ZSTD_error_srcSize_wrong), C(ZSTD_error_dstBuffer_null),
    C(ZSTD_error_noForwardProgress_destFull), C(ZSTD_error_noForwardProgress_inputEmpty),
};
/* clang-format on */

static const JSCFunctionListEntry codec_members[] = {
    JS_CFUNC_DEF("feed", 1, codec_feed),          JS_CFUNC_DEF("run", 3, codec_run),
    JS_CFUNC_DEF("tune", 2, codec_tune),          JS_CGETSET_DEF("unused", codec_unused, NULL),
    JS_CGETSET_DEF("status", codec_status, NULL),
};

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_MAGIC_DEF("createDeflate", 3, create_codec, 0),
    JS_CFUNC_MAGIC_DEF("createBrotli", 3, create_codec, 1),
    JS_CFUNC_MAGIC_DEF("createZstd", 3, create_codec, 2),
    JS_CFUNC_DEF("crc32", 2, checksum),
    JS_OBJECT_DEF("statuses", statuses, countof(statuses), 0),
    JS_OBJECT_DEF("constants", constants, countof(constants), 0),
};

JSValue zlib_binding(JSContext *ctx) {
    static const JSClassDef definition = {.class_name = "Codec", .finalizer = codec_finalize};
    if (!class_define(ctx, &codec_class, &definition, codec_members, countof(codec_members)))
        return JS_EXCEPTION;
    return object_with(ctx, members, countof(members));
}
