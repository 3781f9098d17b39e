/* One stream of compression or decompression, in any format. */
#ifndef GYRE_WEB_COMPRESSION_CODEC_H
#define GYRE_WEB_COMPRESSION_CODEC_H

#include "engine/bind/objects.h"

typedef struct Codec Codec;

typedef struct CodecType {
    size_t size; /* of the struct that begins with a Codec */
    /* On zeroed memory. False with an exception pending; `end` is called all the same. */
    bool (*init)(JSContext *ctx, Codec *codec, const int32_t *settings, size_t count);
    /* Moves both cursors, and sets `status` and `problem`. May run on any thread. */
    void (*work)(Codec *codec);
    void (*end)(Codec *codec);
    /* May be NULL. */
    void (*tune)(Codec *codec, int level, int strategy);
} CodecType;

struct Codec {
    const CodecType *type;
    bool compresses;
    Bytes input, output, dictionary;
    const uint8_t *next_in;
    uint8_t *next_out;
    size_t left_in, left_out;
    int flush;
    int status;          /* the format's own code */
    const char *problem; /* static; NULL if all is well */

    Operation operation;
    JSValue self, callback; /* while an operation is in progress */
    JSValue held;           /* what `input` was copied from; see held_bytes.h */
    JSContext *ctx;
};

/* Its settings: window bits, level, memory level and strategy; then, if only the first member of a
 * gzip file is to be read, any number. */
extern const CodecType deflate_codec;
/* Its settings: pairs of a parameter and its value. */
extern const CodecType brotli_codec;
/* Its settings, if it has any: the high and low half of the input's size, both -1 if that is not
 * known; then pairs of a parameter and its value. */
extern const CodecType zstd_codec;

/* The input ended before the compressed data did. */
void codec_fail_as_truncated(Codec *codec);
/* Throws, and returns false. */
bool codec_refuse_settings(JSContext *ctx);

#endif
