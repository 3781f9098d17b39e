/* Lists, tables, bytes, and the generator and hash whose values must never change. */
#include <string.h>

#include "base/bytes.h"
#include "base/hash.h"
#include "base/list.h"
#include "base/random.h"
#include "base/table.h"
#include "unit.h"

static void splicing_moves_a_list_to_the_end_of_another(void **state) {
    Link to, from, links[4];
    list_init(&to);
    list_init(&from);
    list_append(&to, &links[1]);
    list_prepend(&to, &links[0]);
    list_splice(&to, &from);
    list_append(&from, &links[2]);
    list_append(&from, &links[3]);
    list_splice(&to, &from);
    assert_true(list_is_empty(&from));
    assert_ptr_equal(to.prev, &links[3]);

    Link *wanted = links;
    list_for_each (link, &to) {
        assert_ptr_equal(link, wanted++);
        list_remove(link);
    }
    assert_ptr_equal(wanted, links + countof(links));
    assert_null(list_shift(&to));
}

static void a_table_agrees_with_an_array(void **state) {
    char values[2];
    void *model[200] = {0};
    uint64_t keys[countof(model)] = {0, UINT64_MAX};
    Random random = {1};
    for (size_t i = 2; i < countof(keys); i++)
        keys[i] = random_next(&random);

    Table table = {0};
    size_t count = 0;
    for (int step = 0; step < 100000; step++) {
        size_t i = random_below(&random, countof(keys));
        assert_ptr_equal(table_get(&table, keys[i]), model[i]);
        void *value = random_below(&random, 2) ? &values[step % 2] : NULL;
        if (value)
            assert_true(table_put(&table, keys[i], value));
        else
            assert_ptr_equal(table_remove(&table, keys[i]), model[i]);
        count = count - (model[i] != NULL) + (value != NULL);
        model[i] = value;
        assert_int_equal(table.count, count);
    }
    assert_true(table.capacity <= 4 * countof(keys)); /* churn does not make it grow */
    table_free(&table);
}

static void bytes_are_always_a_string(void **state) {
    Bytes bytes = {0};
    assert_string_equal(bytes_text(&bytes), "");
    bytes_append_text(&bytes, "one");
    bytes_printf(&bytes, "%500d", 2);
    assert_int_equal(strlen(bytes.data), 503);
    bytes_truncate(&bytes, 2);
    bytes_truncate(&bytes, 9);
    assert_string_equal(bytes.data, "on");
    bytes_free(&bytes);
}

static void running_out_of_memory_is_sticky(void **state) {
    Bytes bytes = {0};
    bytes_append_text(&bytes, "kept");
    assert_null(bytes_extend(&bytes, SIZE_MAX));
    bytes_append_text(&bytes, "lost");
    assert_true(bytes.failed);
    assert_string_equal(bytes.data, "kept");
    bytes_free(&bytes);
}

static void json_text_is_valid_and_cannot_close_a_script(void **state) {
    static const char text[] = "é\"\\\n\0</script>\xff";
    Bytes json = {0};
    bytes_append_json(&json, text, sizeof text - 1);
    assert_string_equal(json.data, "\"é\\\"\\\\\\n\\u0000\\u003c/script>\\ufffd\"");
    bytes_free(&json);
}

static void the_generator_and_the_hash_give_their_published_values(void **state) {
    Random random = {0};
    assert_int_equal(random_next(&random), UINT64_C(0xe220a8397b1dcdaf));
    assert_int_equal(random_next(&random), UINT64_C(0x6e789e6aa1b965f4));
    assert_int_equal(hash_bytes("foobar", 6), UINT64_C(0x85944171f73967e8));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splicing_moves_a_list_to_the_end_of_another),
        cmocka_unit_test(a_table_agrees_with_an_array),
        cmocka_unit_test(bytes_are_always_a_string),
        cmocka_unit_test(running_out_of_memory_is_sticky),
        cmocka_unit_test(json_text_is_valid_and_cannot_close_a_script),
        cmocka_unit_test(the_generator_and_the_hash_give_their_published_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
