/* Handles and native objects, rightly and wrongly used. */
#include <math.h>
#include <signal.h>
#include <unistd.h>

#include "api_rig.h"

static gyre_runtime *open_with_handles(Rig *rig, gyre_host host) {
    gyre_runtime *runtime = rig_open(rig, (gyre_options){.host = host, .virtual_time = true});
    assert_int_equal(gyre_use_handles(runtime), GYRE_OK);
    return runtime;
}

static gyre_value kept(gyre_runtime *runtime, const char *code) {
    gyre_value handle;
    assert_true(gyre_eval(runtime, code, &handle) >= 0);
    assert_int_equal(gyre_keep(runtime, handle), GYRE_OK);
    return handle;
}

static void remember(gyre_request *request, void *slot) {
    *(gyre_value *)slot = gyre_argument(request, 0);
}

static void echo(gyre_request *request, void *context) {
    gyre_answer(request, gyre_argument(request, 0));
}

static void objects_keep_their_identity_and_can_be_used(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = open_with_handles(&rig, host);
        gyre_value object = kept(runtime, "var o = { n: 1, add(k) { return this.n += k; } };"
                                          "o.self = o");
        gyre_value is_o = kept(runtime, "(x) => { queueMicrotask(() => console.log('job'));"
                                        "return x === o; }");
        gyre_value result, two = gyre_number(2);
        assert_int_equal(object.type, GYRE_TYPE_OBJECT);
        assert_int_equal(is_o.type, GYRE_TYPE_FUNCTION);
        assert_int_equal(gyre_set(runtime, object, "n", gyre_number(0.5)), GYRE_OK);
        assert_int_equal(gyre_invoke(runtime, object, "add", &two, 1, &result), GYRE_OK);
        assert_true(result.number == 2.5);
        assert_int_equal(gyre_get(runtime, object, "self", &result), GYRE_OK);
        assert_int_equal(gyre_invoke(runtime, is_o, NULL, &result, 1, &result), GYRE_OK);
        assert_true(result.type == GYRE_TYPE_BOOLEAN && result.number == 1);
        assert_printed(&rig, "job\n");

        gyre_value texts[] = {gyre_string("a"), gyre_string("b")};
        gyre_eval(runtime, "(a, b) => { a = [a]; o.later = () => a + b; b += 'c'; }", &result);
        assert_int_equal(gyre_invoke(runtime, result, NULL, texts, 2, NULL), GYRE_OK);
        assert_int_equal(gyre_invoke(runtime, object, "later", NULL, 0, &result), GYRE_OK);
        assert_string_equal(result.data, "abc");

        assert_int_equal(gyre_invoke(runtime, object, "n", NULL, 0, NULL), GYRE_ERROR_SCRIPT);
        assert_string_equal(gyre_error(runtime), "TypeError: n is not a function");
        assert_int_equal(gyre_invoke(runtime, object, NULL, NULL, 0, NULL), GYRE_ERROR_SCRIPT);
        assert_int_equal(gyre_call(runtime, "Object.freeze", &object, 1, NULL), GYRE_OK);
        assert_int_equal(gyre_set(runtime, object, "n", two), GYRE_ERROR_SCRIPT);

        gyre_define(runtime, "now", echo, NULL);
        gyre_define_async(runtime, "later", echo, NULL);
        gyre_eval(runtime, "later(o).then((x) => console.log(x === o, now(o) === o))", NULL);
        gyre_run_until_idle(runtime);
        assert_printed(&rig, "true true\n");
        rig_close(&rig);
    }
}

static void evaluate_an_object(gyre_request *request, void *runtime) {
    gyre_value object;
    assert_int_equal(gyre_eval(runtime, "({})", &object), GYRE_OK);
    gyre_answer(request, object);
    assert_int_equal(gyre_release(runtime, object), GYRE_OK);
}

