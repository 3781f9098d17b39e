#include "engine/core/heap.h"

#include <stdlib.h>
#include <string.h>

/* QuickJS asks for a block's size by its address alone. A small block is 16-aligned, and its size
 * stands at the start of its page. A large block comes from malloc, 8 bytes after its own size. */
enum {
    PAGE_SIZE = 4096,
    PAGE_HEADER_SIZE = HEAP_GRAIN,
    ARENA_PAGES = 16
};

typedef struct Arena {
    struct Arena *next;
    size_t page_count;
} Arena;

static bool is_large(const void *block) {
    return (uintptr_t)block % HEAP_GRAIN != 0;
}

static size_t block_size(const void *block) {
    if (!block) return 0;
    size_t offset = is_large(block) ? sizeof(size_t) : (uintptr_t)block % PAGE_SIZE;
    return *(const size_t *)((const char *)block - offset);
}

/* Arenas double up to 4 MB: a small heap stays small, and a large one wastes few pages. */
static bool add_arena(Heap *heap) {
    size_t page_count = heap->arenas ? heap->arenas->page_count : ARENA_PAGES;
    if (page_count < 1024) page_count *= 2;
    Arena *arena = malloc(sizeof *arena + (page_count + 1) * PAGE_SIZE);
    if (!arena) return false;
    *arena = (Arena){heap->arenas, page_count};
    heap->arenas = arena;
    char *start = (char *)(arena + 1);
    heap->unused_pages = start + (PAGE_SIZE - (uintptr_t)start % PAGE_SIZE);
    heap->unused_pages_end = heap->unused_pages + page_count * PAGE_SIZE;
    return true;
}

static bool admits(Heap *heap, size_t size) {
    const JSMallocState *usage = heap->usage;
    if (size <= usage->malloc_limit && usage->malloc_size <= usage->malloc_limit - size)
        return true;
    heap->limit_reached = true;
    return false;
}

/* Cuts a new page into a list of free blocks. */
static FreeBlock *cut_page(Heap *heap, size_t size) {
    if (!admits(heap, PAGE_SIZE)) return NULL;
    if (heap->unused_pages == heap->unused_pages_end && !add_arena(heap)) {
        heap->limit_reached = true; /* the system's: not even an error could be made now */
        return NULL;
    }
    char *page = heap->unused_pages;
    heap->unused_pages += PAGE_SIZE;
    *(size_t *)page = size;

    FreeBlock *first = NULL;
    for (size_t index = (PAGE_SIZE - PAGE_HEADER_SIZE) / size; index-- > 0;) {
        FreeBlock *block = (FreeBlock *)(page + PAGE_HEADER_SIZE + index * size);
        block->next = first;
        first = block;
    }
    return first;
}

/* `block` is NULL, or large. */
static void *resize_large(Heap *heap, void *block, size_t size) {
    size_t old_size = block_size(block);
    if (size > old_size && !admits(heap, size - old_size)) return NULL;
    size_t *header = realloc(block ? (size_t *)block - 1 : NULL, sizeof *header + size);
    if (!header) return NULL;
    *header = size;
    heap->usage->malloc_size += size - old_size;
    return header + 1;
}

void *heap_allocate_slowly(Heap *heap, size_t size) {
    if (!heap_is_small(size)) return resize_large(heap, NULL, size);
    size_t class = heap_class_of(size);
    FreeBlock *first = cut_page(heap, class * HEAP_GRAIN);
    if (!first) return NULL;
    heap->free_blocks[class] = first->next;
    heap->usage->malloc_size += class * HEAP_GRAIN;
    return first;
}

void heap_release_large(Heap *heap, void *block) {
    heap->usage->malloc_size -= block_size(block);
    free((size_t *)block - 1);
}

/* The engine's count moves while a runtime is being made or freed. */
static Heap *heap_of(JSMallocState *usage) {
    Heap *heap = usage->opaque;
    heap->usage = usage;
    return heap;
}

static void *allocate(JSMallocState *usage, size_t size) {
    return heap_allocate(heap_of(usage), size);
}

static void release(JSMallocState *usage, void *block) {
    if (is_large(block))
        heap_release_large(heap_of(usage), block);
    else if (block)
        heap_release(heap_of(usage), block, block_size(block));
}

static void *resize(JSMallocState *usage, void *block, size_t size) {
    if (size == 0) {
        release(usage, block);
        return NULL;
    }
    if (!block) return allocate(usage, size);
    if (is_large(block)) return resize_large(heap_of(usage), block, size);
    size_t old_size = block_size(block);
    if (size <= old_size && size > old_size / 2) return block;
    void *moved = allocate(usage, size);
    if (!moved) return NULL;
    memcpy(moved, block, size < old_size ? size : old_size);
    release(usage, block);
    return moved;
}

JSRuntime *heap_new_runtime(Heap *heap) {
    static const JSMallocFunctions functions = {allocate, release, resize, block_size};
    return JS_NewRuntime2(&functions, heap);
}

size_t heap_used(const Heap *heap) {
    return heap->usage ? heap->usage->malloc_size : 0;
}

void heap_free(Heap *heap) {
    for (Arena *arena = heap->arenas, *next; arena; arena = next) {
        next = arena->next;
        free(arena);
    }
    *heap = (Heap){0};
}
