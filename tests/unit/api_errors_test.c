/* Errors and rejections that reach C, and leave the program running. */
#include "api_rig.h"

static void a_failed_call_has_its_place_and_stack(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host});
        rig_load(&rig, "function fail() {\n  throw new TypeError('no');\n}");
        gyre_run_until_idle(runtime);
        assert_int_equal(gyre_call(runtime, "fail", NULL, 0, NULL), GYRE_ERROR_SCRIPT);
        const gyre_exception *error = gyre_error_details(runtime);
        assert_string_equal(error->message, "TypeError: no");
        assert_non_null(strstr(error->file, "test.js"));
        assert_int_equal(error->line, 2);
        assert_int_equal(error->column, 3);
        assert_non_null(strstr(error->stack, "fail ("));

        assert_int_equal(gyre_eval(runtime, "throw { get stack() { throw 1; } }", NULL),
                         GYRE_ERROR_SCRIPT);
        assert_string_equal(gyre_error_details(runtime)->stack, "");
        assert_int_equal(gyre_eval(runtime, NULL, NULL), GYRE_ERROR_MISUSE);
        assert_int_equal(gyre_error_details(runtime)->line, 0);
        rig_close(&rig);
    }
    assert_string_equal(gyre_error_details(NULL)->file, "");
}

static void note_error(void *context, const gyre_exception *error) {
    Rig *rig = context;
    assert_int_equal(gyre_eval(rig->runtime, "1", NULL), GYRE_ERROR_MISUSE);
    bytes_printf(&rig->output, "%d %.*s\n", error->line, (int)strcspn(error->message, ":"),
                 error->message);
}

static void a_catcher_takes_what_no_script_handles(void **state) {
    static const char *const programs[][3] = {
        {"typo.js", "\n1 1", "2 SyntaxError\n"},
        {"typo.mjs", "\n\nexport 1", "3 SyntaxError\n"},
        {"throws.mjs", "await 0;\nnull.x", "2 TypeError\n"},
        {"timer.js", "setTimeout(() => no); setTimeout(console.log, 9, 'on')",
         "1 ReferenceError\non\n"},
        {"rejects.js", "\nPromise.reject(new RangeError())", "2 RangeError\n"},
        {"handles.js",
         "globalThis.process?.on('uncaughtException', () => {});"
         "globalThis.onerror = () => true; null.x",
         ""},
    };
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host, .virtual_time = true});
        assert_int_equal(gyre_catch(runtime, note_error, &rig), GYRE_OK);
        for (size_t i = 0; i < countof(programs); i++) {
            const char *name = programs[i][0], *text = programs[i][1];
            assert_int_equal(gyre_load_text(runtime, name, text, strlen(text)), GYRE_OK);
            assert_int_equal(gyre_run_until_idle(runtime), GYRE_OK);
            assert_printed(&rig, programs[i][2]);
        }
        gyre_run(runtime);
        assert_int_equal(gyre_exit_code(runtime), 0);
        rig_close(&rig);
    }
    assert_int_equal(gyre_catch(NULL, note_error, NULL), GYRE_ERROR_MISUSE);
}

static void keep_error(void *context, const gyre_exception *error) {
    bytes_printf(&((Rig *)context)->output, "%d %s\n", error->line, error->message);
}

static void a_missing_program_leaves_the_runtime_alive(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host});
        gyre_catch(runtime, keep_error, &rig);
        assert_int_equal(gyre_load_file(runtime, "absent.html"), GYRE_OK);
        assert_non_null(strstr(bytes_text(&rig.output), "absent.html"));
        bytes_free(&rig.output);
        rig_load(&rig, "console.log('alive')");
        gyre_run(runtime);
        assert_printed(&rig, "alive\n");
        rig_close(&rig);
    }
}

static gyre_status await_code(gyre_runtime *runtime, const char *code, int milliseconds,
                              gyre_value *result) {
    assert_int_equal(gyre_eval(runtime, code, result), GYRE_MORE);
    return gyre_await(runtime, *result, milliseconds, result);
}

static void a_promise_settles_in_c(void **state) {
    for_each_host (host) {
        for (int is_virtual = 0; is_virtual < 2; is_virtual++) {
            Rig rig;
            gyre_value value;
            gyre_runtime *runtime =
                rig_open(&rig, (gyre_options){.host = host, .virtual_time = is_virtual});
            gyre_use_handles(runtime);
            assert_int_equal(await_code(runtime, "new Promise(() => {})", -1, &value), GYRE_MORE);

            /* The timer is due before the loop's first turn, which must not go on to wait. */
            assert_int_equal(await_code(runtime,
                                        "var far = setTimeout(console.log, 1e6, 'far');"
                                        "var soon = new Promise((go) => setTimeout(go, 1, 6));"
                                        "for (const end = Date.now() + 3; Date.now() < end; );"
                                        "soon",
                                        -1, &value),
                             GYRE_OK);
            assert_true(value.number == 6);
            assert_int_equal(await_code(runtime, "Promise.reject(new Error('now'))", 0, &value),
                             GYRE_ERROR_SCRIPT);
            assert_string_equal(gyre_error(runtime), "Error: now");

            assert_int_equal(
                await_code(runtime, "new Promise((_, no) => globalThis.no = no)", 2, &value),
                GYRE_MORE);
            gyre_eval(runtime, "clearTimeout(far); setTimeout(no, 1, 'later')", NULL);
            assert_int_equal(gyre_run_until_idle(runtime), GYRE_OK);
            assert_int_equal(gyre_await(runtime, value, 0, NULL), GYRE_ERROR_SCRIPT);
            assert_string_equal(gyre_error(runtime), "later");
            assert_int_equal(gyre_exit_code(runtime), 0);
            assert_printed(&rig, "");
            rig_close(&rig);
        }
    }
}

static void a_promise_that_c_does_not_take_is_the_hosts(void **state) {
    Rig rig;
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){0});
    gyre_use_handles(runtime);
    assert_int_equal(gyre_eval(runtime, "Promise.reject(new Error())", NULL), GYRE_ERROR_STOPPED);
    assert_int_equal(gyre_exit_code(runtime), 1);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_call_has_its_place_and_stack),
        cmocka_unit_test(a_catcher_takes_what_no_script_handles),
        cmocka_unit_test(a_missing_program_leaves_the_runtime_alive),
        cmocka_unit_test(a_promise_settles_in_c),
        cmocka_unit_test(a_promise_that_c_does_not_take_is_the_hosts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
