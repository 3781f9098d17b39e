/* The Zstandard format. */
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "platform/posix/library.h"
#include "web/compression/codec.h"

#define FUNCTIONS(X)                                                                               \
    X(ZSTD_CCtx_loadDictionary)                                                                    \
    X(ZSTD_CCtx_setParameter)                                                                      \
    X(ZSTD_CCtx_setPledgedSrcSize)                                                                 \
    X(ZSTD_DCtx_loadDictionary)                                                                    \
    X(ZSTD_DCtx_setParameter)                                                                      \
    X(ZSTD_compressStream2)                                                                        \
    X(ZSTD_createCCtx)                                                                             \
    X(ZSTD_createDCtx)                                                                             \
    X(ZSTD_decompressStream)                                                                       \
    X(ZSTD_freeCCtx)                                                                               \
    X(ZSTD_freeDCtx)                                                                               \
    X(ZSTD_getErrorCode)                                                                           \
    X(ZSTD_getErrorName)                                                                           \
    X(ZSTD_isError)

enum {
    MAGIC_SIZE = 4,
    PLEDGE_SETTINGS = 2
};

typedef struct Library {
    FUNCTIONS(LIBRARY_POINTER)
} Library;

typedef struct Zstd {
    Codec codec;
    const Library *library;
    ZSTD_CCtx *encoder; /* one of the two */
    ZSTD_DCtx *decoder;
    bool has_whole_frame;
    size_t since_frame; /* bytes that were decoded after the last whole frame */
} Zstd;

static bool load(JSContext *ctx, void *library) {
    static const char *const names[] = {FUNCTIONS(LIBRARY_NAME) NULL};
    if (library_load("libzstd.so.1", names, library)) return true;
    throw_error(ctx, "ERR_ZLIB_INITIALIZATION_FAILED", "Zstandard needs its library: %s",
                library_failure());
    return false;
}

static bool has_failed(Zstd *self, size_t result) {
    if (!self->library->ZSTD_isError(result)) return false;
    self->codec.status = self->library->ZSTD_getErrorCode(result);
    self->codec.problem = self->library->ZSTD_getErrorName(result);
    return true;
}

static size_t set_parameter(const Zstd *self, int32_t key, int32_t value) {
    return self->encoder ? self->library->ZSTD_CCtx_setParameter(self->encoder, key, value)
                         : self->library->ZSTD_DCtx_setParameter(self->decoder, key, value);
}

static size_t load_dictionary(const Zstd *self) {
    const Bytes *bytes = &self->codec.dictionary;
    return self->encoder
               ? self->library->ZSTD_CCtx_loadDictionary(self->encoder, bytes->data, bytes->size)
               : self->library->ZSTD_DCtx_loadDictionary(self->decoder, bytes->data, bytes->size);
}

/* Declares the input's size, and begins the frame at once. If one call both began and ended the
 * frame, the library would ignore the declared size. */
static bool pledge(Zstd *self, uint64_t size) {
    self->library->ZSTD_CCtx_setPledgedSrcSize(self->encoder, size);
    return !has_failed(self,
                       self->library->ZSTD_compressStream2(self->encoder, &(ZSTD_outBuffer){0},
                                                           &(ZSTD_inBuffer){0}, ZSTD_e_continue));
}

static bool init(JSContext *ctx, Codec *codec, const int32_t *settings, size_t count) {
    static const StateType library_type = {sizeof(Library), load, NULL};
    Zstd *self = (Zstd *)codec;
    if (!(self->library = engine_state(ctx, &library_type))) return false;
    if (codec->compresses)
        self->encoder = self->library->ZSTD_createCCtx();
    else
        self->decoder = self->library->ZSTD_createDCtx();
    if (!self->encoder && !self->decoder) return codec_refuse_settings(ctx);

    for (size_t i = PLEDGE_SETTINGS; i + 1 < count; i += 2) {
        if (!has_failed(self, set_parameter(self, settings[i], settings[i + 1]))) continue;
        throw_error(ctx, "ERR_ZLIB_INITIALIZATION_FAILED", "Setting parameter failed");
        return false;
    }
    if (has_failed(self, load_dictionary(self))) return codec_refuse_settings(ctx);
    if (!self->encoder || count < PLEDGE_SETTINGS) return true;
    uint64_t size = (uint64_t)(uint32_t)settings[0] << 32 | (uint32_t)settings[1];
    return size == ZSTD_CONTENTSIZE_UNKNOWN || pledge(self, size) || codec_refuse_settings(ctx);
}

/* Whether what is left of the input begins, as far as it goes, like a frame. */
static bool frame_follows(const ZSTD_inBuffer *input) {
    static const uint8_t ordinary[] = {0x28, 0xb5, 0x2f, 0xfd};
    static const uint8_t skippable[] = {0x50, 0x2a, 0x4d, 0x18}; /* with any low four bits first */
    const uint8_t *next = (const uint8_t *)input->src + input->pos;
    size_t size = input->size - input->pos < MAGIC_SIZE ? input->size - input->pos : MAGIC_SIZE;
    return size > 0 &&
           (memcmp(next, ordinary, size) == 0 ||
            ((*next & 0xf0) == *skippable && !memcmp(next + 1, skippable + 1, size - 1)));
}

/* Frames may follow each other. Anything else after a frame is left unused. */
static void decompress(Zstd *self, ZSTD_outBuffer *output, ZSTD_inBuffer *input) {
    for (size_t wanted = 0; wanted == 0;) {
        if (self->has_whole_frame && self->since_frame == 0 && !frame_follows(input)) return;
        size_t before = input->pos;
        wanted = self->library->ZSTD_decompressStream(self->decoder, output, input);
        if (has_failed(self, wanted)) return;
        self->has_whole_frame |= wanted == 0;
        self->since_frame = wanted == 0 ? 0 : self->since_frame + input->pos - before;
    }
    bool is_in_frame = !self->has_whole_frame || self->since_frame >= MAGIC_SIZE;
    if (is_in_frame && self->codec.flush == ZSTD_e_end && output->pos < output->size)
        codec_fail_as_truncated(&self->codec);
}

static void work(Codec *codec) {
    Zstd *self = (Zstd *)codec;
    ZSTD_inBuffer input = {codec->next_in, codec->left_in};
    ZSTD_outBuffer output = {codec->next_out, codec->left_out};
    if (self->decoder) {
        decompress(self, &output, &input);
    } else {
        /* With threads of its own, the library may return before it has taken all the input. */
        while (!has_failed(self, self->library->ZSTD_compressStream2(self->encoder, &output, &input,
                                                                     codec->flush)) &&
               input.pos < input.size && output.pos < output.size) {
        }
    }
    codec->next_in += input.pos;
    codec->left_in -= input.pos;
    codec->next_out += output.pos;
    codec->left_out -= output.pos;
}

static void end(Codec *codec) {
    Zstd *self = (Zstd *)codec;
    if (self->encoder) self->library->ZSTD_freeCCtx(self->encoder);
    if (self->decoder) self->library->ZSTD_freeDCtx(self->decoder);
}

const CodecType zstd_codec = {sizeof(Zstd), init, work, end, NULL};