static void a_loan_ends_with_its_argument_or_result(void **state) {
    Rig rig;
    gyre_runtime *runtime = open_with_handles(&rig, GYRE_HOST_NODE);
    gyre_value argument, first, second;
    gyre_define(runtime, "remember", remember, &argument);
    gyre_define(runtime, "make", evaluate_an_object, runtime);
    gyre_eval(runtime, "remember(() => {})", NULL);
    assert_int_equal(argument.type, GYRE_TYPE_FUNCTION);
    assert_int_equal(gyre_keep(runtime, argument), GYRE_ERROR_MISUSE);

    gyre_eval(runtime, "() => console.log(make())", &first);
    for (int i = 0; i < 2; i++)
        assert_int_equal(gyre_invoke(runtime, first, NULL, NULL, 0, NULL), GYRE_OK);
    assert_printed(&rig, "{}\n{}\n");
    gyre_eval(runtime, "1", &second);
    assert_int_equal(gyre_keep(runtime, first), GYRE_ERROR_MISUSE);
    rig_close(&rig);
}

static void assert_refused(gyre_runtime *runtime, gyre_value handle) {
    gyre_value result = gyre_number(1);
    assert_int_equal(gyre_keep(runtime, handle), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_release(runtime, handle), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_invoke(runtime, handle, NULL, NULL, 0, NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_set(runtime, handle, "x", result), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_await(runtime, handle, 0, NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_get(runtime, handle, "x", &result), GYRE_ERROR_MISUSE);
    assert_int_equal(result.type, GYRE_TYPE_UNDEFINED);
    assert_null(gyre_object_data(runtime, handle, NULL));
}

static void answer_with(gyre_request *request, void *value) {
    gyre_answer(request, *(gyre_value *)value);
}

static void a_released_or_foreign_handle_is_misuse(void **state) {
    Rig rig, other;
    gyre_runtime *runtime = open_with_handles(&rig, GYRE_HOST_NODE);
    gyre_value released = kept(runtime, "({})");
    assert_int_equal(gyre_release(runtime, released), GYRE_OK);
    gyre_value live = kept(runtime, "({})");
    gyre_value foreign = kept(open_with_handles(&other, GYRE_HOST_NODE), "({})");
    gyre_value wrong[] = {released, foreign, {GYRE_TYPE_OBJECT, NAN}, {GYRE_TYPE_FUNCTION, -1}};
    for (size_t i = 0; i < countof(wrong); i++) {
        assert_refused(runtime, wrong[i]);
        assert_int_equal(gyre_call(runtime, "String", &wrong[i], 1, NULL), GYRE_ERROR_MISUSE);
        assert_int_equal(gyre_set(runtime, live, "x", wrong[i]), GYRE_ERROR_MISUSE);
        gyre_define(runtime, "give", answer_with, &wrong[i]);
        assert_int_equal(gyre_eval(runtime, "give()", NULL), GYRE_ERROR_SCRIPT);
    }
    assert_refused(runtime, gyre_number(live.number));
    assert_refused(NULL, live);
    assert_int_equal(gyre_use_handles(NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_get(runtime, live, NULL, NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_set(runtime, live, NULL, live), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_invoke(runtime, live, "toString", NULL, 1, NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_await(runtime, live, -1, NULL), GYRE_ERROR_MISUSE);
    rig_close(&other);

    assert_refused(rig_open(&other, (gyre_options){0}), live);
    assert_string_equal(gyre_error(other.runtime), "gyre_use_handles() has to be called first");
    rig_close(&other);

    gyre_run(runtime);
    assert_int_equal(gyre_get(runtime, live, "x", NULL), GYRE_ERROR_STOPPED);
    assert_int_equal(gyre_release(runtime, live), GYRE_OK);
    rig_close(&rig);
}

typedef struct Counter {
    gyre_runtime *runtime;
    gyre_value held;
    int count, finalized;
    gyre_status call_from_finalizer;
} Counter;

static void count_up(gyre_request *request, void *counter) {
    gyre_answer(request, gyre_number(++((Counter *)counter)->count));
}

static void finalize_counter(void *data) {
    Counter *counter = data;
    counter->finalized++;
    counter->call_from_finalizer = gyre_eval(counter->runtime, "1", NULL);
    gyre_release(counter->runtime, counter->held);
}

static const gyre_method counter_methods[] = {{"up", count_up}, {0}};
static const gyre_class counter_class = {"Counter", counter_methods, finalize_counter};
static const gyre_class other_class = {"Other", counter_methods};

static void a_native_object_has_methods_and_is_finalized_once(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = open_with_handles(&rig, host);
        Counter first = {runtime, kept(runtime, "({})")}, last = {runtime, kept(runtime, "({})")};
        gyre_value use =
            kept(runtime, "(a, b) => { console.log(a.up(), a.up());"
                          "try { a.up.call(b); } catch (e) { console.log(e.message); } }");
        gyre_value objects[2];
        assert_int_equal(gyre_new_object(runtime, &counter_class, &first, &objects[0]), GYRE_OK);
        gyre_keep(runtime, objects[0]);
        assert_int_equal(gyre_new_object(runtime, &other_class, NULL, &objects[1]), GYRE_OK);
        assert_int_equal(gyre_invoke(runtime, use, NULL, objects, 2, NULL), GYRE_OK);
        assert_printed(&rig, "1 2\n\"this\" is not of the class Counter\n");
        assert_ptr_equal(gyre_object_data(runtime, objects[0], &counter_class), &first);
        assert_null(gyre_object_data(runtime, objects[0], &other_class));
        assert_null(gyre_object_data(runtime, use, &counter_class));

        assert_int_equal(first.finalized, 0);
        gyre_release(runtime, objects[0]);
        assert_int_equal(first.finalized, 1);
        assert_int_equal(first.call_from_finalizer, GYRE_ERROR_MISUSE);
        assert_int_equal(gyre_keep(runtime, first.held), GYRE_ERROR_MISUSE);

        gyre_new_object(runtime, &counter_class, &last, objects);
        gyre_set(runtime, objects[0], "cycle", objects[0]);
        rig_close(&rig);
        assert_int_equal(last.finalized, 1);
    }
}

static void an_object_that_cannot_be_made_is_finalized(void **state) {
    static const gyre_method no_function[] = {{"up"}, {0}};
    Rig rig;
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){0});
    Counter counter = {runtime};
    assert_int_equal(gyre_new_object(runtime, &counter_class, &counter, NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(counter.finalized, 1);
    gyre_use_handles(runtime);
    assert_int_equal(gyre_new_object(runtime, NULL, NULL, NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_new_object(NULL, &other_class, NULL, NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_new_object(runtime, &(gyre_class){0}, NULL, NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_new_object(runtime, &(gyre_class){"Half", no_function}, NULL, NULL),
                     GYRE_ERROR_MISUSE);
    rig_close(&rig);
}

static void a_path_is_defined_as_it_is_called(void **state) {
    Rig rig;
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){0});
    gyre_value text = gyre_string("x");
    rig_load(&rig, "var game = { level: 3 }");
    assert_int_equal(gyre_define(runtime, "game.world.spawn", echo, NULL), GYRE_OK);
    assert_int_equal(gyre_call(runtime, "game.world.spawn", &text, 1, &text), GYRE_OK);
    assert_string_equal(text.data, "x");
    gyre_eval(runtime, "console.log(game)", NULL);
    assert_printed(&rig, "{ level: 3, world: { spawn: [Function: spawn] } }\n");
    assert_int_equal(gyre_define(runtime, "game.level.up", echo, NULL), GYRE_ERROR_SCRIPT);
    assert_string_equal(gyre_error(runtime), "TypeError: globalThis.game.level is not an object");
    rig_close(&rig);
}

static void writing_to_a_closed_pipe_through_a_handle_raises_no_signal(void **state) {
    Rig rig;
    int ends[2];
    signal(SIGPIPE, SIG_DFL);
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){0});
    gyre_use_handles(runtime);
    rig_load(&rig, "var fs = require('fs')");
    gyre_value arguments[] = {gyre_number(ends[1]), gyre_string("x")};
    assert_int_equal(gyre_invoke(runtime, kept(runtime, "fs"), "writeSync", arguments, 2, NULL),
                     GYRE_ERROR_SCRIPT);
    assert_non_null(strstr(gyre_error(runtime), "EPIPE"));
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    assert_false(sigismember(&blocked, SIGPIPE));
    rig_close(&rig);
    close(ends[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_keep_their_identity_and_can_be_used),
        cmocka_unit_test(a_loan_ends_with_its_argument_or_result),
        cmocka_unit_test(a_released_or_foreign_handle_is_misuse),
        cmocka_unit_test(a_native_object_has_methods_and_is_finalized_once),
        cmocka_unit_test(an_object_that_cannot_be_made_is_finalized),
        cmocka_unit_test(a_path_is_defined_as_it_is_called),
        cmocka_unit_test(writing_to_a_closed_pipe_through_a_handle_raises_no_signal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
