/* The marks of rewritten source, which a script's own text may hold as well. */
#include <string.h>

#include "engine/repairs/repairs.h"
#include "fuzz.h"

static void check_stretch(const char *text, size_t size) {
    Bytes original = {0};
    rewrites_undo(&original, text, text + size);
    require(original.size <= size);
    if (!strpbrk(text, "\x01\x02\x03\x04"))
        require(original.size == size && memcmp(bytes_text(&original), text, size) == 0);
    bytes_free(&original);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    require(text);
    check_stretch(text, strlen(text));
    check_stretch(text, strlen(text) / 2); /* a column may fall inside a mark */
    free(text);
    return 0;
}
