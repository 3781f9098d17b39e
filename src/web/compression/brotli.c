/* The Brotli format. HTTP libraries offer it to their peers whenever `zlib` has its functions. */
#include <brotli/decode.h>
#include <brotli/encode.h>

#include "platform/posix/library.h"
#include "web/compression/codec.h"

#define ENCODER_FUNCTIONS(X)                                                                       \
    X(BrotliEncoderCompressStream)                                                                 \
    X(BrotliEncoderCreateInstance)                                                                 \
    X(BrotliEncoderDestroyInstance)                                                                \
    X(BrotliEncoderSetParameter)
#define DECODER_FUNCTIONS(X)                                                                       \
    X(BrotliDecoderCreateInstance)                                                                 \
    X(BrotliDecoderDecompressStream)                                                               \
    X(BrotliDecoderDestroyInstance)                                                                \
    X(BrotliDecoderGetErrorCode)                                                                   \
    X(BrotliDecoderSetParameter)

typedef struct Library {
    struct {
        ENCODER_FUNCTIONS(LIBRARY_POINTER)
    } encoding;
    struct {
        DECODER_FUNCTIONS(LIBRARY_POINTER)
    } decoding;
} Library;

typedef struct Brotli {
    Codec codec;
    const Library *library;
    BrotliEncoderState *encoder; /* one of the two */
    BrotliDecoderState *decoder;
} Brotli;

static bool load(JSContext *ctx, void *state) {
    static const char *const encoding[] = {ENCODER_FUNCTIONS(LIBRARY_NAME) NULL};
    static const char *const decoding[] = {DECODER_FUNCTIONS(LIBRARY_NAME) NULL};
    Library *library = state;
    if (library_load("libbrotlienc.so.1", encoding, &library->encoding) &&
        library_load("libbrotlidec.so.1", decoding, &library->decoding))
        return true;
    throw_error(ctx, "ERR_ZLIB_INITIALIZATION_FAILED", "Brotli needs its library: %s",
                library_failure());
    return false;
}

static bool set_parameter(const Brotli *self, int32_t key, uint32_t value) {
    if (self->encoder)
        return self->library->encoding.BrotliEncoderSetParameter(self->encoder, key, value);
    return self->library->decoding.BrotliDecoderSetParameter(self->decoder, key, value);
}

static bool init(JSContext *ctx, Codec *codec, const int32_t *settings, size_t count) {
    static const StateType library_type = {sizeof(Library), load, NULL};
    Brotli *self = (Brotli *)codec;
    if (!(self->library = engine_state(ctx, &library_type))) return false;
    if (codec->compresses)
        self->encoder = self->library->encoding.BrotliEncoderCreateInstance(NULL, NULL, NULL);
    else
        self->decoder = self->library->decoding.BrotliDecoderCreateInstance(NULL, NULL, NULL);
    bool is_ready = self->encoder || self->decoder;
    for (size_t i = 0; is_ready && i + 1 < count; i += 2)
        is_ready = set_parameter(self, settings[i], (uint32_t)settings[i + 1]);
    return is_ready || codec_refuse_settings(ctx);
}

static void compress(Brotli *self) {
    Codec *codec = &self->codec;
    if (self->library->encoding.BrotliEncoderCompressStream(
            self->encoder, codec->flush, &codec->left_in, &codec->next_in, &codec->left_out,
            &codec->next_out, NULL))
        return;
    codec->status = -1;
    codec->problem = "Compression failed";
}

static void decompress(Brotli *self) {
    Codec *codec = &self->codec;
    BrotliDecoderResult result = self->library->decoding.BrotliDecoderDecompressStream(
        self->decoder, &codec->left_in, &codec->next_in, &codec->left_out, &codec->next_out, NULL);
    if (result == BROTLI_DECODER_RESULT_ERROR) {
        codec->status = self->library->decoding.BrotliDecoderGetErrorCode(self->decoder);
        codec->problem = "Decompression failed";
    } else if (result == BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT &&
               codec->flush == BROTLI_OPERATION_FINISH) {
        codec_fail_as_truncated(codec);
    }
}

static void work(Codec *codec) {
    (codec->compresses ? compress : decompress)((Brotli *)codec);
}

static void end(Codec *codec) {
    Brotli *self = (Brotli *)codec;
    if (self->encoder) self->library->encoding.BrotliEncoderDestroyInstance(self->encoder);
    if (self->decoder) self->library->decoding.BrotliDecoderDestroyInstance(self->decoder);
}

const CodecType brotli_codec = {sizeof(Brotli), init, work, end, NULL};
