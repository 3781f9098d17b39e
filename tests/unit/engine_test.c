/* What gyre's patches add to the engine's API. Those that change the language have recorded cases.
 */
#include <quickjs.h>
#include <string.h>

#include "base/macros.h"
#include "base/random.h"
#include "unit.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

static int set_up(void **state) {
    *state = JS_NewContext(JS_NewRuntime());
    return 0;
}

static int tear_down(void **state) {
    JSRuntime *rt = JS_GetRuntime(*state);
    JS_FreeContext(*state);
    JS_FreeRuntime(rt);
    return 0;
}

static JSValue evaluate(JSContext *ctx, const char *text) {
    JSValue value = JS_Eval(ctx, text, strlen(text), "test", 0);
    assert_false(JS_IsException(value));
    return value;
}

/* Consumes `value`. */
static void assert_text(JSContext *ctx, JSValue value, const char *expected) {
    const char *text = JS_ToCString(ctx, value);
    assert_string_equal(text, expected);
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, value);
}

/* Consumes `value`. */
static void set_global(JSContext *ctx, const char *name, JSValue value) {
    JSValue global = JS_GetGlobalObject(ctx);
    assert_true(JS_SetPropertyStr(ctx, global, name, value) > 0);
    JS_FreeValue(ctx, global);
}

static void two_runtimes_never_give_out_the_same_class_number(void **state) {
    JSRuntime *other = JS_NewRuntime();
    JSClassID here = 0, there = 0;
    assert_int_not_equal(JS_NewClassID(JS_GetRuntime(*state), &here), JS_NewClassID(other, &there));
    assert_int_equal(JS_NewClassID(other, &here), here);
    JS_FreeRuntime(other);
}

static void an_accessor_gets_the_receiver_that_is_named(void **state) {
    JSContext *ctx = *state;
    JSValue holder = evaluate(ctx, "({get x() { return this.n }, set x(n) { this.n = n }})");
    JSValue receiver = JS_NewObject(ctx);
    JSAtom x = JS_NewAtom(ctx, "x");
    assert_true(JS_SetPropertyFor(ctx, holder, x, JS_NewInt32(ctx, 7), receiver, 0) > 0);
    assert_text(ctx, JS_GetPropertyFor(ctx, holder, x, receiver), "7");
    assert_text(ctx, JS_GetProperty(ctx, holder, x), "undefined");
    JS_FreeAtom(ctx, x);
    JS_FreeValue(ctx, receiver);
    JS_FreeValue(ctx, holder);
}

static void a_copied_iterator_leaves_the_first_in_its_place(void **state) {
    JSContext *ctx = *state;
    JSValue first = evaluate(ctx, "var first = new Set('abc').entries(); first.next(); first");
    assert_int_equal(JS_GetClassID(first), JS_CLASS_SET_ITERATOR);
    bool of_entries = false;
    set_global(ctx, "copy", JS_CopyCollectionIterator(ctx, first, &of_entries));
    assert_true(of_entries);
    assert_text(ctx, evaluate(ctx, "[...copy] + '|' + [...first]"), "b,b,c,c|b,b,c,c");
    JS_FreeValue(ctx, first);
}

static void a_context_has_no_queue_microtask(void **state) {
    assert_text(*state, evaluate(*state, "typeof queueMicrotask"), "undefined");
}

static void a_script_cannot_hide_that_memory_ran_out(void **state) {
    JSRuntime *rt = JS_GetRuntime(*state);
    JS_SetMemoryLimit(rt, JS_GetMemoryUsed(rt) + 100000);
    assert_text(*state, evaluate(*state, "new ArrayBuffer(1000).byteLength"), "1000");
    assert_false(JS_IsMemoryExhausted(rt));
    assert_text(*state, evaluate(*state, "try { new ArrayBuffer(1e6) } catch { 'caught' }"),
                "caught");
    assert_true(JS_IsMemoryExhausted(rt));
}

static void blocks_keep_their_bytes_and_are_all_counted(void **state) {
    JSRuntime *rt = JS_GetRuntime(*state);
    size_t used = JS_GetMemoryUsed(rt), sizes[200] = {0};
    uint8_t *blocks[countof(sizes)] = {0};
    Random random = {1};
    for (int round = 0; round < 50000; round++) {
        size_t slot = random_next(&random) % countof(blocks);
        size_t size = random_next(&random) % 4 ? random_next(&random) % 700 : 0;
        blocks[slot] = js_realloc_rt(rt, blocks[slot], size);
        assert_true(js_malloc_usable_size_rt(rt, blocks[slot]) >= size);
        size_t changed = 0;
        for (size_t i = 0; i < size && i < sizes[slot]; i++)
            changed += blocks[slot][i] != slot;
        assert_int_equal(changed, 0);
        if (size) memset(blocks[slot], (int)slot, size);
        sizes[slot] = size;
    }
    assert_true(JS_GetMemoryUsed(rt) > used);
    for (size_t slot = 0; slot < countof(blocks); slot++)
        js_free_rt(rt, blocks[slot]);
    assert_int_equal(JS_GetMemoryUsed(rt), used);
}

#ifdef __SANITIZE_ADDRESS__
static void the_sanitizer_sees_the_bounds_and_the_end_of_a_small_block(void **state) {
    char *block = js_malloc(*state, 24);
    assert_null(__asan_region_is_poisoned(block, 24));
    assert_true(__asan_address_is_poisoned(block + 24));
    js_free(*state, block);
    char *next = js_malloc(*state, 24);
    assert_true(__asan_address_is_poisoned(block));
    js_free(*state, next);
}
#endif

static void count_finalization(JSRuntime *rt, JSValueConst object) {
    ++**(int **)JS_GetOpaque(object, JS_GetClassID(object));
}

static void a_pinned_object_outlives_collections_with_all_that_it_holds(void **state) {
    JSContext *ctx = *state;
    JSRuntime *rt = JS_GetRuntime(ctx);
    static JSClassID id;
    JS_NewClass(rt, JS_NewClassID(rt, &id), &(JSClassDef){"Pinned", count_finalization});
    static int finalized;
    void *data;
    JSValue object = JS_NewObjectWithData(ctx, id, sizeof(int *), &data);
    *(int **)data = &finalized;
    JS_PinObject(rt, object);
    set_global(ctx, "pinned", object);
    JS_FreeValue(ctx,
                 evaluate(ctx, "pinned.ring = {back: pinned, n: 5}; delete globalThis.pinned"));

    JS_RunGC(rt);
    set_global(ctx, "again", JS_DupValue(ctx, object));
    assert_text(ctx, evaluate(ctx, "[again.ring.n, delete globalThis.again]"), "5,true");
    assert_int_equal(finalized, 0);
    JS_UnpinObject(rt, object);
    JS_RunGC(rt);
    assert_int_equal(finalized, 1);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(two_runtimes_never_give_out_the_same_class_number),
        TEST(an_accessor_gets_the_receiver_that_is_named),
        TEST(a_copied_iterator_leaves_the_first_in_its_place),
        TEST(a_context_has_no_queue_microtask),
        TEST(a_script_cannot_hide_that_memory_ran_out),
        TEST(blocks_keep_their_bytes_and_are_all_counted),
#ifdef __SANITIZE_ADDRESS__
        TEST(the_sanitizer_sees_the_bounds_and_the_end_of_a_small_block),
#endif
        TEST(a_pinned_object_outlives_collections_with_all_that_it_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
