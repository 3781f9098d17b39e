/* The engine's allocator. Nearly all that QuickJS allocates is small and short-lived, and belongs
 * to one thread, so free lists by size serve it several times faster than malloc. */
#ifndef GYRE_ENGINE_CORE_HEAP_H
#define GYRE_ENGINE_CORE_HEAP_H

#include <quickjs.h>
#include <stdbool.h>

#include "base/macros.h"

enum {
    HEAP_GRAIN = 16,
    HEAP_SMALL_MAX = 512,
    HEAP_CLASS_COUNT = HEAP_SMALL_MAX / HEAP_GRAIN + 1
};

#ifdef GYRE_SANITIZE /* the sanitizer has to see every block */
#define HEAP_SERVES_SMALL_BLOCKS false
#else
#define HEAP_SERVES_SMALL_BLOCKS true
#endif

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

/* All zeroes is an empty heap. */
typedef struct Heap {
    FreeBlock *free_blocks[HEAP_CLASS_COUNT];
    struct Arena *arenas;
    char *unused_pages, *unused_pages_end;
    JSMallocState *usage; /* the engine's count, and its limit */
    bool limit_reached;
} Heap;

JSRuntime *heap_new_runtime(Heap *heap);
/* Bytes in use, in O(1). */
size_t heap_used(const Heap *heap);
/* After the runtime has been freed. */
void heap_free(Heap *heap);

/* What heap_allocate() and heap_release() cannot do with a free list. */
COLD void *heap_allocate_slowly(Heap *heap, size_t size);
void heap_release_large(Heap *heap, void *block);

static inline bool heap_is_small(size_t size) {
    return HEAP_SERVES_SMALL_BLOCKS && size - 1 < HEAP_SMALL_MAX;
}

static inline size_t heap_class_of(size_t size) {
    return (size + HEAP_GRAIN - 1) / HEAP_GRAIN;
}

/* js_malloc_rt() without the calls, for what is allocated once for every task. */
static inline void *heap_allocate(Heap *heap, size_t size) {
    size_t class = heap_class_of(size);
    FreeBlock *block = heap_is_small(size) ? heap->free_blocks[class] : NULL;
    if (!block) return heap_allocate_slowly(heap, size);
    heap->free_blocks[class] = block->next;
    heap->usage->malloc_size += class * HEAP_GRAIN;
    return block;
}

/* `size` is what the block was allocated with. */
static inline void heap_release(Heap *heap, void *block, size_t size) {
    if (!heap_is_small(size)) {
        heap_release_large(heap, block);
        return;
    }
    size_t class = heap_class_of(size);
    ((FreeBlock *)block)->next = heap->free_blocks[class];
    heap->free_blocks[class] = block;
    heap->usage->malloc_size -= class * HEAP_GRAIN;
}

#endif
