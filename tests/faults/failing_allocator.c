#include "failing_allocator.h"

#include <errno.h>
#include <quickjs.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

static atomic_long *countdown;
static const JSMallocFunctions *_Atomic engine_allocator;
static _Thread_local bool is_for_engine;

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
        return !is_for_engine && --*countdown == 0 ? fail(ctx) : __real_##name arguments;          \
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

static void *allocate_for_engine(JSMallocState *state, size_t size) {
    is_for_engine = true;
    void *block = engine_allocator->js_malloc(state, size);
    is_for_engine = false;
    return block;
}

static void *resize_for_engine(JSMallocState *state, void *block, size_t size) {
    is_for_engine = true;
    block = engine_allocator->js_realloc(state, block, size);
    is_for_engine = false;
    return block;
}

JSRuntime *__real_JS_NewRuntime2(const JSMallocFunctions *functions, void *opaque);

JSRuntime *__wrap_JS_NewRuntime2(const JSMallocFunctions *functions, void *opaque) {
    engine_allocator = functions;
    JSMallocFunctions marked = *functions;
    marked.js_malloc = allocate_for_engine;
    marked.js_realloc = resize_for_engine;
    return __real_JS_NewRuntime2(&marked, opaque);
}
