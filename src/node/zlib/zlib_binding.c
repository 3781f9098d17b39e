/* A zlib stream, for script. It is fed a chunk, and then run until it has used that up: at once, or
 * as operations. It owns its input and output, so script cannot take them from under a thread. */
#define ZLIB_CONST
#include <string.h>
#include <zlib.h>

#include "engine/values.h"

enum {
    GZIP_FIRST_BYTE = 0x1f
};

typedef struct Codec {
    Operation operation;
    JSValue self, callback; /* while an operation is in progress */
    z_stream stream;
    bool compresses, is_raw;
    bool is_gzip; /* which may have several members */
    Bytes input, output, dictionary;
    int flush, status;
} Codec;

static JSClassID codec_class;

/* A zlib header names its dictionary, so inflating that format waits until it is asked for. */
static int give_dictionary(Codec *codec) {
    const Bytef *bytes = (const Bytef *)codec->dictionary.data;
    uInt size = (uInt)codec->dictionary.size;
    return (codec->compresses ? deflateSetDictionary : inflateSetDictionary)(&codec->stream, bytes,
                                                                             size);
}

static void begin(Codec *codec) {
    if (codec->dictionary.size && (codec->compresses || codec->is_raw)) give_dictionary(codec);
}

static int decompress(Codec *codec) {
    z_stream *stream = &codec->stream;
    if (!codec->is_raw && stream->total_in == 0 && stream->avail_in)
        codec->is_gzip = stream->next_in[0] == GZIP_FIRST_BYTE;
    int status = inflate(stream, codec->flush);
    if (status == Z_NEED_DICT && codec->dictionary.size && give_dictionary(codec) == Z_OK)
        status = inflate(stream, codec->flush);
    /* Zeroes after a member are padding. */
    while (status == Z_STREAM_END && codec->is_gzip && stream->avail_in && stream->next_in[0]) {
        inflateReset(stream);
        status = inflate(stream, codec->flush);
    }
    return status;
}

static void work(Operation *operation) {
    Codec *codec = container_of(operation, Codec, operation);
    codec->status = codec->compresses ? deflate(&codec->stream, codec->flush) : decompress(codec);
}

/* NULL if all is well. */
static const char *problem_of(Codec *codec) {
    switch (codec->status) {
    case Z_STREAM_END:
        return NULL;
    case Z_OK:
    case Z_BUF_ERROR:
        if (codec->flush != Z_FINISH || codec->stream.avail_out == 0) return NULL;
        codec->status = Z_BUF_ERROR;
        return "unexpected end of file";
    case Z_NEED_DICT:
        return codec->dictionary.size ? "Bad dictionary" : "Missing dictionary";
    default:
        return codec->stream.msg ? codec->stream.msg : "zlib error";
    }
}

/* The output, or what went wrong as a string. */
static JSValue outcome_of(JSContext *ctx, Codec *codec) {
    const char *problem = problem_of(codec);
    if (problem) return JS_NewString(ctx, problem);
    return uint8_array_copy(ctx, codec->output.data, codec->output.size - codec->stream.avail_out);
}

