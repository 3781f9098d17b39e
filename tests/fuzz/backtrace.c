/* The engine's backtraces, in which a script chooses the names of functions and files. */
#include <string.h>

#include "base/place.h"
#include "engine/core/stack.h"
#include "fuzz.h"

static bool lies_within(const char *span, int size, const char *start, const char *end) {
    return size >= 0 && span >= start && span + size <= end && !memchr(span, '\n', (size_t)size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    require(text);
    StackFrame frame;
    for (const char *start = text, *rest = text; stack_next_frame(&rest, &frame); start = rest) {
        require(lies_within(frame.function, frame.function_size, start, rest));
        require(lies_within(frame.file, frame.file_size, start, rest));
        require(!frame_is_users(&frame) || frame.file_size > 0);
        Bytes name = {0};
        place_append_name(&name, frame.file, (size_t)frame.file_size, "/folder");
        require(name.size <= (size_t)frame.file_size);
        bytes_free(&name);
    }
    free(text);
    return 0;
}
