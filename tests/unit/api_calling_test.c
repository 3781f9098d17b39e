/* Crossing between C and script, rightly and wrongly. */
#include <math.h>

#include "api_rig.h"

static void echo(gyre_request *request, void *context) {
    gyre_answer(request, gyre_argument(request, 0));
}

static void values_keep_their_type_and_content_both_ways(void **state) {
    static const struct {
        const char *code;
        gyre_value value;
    } samples[] = {
        {"undefined", {GYRE_TYPE_UNDEFINED, 0, ""}},
        {"() => {}", {GYRE_TYPE_UNDEFINED, 0, ""}},
        {"true", {GYRE_TYPE_BOOLEAN, 1, ""}},
        {"-1.5", {GYRE_TYPE_NUMBER, -1.5, ""}},
        {"''", {GYRE_TYPE_STRING, 0, ""}},
        {"'é\\0😀'", {GYRE_TYPE_STRING, 0, "é\0😀", 7}},
        {"new Uint8Array([1, 2, 3]).subarray(1)", {GYRE_TYPE_BYTES, 0, "\2\3", 2}},
        {"new ArrayBuffer(0)", {GYRE_TYPE_BYTES, 0, ""}},
        {"new RangeError('far')", {GYRE_TYPE_ERROR, 0, "far", 3}},
        {"null", {GYRE_TYPE_JSON, 0, "null", 4}},
        {"({ a: [1] })", {GYRE_TYPE_JSON, 0, "{\"a\":[1]}", 9}},
    };
    Rig rig;
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){0});
    rig_load(&rig, "function same(value) { return value; }");
    for (size_t i = 0; i < countof(samples); i++) {
        gyre_value value, expected = samples[i].value;
        assert_int_equal(gyre_eval(runtime, samples[i].code, &value), GYRE_OK);
        assert_int_equal(gyre_call(runtime, "same", &value, 1, &value), GYRE_OK);
        assert_int_equal(value.type, expected.type);
        assert_true(value.number == expected.number);
        assert_int_equal(value.size, expected.size);
        assert_memory_equal(value.data, expected.data, expected.size + 1);
    }
    rig_close(&rig);
}

static void what_script_throws_is_an_error_and_the_program_goes_on(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_value result, bad_json = gyre_json("{");
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host});
        assert_int_equal(gyre_eval(runtime, "throw new TypeError('no')", &result),
                         GYRE_ERROR_SCRIPT);
        assert_string_equal(gyre_error(runtime), "TypeError: no");
        assert_int_equal(result.type, GYRE_TYPE_UNDEFINED);
        assert_int_equal(gyre_call(runtime, "no.such", NULL, 0, NULL), GYRE_ERROR_SCRIPT);
        assert_string_equal(gyre_error(runtime), "TypeError: globalThis.no.such is not a function");
        assert_int_equal(gyre_call(runtime, "String", &bad_json, 1, NULL), GYRE_ERROR_SCRIPT);
        assert_int_equal(gyre_eval(runtime, "(", NULL), GYRE_ERROR_SCRIPT);
        assert_int_equal(gyre_eval(runtime, "throw Symbol()", NULL), GYRE_ERROR_SCRIPT);
        assert_int_equal(gyre_eval(runtime, "(function f() { f(); })()", NULL), GYRE_ERROR_SCRIPT);
        assert_int_equal(gyre_eval(runtime, "globalThis.self = globalThis", NULL), GYRE_OK);
        assert_int_equal(gyre_eval(runtime, "self", &result), GYRE_ERROR_SCRIPT);
        assert_int_equal(gyre_run_until_idle(runtime), GYRE_OK);
        assert_int_equal(gyre_exit_code(runtime), 0);
        assert_printed(&rig, "");
        rig_close(&rig);
    }
}

static void a_method_has_its_owner_and_is_followed_by_microtasks(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host});
        rig_load(
            &rig,
            "var game = { score: 1, async add(n) { await 0; console.log(this.score + n); } };");
        gyre_value two = gyre_number(2);
        assert_int_equal(gyre_call(runtime, "game.add", &two, 1, NULL), GYRE_MORE);
        assert_printed(&rig, "3\n");
        rig_close(&rig);
    }
}

static void answers_return_throw_resolve_and_reject(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host});
        gyre_define(runtime, "now", echo, NULL);
        gyre_define_async(runtime, "later", echo, NULL);
        rig_load(&rig,
                 "later('resolved').then(console.log);"
                 "later(new Error('rejected')).catch((error) => console.log(error.message));"
                 "try { now(new Error('thrown')); } catch (error) { console.log(error.message); }"
                 "try { now(1n); } catch (error) { console.log(error.name); }"
                 "console.log(now.name, now({ a: 1 }).a, now());");
        assert_printed(&rig, "thrown\nTypeError\nnow 1 undefined\n");
        gyre_run(runtime);
        assert_printed(&rig, "resolved\nrejected\n");
        rig_close(&rig);
    }
}

