#include "engine/clone/reader.h"
#include "engine/clone/writer.h"
#include "engine/core/shared_memory.h"

bool clone_write(JSContext *ctx, Clone *clone, JSValueConst value, CloneDelegate *delegate) {
    CloneWriter writer = {.ctx = ctx, .clone = clone, .delegate = delegate};
    bool ok = clone_writer_add(&writer, value);
    clone_writer_free(JS_GetRuntime(ctx), &writer);
    return ok;
}

JSValue clone_read(JSContext *ctx, const Clone *clone, CloneDelegate *delegate) {
    CloneReader reader = {.ctx = ctx, .clone = clone, .delegate = delegate};
    JSValue value = clone_reader_next(&reader);
    clone_reader_free(JS_GetRuntime(ctx), &reader);
    return value;
}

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
