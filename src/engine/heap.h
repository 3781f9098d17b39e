/* The engine's allocator. Nearly all that QuickJS allocates is small and short-lived, and belongs
 * to one thread, so free lists by size serve it several times faster than malloc. */
#ifndef GYRE_ENGINE_HEAP_H
#define GYRE_ENGINE_HEAP_H

#include <quickjs.h>
#include <stdbool.h>

enum {
    HEAP_GRAIN = 16,
    HEAP_SMALL_MAX = 512,
    HEAP_CLASS_COUNT = HEAP_SMALL_MAX / HEAP_GRAIN + 1
};

/* All zeroes is an empty heap. */
typedef struct Heap {
    struct FreeBlock *free_blocks[HEAP_CLASS_COUNT];
    struct Arena *arenas;
    char *unused_pages, *unused_pages_end;
    const JSMallocState *usage;
    bool limit_reached;
} Heap;

JSRuntime *heap_new_runtime(Heap *heap);
/* Bytes in use, in O(1). */
size_t heap_used(const Heap *heap);
/* After the runtime has been freed. */
void heap_free(Heap *heap);

#endif
