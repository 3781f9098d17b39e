#include "engine/clone/format.h"
#include "engine/core/shared_memory.h"

const char *const clone_error_names[ERROR_KIND_COUNT] = {
    "Error", "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"};

static void for_each_shared(const Clone *clone, void (*visit)(void *bytes)) {
    const SharedRange *ranges = (const SharedRange *)clone->shared.data;
    for (size_t i = 0; i < clone->shared.size / sizeof *ranges; i++)
        visit(ranges[i].bytes);
}

bool clone_duplicate(Clone *copy, const Clone *clone) {
    bytes_append(&copy->data, clone->data.data, clone->data.size);
    if (clone->shared.size) bytes_append(&copy->shared, clone->shared.data, clone->shared.size);
    for_each_shared(copy, shared_memory_retain);
    return !copy->data.failed && !copy->shared.failed;
}

void clone_free(Clone *clone) {
    for_each_shared(clone, shared_memory_release);
    bytes_free(&clone->data);
    bytes_free(&clone->shared);
}
