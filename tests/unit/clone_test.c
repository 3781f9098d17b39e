/* The clone reader on bytes that no writer made. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/random.h"
#include "engine/bind/values.h"
#include "engine/clone/clone.h"
#include "engine/core/shared_memory.h"

enum {
    MUTANTS = 20000,
    MEMORY_LIMIT = 64 << 20
};

static const char sample[] =
    "const key = {name: 'é'}, buffer = new ArrayBuffer(8, {maxByteLength: 16});"
    "const all = [undefined, null, true, 1, 1.5, 2n, Object('s'), new Date(3), /a/g, key, ,"
    "  new Map([[key, new Set([key])]]), new Int16Array(buffer, 2, 2), new DataView(buffer),"
    "  new Uint8Array(new SharedArrayBuffer(4)), new RangeError('far', {cause: key})];"
    "all.self = all";

static JSValue pack_nothing(JSContext *ctx, CloneDelegate *delegate, JSValueConst object) {
    return JS_UNDEFINED;
}

static JSValue unpack_as_is(JSContext *ctx, CloneDelegate *delegate, JSValueConst parts) {
    return JS_DupValue(ctx, parts);
}

typedef struct Fixture {
    JSContext *ctx;
    CloneDelegate delegate;
    Clone clone;
} Fixture;

static int set_up(void **state) {
    JSRuntime *rt = JS_NewRuntime();
    JS_SetMemoryLimit(rt, MEMORY_LIMIT);
    shared_memory_install(rt);
    Fixture *fixture = *state = test_malloc(sizeof *fixture);
    *fixture = (Fixture){JS_NewContext(rt), {pack_nothing, unpack_as_is}};
    JSValue value = JS_Eval(fixture->ctx, sample, strlen(sample), "sample", 0);
    assert_true(JS_IsObject(value));
    assert_true(clone_write(fixture->ctx, &fixture->clone, value, &fixture->delegate));
    JS_FreeValue(fixture->ctx, value);
    return 0;
}

/* JS_FreeRuntime() aborts if a failed read has leaked an object. */
static int tear_down(void **state) {
    Fixture *fixture = *state;
    JSRuntime *rt = JS_GetRuntime(fixture->ctx);
    clone_free(&fixture->clone);
    JS_FreeContext(fixture->ctx);
    JS_FreeRuntime(rt);
    test_free(fixture);
    return 0;
}

static bool is_readable(Fixture *fixture) {
    JSValue value = clone_read(fixture->ctx, &fixture->clone, &fixture->delegate);
    assert_int_equal(JS_IsException(value), JS_HasException(fixture->ctx));
    discard_exception(fixture->ctx);
    JS_FreeValue(fixture->ctx, value);
    return !JS_IsException(value);
}

static void every_truncation_is_refused(void **state) {
    Fixture *fixture = *state;
    assert_true(is_readable(fixture));
    while (fixture->clone.data.size-- > 0)
        assert_false(is_readable(fixture));
}

static void changed_bytes_give_a_value_or_an_error(void **state) {
    Fixture *fixture = *state;
    Bytes *data = &fixture->clone.data, original = {0};
    bytes_append(&original, data->data, data->size);
    Random random = {1};
    int readable = 0;
    for (int i = 0; i < MUTANTS; i++) {
        memcpy(data->data, original.data, data->size);
        for (int changes = i % 4; changes >= 0; changes--) {
            /* Most tags are letters, so a byte from elsewhere in the sample is often one. */
            char tag = original.data[random_below(&random, data->size)];
            char any = (char)random_below(&random, UINT8_MAX + 1);
            data->data[random_below(&random, data->size)] = i % 3 ? tag : any;
        }
        readable += is_readable(fixture);
    }
    assert_in_range(readable, 1, MUTANTS - 1);
    bytes_free(&original);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_truncation_is_refused, set_up, tear_down),
        cmocka_unit_test_setup_teardown(changed_bytes_give_a_value_or_an_error, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
