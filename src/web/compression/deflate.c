/* The deflate, gzip and raw formats, from zlib. */
#define ZLIB_CONST
#include <zlib.h>

#include "web/compression/codec.h"

enum {
    GZIP_FIRST_BYTE = 0x1f
};

typedef struct Deflate {
    Codec codec;
    z_stream stream;
    bool is_raw;
    bool is_gzip; /* which may have several members */
    bool stops_at_first_member;
} Deflate;

static int give_dictionary(Deflate *self) {
    const Bytes *dictionary = &self->codec.dictionary;
    return (self->codec.compresses ? deflateSetDictionary : inflateSetDictionary)(
        &self->stream, (const Bytef *)dictionary->data, (uInt)dictionary->size);
}

static bool init(JSContext *ctx, Codec *codec, const int32_t *settings, size_t count) {
    enum {
        WINDOW_BITS,
        LEVEL,
        MEMORY_LEVEL,
        STRATEGY,
        SETTING_COUNT
    };
    Deflate *self = (Deflate *)codec;
    if (count < SETTING_COUNT) return codec_refuse_settings(ctx);
    self->stops_at_first_member = count > SETTING_COUNT;
    self->is_raw = settings[WINDOW_BITS] < 0;
    int status = codec->compresses ? deflateInit2(&self->stream, settings[LEVEL], Z_DEFLATED,
                                                  settings[WINDOW_BITS], settings[MEMORY_LEVEL],
                                                  settings[STRATEGY])
                                   : inflateInit2(&self->stream, settings[WINDOW_BITS]);
    if (status != Z_OK) return codec_refuse_settings(ctx);
    /* A zlib header names its dictionary, so inflating that format waits until it is asked for. */
    if (codec->dictionary.size && (codec->compresses || self->is_raw)) give_dictionary(self);
    return true;
}

static int decompress(Deflate *self) {
    z_stream *stream = &self->stream;
    int flush = self->codec.flush;
    if (!self->is_raw && stream->total_in == 0 && stream->avail_in)
        self->is_gzip = stream->next_in[0] == GZIP_FIRST_BYTE;
    int status = inflate(stream, flush);
    if (status == Z_NEED_DICT && self->codec.dictionary.size && give_dictionary(self) == Z_OK)
        status = inflate(stream, flush);
    if (self->stops_at_first_member) return status;
    /* Zeroes after a member are padding. */
    while (status == Z_STREAM_END && self->is_gzip && stream->avail_in && stream->next_in[0]) {
        inflateReset(stream);
        status = inflate(stream, flush);
    }
    return status;
}

static void work(Codec *codec) {
    Deflate *self = (Deflate *)codec;
    z_stream *stream = &self->stream;
    stream->next_in = codec->next_in;
    stream->avail_in = (uInt)codec->left_in;
    stream->next_out = codec->next_out;
    stream->avail_out = (uInt)codec->left_out;
    codec->status = codec->compresses ? deflate(stream, codec->flush) : decompress(self);
    codec->next_in = stream->next_in;
    codec->left_in = stream->avail_in;
    codec->next_out = stream->next_out;
    codec->left_out = stream->avail_out;

    if (codec->status == Z_OK || codec->status == Z_BUF_ERROR) {
        if (codec->flush == Z_FINISH && codec->left_out > 0) codec_fail_as_truncated(codec);
    } else if (codec->status == Z_NEED_DICT) {
        codec->problem = codec->dictionary.size ? "Bad dictionary" : "Missing dictionary";
    } else if (codec->status != Z_STREAM_END) {
        codec->problem = stream->msg ? stream->msg : "zlib error";
    }
}

static void end(Codec *codec) {
    (codec->compresses ? deflateEnd : inflateEnd)(&((Deflate *)codec)->stream);
}

static void tune(Codec *codec, int level, int strategy) {
    if (codec->compresses) deflateParams(&((Deflate *)codec)->stream, level, strategy);
}

const CodecType deflate_codec = {sizeof(Deflate), init, work, end, tune};
