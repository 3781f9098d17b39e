/* From bytes in a legacy encoding to text. */
#include "engine/bind/objects.h"
#include "intl/call.h"

/* The start of a character that a converter may have kept from its last call. */
enum {
    MOST_HELD_BYTES = 32
};

static JSValue open_decoder(IcuCall *call) {
    const Icu *icu = call->icu;
    UConverter *converter = icu->ucnv_open(call->arg[0].name, &call->status);
    /* ICU's own substitute for bad bytes is not always U+FFFD. */
    icu->ucnv_setToUCallBack(converter, icu->UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL,
                             &call->status);
    return ICU_OBJECT(call, converter, icu->ucnv_close);
}

static JSValue decode(IcuCall *call) {
    UConverter *converter = call->arg[0].object;
    size_t size;
    const char *bytes = (void *)typed_array_bytes(call->ctx, call->arg[1].value, &size);
    if (!bytes) return JS_EXCEPTION;
    size_t capacity = size + MOST_HELD_BYTES; /* no character has more units than bytes */
    UChar *text = js_malloc(call->ctx, capacity * sizeof *text);
    if (!text) return JS_EXCEPTION;

    const char *limit = bytes + size;
    bool is_last = call->arg[2].integer, is_fatal = call->arg[3].integer;
    UChar *end = text;
    UErrorCode status;
    do {
        status = U_ZERO_ERROR;
        call->icu->ucnv_toUnicode(converter, &end, text + capacity - 1, &bytes, limit, NULL,
                                  (UBool)is_last, &status);
        if (U_FAILURE(status)) *end++ = 0xFFFD;
    } while (U_FAILURE(status) && !is_fatal && end < text + capacity);

    JSValue result = JS_UNDEFINED;
    if (U_SUCCESS(status))
        result = JS_NewStringUTF16(call->ctx, text, (size_t)(end - text));
    else
        call->icu->ucnv_resetToUnicode(converter);
    js_free(call->ctx, text);
    return result;
}

static const IcuFunction decoder_functions[] = {
    {"openDecoder", "n", open_decoder},
    {"decode", "ovii", decode},
};

JSValue decoder_binding(JSContext *ctx) {
    return icu_binding(ctx, decoder_functions, countof(decoder_functions));
}
