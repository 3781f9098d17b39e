/* What Emscripten's C library leaves to others, as far as gyre needs it. */
#include <net/if.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "host.h"
#include "platform/errors.h"

enum {
    WASM_PAGE_SIZE = 64 * 1024
};

extern char heap_base __asm__("__heap_base");

void *sbrk(intptr_t increment) {
    static char *end = &heap_base;
    uint64_t pages = ((uint64_t)(uintptr_t)end + increment + WASM_PAGE_SIZE - 1) / WASM_PAGE_SIZE;
    size_t had = __builtin_wasm_memory_size(0);
    if (pages > had && __builtin_wasm_memory_grow(0, pages - had) == SIZE_MAX) return (void *)-1;
    end += increment;
    return end - increment;
}

void exit(int code) {
    (void)fflush(NULL);
    host_exit(code);
}

/* There are no network interfaces. */
unsigned if_nametoindex(const char *name) {
    return 0;
}

/* The library's own has other numbers for errors than include/bits/errno.h. */
const char *__wrap_strerror(int number) {
    return error_message(-number);
}
