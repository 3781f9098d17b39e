#include "failing_allocator.h"

#include <errno.h>
#include <malloc.h>
#include <quickjs.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

static atomic_long *countdown;

bool allocator_init(void) {
    countdown =
        mmap(NULL, sizeof *countdown, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return countdown != MAP_FAILED;
}

void allocator_fail_at(long number) {
    *countdown = number;
}

bool allocator_recover(void) {
    return atomic_exchange(countdown, 0) <= 0;
}

/* A place for a debugger's breakpoint. */
__attribute__((noinline)) static void *fail(JSContext *ctx) {
    if (ctx) JS_ThrowOutOfMemory(ctx);
    errno = ENOMEM;
    return NULL;
}

#define WRAP(name, parameters, arguments, ctx)                                                     \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        return --*countdown == 0 ? fail(ctx) : __real_##name arguments;                            \
    }

WRAP(malloc, (size_t size), (size), NULL)
WRAP(calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(realloc, (void *block, size_t size), (block, size), NULL)
WRAP(strdup, (const char *text), (text), NULL)
WRAP(js_malloc, (JSContext * ctx, size_t size), (ctx, size), ctx)
WRAP(js_mallocz, (JSContext * ctx, size_t size), (ctx, size), ctx)
WRAP(js_malloc_rt, (JSRuntime * rt, size_t size), (rt, size), NULL)
WRAP(js_mallocz_rt, (JSRuntime * rt, size_t size), (rt, size), NULL)
WRAP(js_realloc, (JSContext * ctx, void *block, size_t size), (ctx, block, size), ctx)
WRAP(js_strdup, (JSContext * ctx, const char *text), (ctx, text), ctx)
WRAP(js_strndup, (JSContext * ctx, const char *text, size_t size), (ctx, text, size), ctx)

/* The engine's own allocations are left alone: it does not survive the failure of each. */
static void *calloc_for_engine(void *opaque, size_t count, size_t size) {
    return __real_calloc(count, size);
}

static void *malloc_for_engine(void *opaque, size_t size) {
    return __real_malloc(size);
}

static void free_for_engine(void *opaque, void *block) {
    free(block);
}

static void *realloc_for_engine(void *opaque, void *block, size_t size) {
    return __real_realloc(block, size);
}

static size_t size_for_engine(const void *block) {
    return malloc_usable_size((void *)block);
}

JSRuntime *__wrap_JS_NewRuntime(void) {
    static const JSMallocFunctions functions = {
        calloc_for_engine, malloc_for_engine, free_for_engine, realloc_for_engine, size_for_engine};
    return JS_NewRuntime2(&functions, NULL);
}