static void end_operation(Task *task, Loop *loop, bool calls_back) {
    Codec *codec = container_of(task, Codec, operation.task);
    Engine *engine = engine_of_loop(loop);
    JSValue self = codec->self, callback = codec->callback;
    codec->self = codec->callback = JS_UNDEFINED;
    wait_end(loop, &codec->operation.source.wait);
    if (calls_back) {
        JSValue outcome = outcome_of(engine->ctx, codec);
        if (JS_IsException(outcome))
            engine_report_exception(engine);
        else
            engine_call(engine, callback, JS_UNDEFINED, 1, &outcome);
        JS_FreeValue(engine->ctx, outcome);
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

static bool copy_array(JSContext *ctx, JSValueConst array, Bytes *copy) {
    size_t size;
    const uint8_t *bytes = typed_array_bytes(ctx, array, &size);
    if (!bytes) return false;
    bytes_truncate(copy, 0);
    bytes_append(copy, bytes, size);
    if (copy->failed) JS_ThrowOutOfMemory(ctx);
    return !copy->failed;
}

static JSValue codec_feed(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Codec *codec = idle_codec(ctx, self);
    if (!codec) return JS_EXCEPTION;
    codec->stream.avail_in = 0;
    if (!copy_array(ctx, argv[0], &codec->input)) return JS_EXCEPTION;
    codec->stream.next_in = (const Bytef *)codec->input.data;
    codec->stream.avail_in = (uInt)codec->input.size;
    return JS_UNDEFINED;
}

static JSValue codec_run(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int32_t flush_and_size[2];
    Codec *codec = to_integers(ctx, argv, flush_and_size, 2) ? idle_codec(ctx, self) : NULL;
    if (!codec) return JS_EXCEPTION;
    codec->flush = flush_and_size[0];
    bytes_truncate(&codec->output, 0);
    codec->stream.next_out = bytes_extend(&codec->output, (size_t)flush_and_size[1]);
    codec->stream.avail_out = (uInt)codec->output.size;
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

static JSValue codec_reset(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    Codec *codec = idle_codec(ctx, self);
    if (!codec) return JS_EXCEPTION;
    (codec->compresses ? deflateReset : inflateReset)(&codec->stream);
    begin(codec);
    return JS_UNDEFINED;
}

static JSValue codec_tune(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    int32_t level_and_strategy[2];
    Codec *codec = to_integers(ctx, argv, level_and_strategy, 2) ? idle_codec(ctx, self) : NULL;
    if (!codec) return JS_EXCEPTION;
    if (codec->compresses)
        deflateParams(&codec->stream, level_and_strategy[0], level_and_strategy[1]);
    return JS_UNDEFINED;
}

static JSValue codec_unused(JSContext *ctx, JSValueConst self) {
    const Codec *codec = idle_codec(ctx, self);
    return codec ? JS_NewUint32(ctx, codec->stream.avail_in) : JS_EXCEPTION;
}

static JSValue codec_status(JSContext *ctx, JSValueConst self) {
    const Codec *codec = idle_codec(ctx, self);
    return codec ? JS_NewInt32(ctx, codec->status) : JS_EXCEPTION;
}

static void codec_finalize(JSRuntime *rt, JSValue object) {
    Codec *codec = JS_GetOpaque(object, codec_class);
    if (!codec) return;
    (codec->compresses ? deflateEnd : inflateEnd)(&codec->stream);
    bytes_free(&codec->input);
    bytes_free(&codec->output);
    bytes_free(&codec->dictionary);
    js_free_rt(rt, codec);
}

static bool codec_init(JSContext *ctx, Codec *codec, JSValueConst *argv) {
    enum {
        COMPRESSES,
        WINDOW_BITS,
        LEVEL,
        MEMORY_LEVEL,
        STRATEGY,
        SETTING_COUNT
    };
    int32_t settings[SETTING_COUNT];
    codec->self = codec->callback = JS_UNDEFINED;
    if (!to_integers(ctx, argv, settings, SETTING_COUNT)) return false;
    if (!copy_array(ctx, argv[SETTING_COUNT], &codec->dictionary)) return false;

    codec->compresses = settings[COMPRESSES];
    codec->is_raw = settings[WINDOW_BITS] < 0;
    int status = codec->compresses ? deflateInit2(&codec->stream, settings[LEVEL], Z_DEFLATED,
                                                  settings[WINDOW_BITS], settings[MEMORY_LEVEL],
                                                  settings[STRATEGY])
                                   : inflateInit2(&codec->stream, settings[WINDOW_BITS]);
    if (status == Z_OK)
        begin(codec);
    else
        throw_error(ctx, "ERR_ZLIB_INITIALIZATION_FAILED", "Initialization failed");
    return status == Z_OK;
}

static JSValue create_codec(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue object = JS_NewObjectClass(ctx, (int)codec_class);
    if (JS_IsException(object)) return object;
    Codec *codec = js_mallocz(ctx, sizeof *codec);
    JS_SetOpaque(object, codec);
    if (!codec || !codec_init(ctx, codec, argv)) value_replace(ctx, &object, JS_EXCEPTION);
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

/* clang-format off */
static const JSCFunctionListEntry statuses[] = {
    C(Z_OK), C(Z_STREAM_END), C(Z_NEED_DICT), C(Z_ERRNO), C(Z_STREAM_ERROR), C(Z_DATA_ERROR),
    C(Z_MEM_ERROR), C(Z_BUF_ERROR), C(Z_VERSION_ERROR),
};

static const JSCFunctionListEntry constants[] = {
    C(Z_NO_FLUSH), C(Z_PARTIAL_FLUSH), C(Z_SYNC_FLUSH), C(Z_FULL_FLUSH), C(Z_FINISH), C(Z_BLOCK),
    C(Z_NO_COMPRESSION), C(Z_BEST_SPEED), C(Z_BEST_COMPRESSION), C(Z_DEFAULT_COMPRESSION),
    C(Z_FILTERED), C(Z_HUFFMAN_ONLY), C(Z_RLE), C(Z_FIXED), C(Z_DEFAULT_STRATEGY), C(ZLIB_VERNUM),
};
/* clang-format on */

static const JSCFunctionListEntry codec_members[] = {
    JS_CFUNC_DEF("feed", 1, codec_feed),          JS_CFUNC_DEF("run", 3, codec_run),
    JS_CFUNC_DEF("reset", 0, codec_reset),        JS_CFUNC_DEF("tune", 2, codec_tune),
    JS_CGETSET_DEF("unused", codec_unused, NULL), JS_CGETSET_DEF("status", codec_status, NULL),
};

static const JSCFunctionListEntry members[] = {
    JS_CFUNC_DEF("createCodec", 6, create_codec),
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