static void call_back_into_script(gyre_runtime *runtime, void *context) {
    assert_int_equal(gyre_step(runtime), GYRE_ERROR_MISUSE);
    assert_string_equal(gyre_error(runtime), "not allowed from inside a callback");
    assert_int_equal(gyre_run(runtime), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_advance(runtime, 1), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_load_text(runtime, "a.js", "", 0), GYRE_ERROR_MISUSE);
    gyre_free(runtime);
    assert_int_equal(gyre_define(runtime, "echo", echo, NULL), GYRE_OK);
    assert_int_equal(gyre_eval(runtime, "queueMicrotask(() => console.log('job'))", NULL), GYRE_OK);
    assert_int_equal(gyre_eval(runtime, "console.log(echo('call'))", NULL), GYRE_OK);
}

static void reenter(gyre_request *request, void *runtime) {
    call_back_into_script(runtime, NULL);
}

static void callbacks_may_call_script_but_not_turn_the_loop(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host, .virtual_time = true});
        gyre_define(runtime, "reenter", reenter, runtime);
        rig_load(&rig, "reenter(); console.log('script');");
        assert_printed(&rig, "call\nscript\njob\n");
        gyre_post(runtime, call_back_into_script, NULL);
        gyre_run(runtime);
        assert_printed(&rig, "call\njob\n");
        rig_close(&rig);
    }
}

static void exit_through_c(gyre_request *request, void *runtime) {
    assert_int_equal(gyre_eval(runtime, "process.exit(7)", NULL), GYRE_ERROR_STOPPED);
}

static void an_exit_ends_the_program_and_not_the_process(void **state) {
    Rig rig;
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){0});
    gyre_define(runtime, "leave", exit_through_c, runtime);
    assert_int_equal(rig_load(&rig, "try { leave(); } finally { console.log('on'); }"),
                     GYRE_ERROR_STOPPED);
    assert_int_equal(gyre_step(runtime), GYRE_ERROR_STOPPED);
    assert_string_equal(gyre_error(runtime), "the program has ended with exit code 7");
    assert_int_equal(gyre_exit_code(runtime), 7);
    assert_printed(&rig, "");
    rig_close(&rig);
}

static void bad_arguments_are_misuse(void **state) {
    Rig rig;
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){.virtual_time = true}), *real, *none;
    gyre_new(NULL, &real);
    gyre_value value = {0};
    const gyre_status results[] = {
        gyre_new(NULL, NULL),
        gyre_new(&(gyre_options){.host = 9}, &none),
        gyre_load_file(NULL, "a.js"),
        gyre_load_file(runtime, NULL),
        gyre_load_text(runtime, NULL, "", 0),
        gyre_run(NULL),
        gyre_run_until_idle(NULL),
        gyre_step(NULL),
        gyre_advance(NULL, 1),
        gyre_advance(runtime, -1),
        gyre_advance(runtime, NAN),
        gyre_advance(runtime, INFINITY),
        gyre_advance(real, 1),
        gyre_advance_to_timer(NULL),
        gyre_advance_to_timer(real),
        gyre_call(NULL, "f", NULL, 0, NULL),
        gyre_call(runtime, NULL, NULL, 0, NULL),
        gyre_call(runtime, "String", NULL, 1, NULL),
        gyre_call(runtime, "String", &value, SIZE_MAX, NULL),
        gyre_eval(NULL, "1", &value),
        gyre_eval(runtime, NULL, &value),
        gyre_define(NULL, "f", echo, NULL),
        gyre_define(runtime, NULL, echo, NULL),
        gyre_define_async(runtime, "f", NULL, NULL),
        gyre_post(NULL, call_back_into_script, NULL),
        gyre_post(runtime, NULL, NULL),
        gyre_observe(runtime, false, NULL, NULL),
        gyre_trace_begin(runtime, NULL),
        gyre_trace_end(runtime),
        gyre_doctor_report(runtime, NULL, NULL),
    };
    for (size_t i = 0; i < countof(results); i++)
        if (results[i] != GYRE_ERROR_MISUSE) fail_msg("call %zu gave %d", i, results[i]);
    assert_int_equal(gyre_descriptor(NULL), -1);
    assert_int_equal(gyre_timeout(NULL), -1);
    assert_int_equal(gyre_argument(NULL, 0).type, GYRE_TYPE_UNDEFINED);
    gyre_answer(NULL, value);
    gyre_interrupt(NULL);
    gyre_free(NULL);
    gyre_free(real);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_keep_their_type_and_content_both_ways),
        cmocka_unit_test(what_script_throws_is_an_error_and_the_program_goes_on),
        cmocka_unit_test(a_method_has_its_owner_and_is_followed_by_microtasks),
        cmocka_unit_test(answers_return_throw_resolve_and_reject),
        cmocka_unit_test(callbacks_may_call_script_but_not_turn_the_loop),
        cmocka_unit_test(an_exit_ends_the_program_and_not_the_process),
        cmocka_unit_test(bad_arguments_are_misuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
