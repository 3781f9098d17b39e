#include "engine/core/shared_memory.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/macros.h"

typedef struct SharedBlock {
    atomic_size_t references;
    alignas(max_align_t) char bytes[];
} SharedBlock;

void shared_memory_retain(void *bytes) {
    container_of(bytes, SharedBlock, bytes)->references++;
}

void shared_memory_release(void *bytes) {
    SharedBlock *block = container_of(bytes, SharedBlock, bytes);
    if (--block->references == 0) free(block);
}

static void *allocate(void *unused, size_t size) {
    SharedBlock *block = malloc(sizeof *block + size);
    if (!block) return NULL;
    atomic_init(&block->references, 1);
    return block->bytes;
}

static void retain(void *unused, void *bytes) {
    shared_memory_retain(bytes);
}

static void release(void *unused, void *bytes) {
    shared_memory_release(bytes);
}

void shared_memory_install(JSRuntime *rt) {
    static const JSSharedArrayBufferFunctions functions = {
        .sab_alloc = allocate, .sab_dup = retain, .sab_free = release};
    JS_SetSharedArrayBufferFunctions(rt, &functions);
}
