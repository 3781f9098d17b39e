/* Stepping from a foreign loop, and advancing virtual time. */
#include <poll.h>

#include "api_rig.h"

enum {
    PATIENCE_MS = 60000 /* only reached if a wake-up is lost */
};

static bool is_readable(gyre_runtime *runtime, int timeout) {
    return poll(&(struct pollfd){gyre_descriptor(runtime), POLLIN}, 1, timeout) !=
           0; /* or SIGCHLD */
}

/* Returns the number of steps. */
static int run_in_poll_loop(gyre_runtime *runtime) {
    int steps = 0;
    gyre_descriptor(runtime);
    for (gyre_status status = GYRE_MORE; status == GYRE_MORE; steps++) {
        int timeout = gyre_timeout(runtime);
        assert_true(is_readable(runtime, timeout < 0 ? PATIENCE_MS : timeout) || timeout >= 0);
        status = gyre_step(runtime);
        assert_true(status >= 0);
    }
    return steps;
}

static void a_step_is_one_turn_and_never_waits(void **state) {
    Rig rig;
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){0});
    rig_load(&rig, "setImmediate(() => { console.log(1); setImmediate(console.log, 2); });"
                   "setTimeout(() => {}, 3600000);");
    assert_int_equal(gyre_timeout(runtime), 0);
    assert_int_equal(gyre_step(runtime), GYRE_MORE);
    assert_printed(&rig, "1\n");
    assert_int_equal(gyre_timeout(runtime), 0);
    assert_int_equal(gyre_step(runtime), GYRE_MORE);
    assert_printed(&rig, "2\n");
    assert_int_equal(gyre_step(runtime), GYRE_MORE);
    assert_in_range(gyre_timeout(runtime), 3000000, 3600000);
    rig_close(&rig);
}

static void a_poll_loop_hears_of_every_kind_of_result_and_does_not_spin(void **state) {
    Rig rig;
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){0});
    rig_load(&rig,
             "const { once } = require('events'), net = require('net');"
             "const { Worker } = require('worker_threads');"
             "(async () => {"
             "  await require('fs/promises').stat('.');"
             "  await once(new Worker('setTimeout(() => {}, 30)', { eval: true }), 'exit');"
             "  await once(require('child_process').spawn('sleep', ['0.03']), 'close');"
             "  const server = net.createServer((peer) => setTimeout(() => peer.end('hi'), 30));"
             "  await once(server.listen(0, '127.0.0.1'), 'listening');"
             "  const client = net.connect(server.address().port, '127.0.0.1');"
             "  console.log(String(await once(client, 'data')));"
             "  server.close();"
             "})();");
    assert_in_range(run_in_poll_loop(runtime), 5, 100);
    assert_printed(&rig, "hi\n");
    rig_close(&rig);
}

static void say_posted(gyre_runtime *runtime, void *context) {
    gyre_eval(runtime, "setTimeout(() => console.log('posted'), 5)", NULL);
}

static void an_idle_runtime_is_quiet_until_something_is_posted(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host});
        run_in_poll_loop(runtime);
        for (int round = 0; round < 2; round++) {
            assert_int_equal(gyre_timeout(runtime), -1);
            assert_false(is_readable(runtime, 0));
            gyre_post(runtime, say_posted, NULL);
            assert_true(is_readable(runtime, 0));
            run_in_poll_loop(runtime);
            assert_printed(&rig, "posted\n");
        }
        rig_close(&rig);
    }
}

static void steps_jump_through_virtual_time(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host, .virtual_time = true});
        rig_load(&rig, "setTimeout(console.log, 86400000, 'tomorrow')");
        assert_in_range(run_in_poll_loop(runtime), 1, 20);
        assert_printed(&rig, "tomorrow\n");
        rig_close(&rig);
    }
}

static void advancing_runs_what_falls_due_with_microtasks_between(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host, .virtual_time = true});
        rig_load(&rig, "setTimeout(async () => {"
                       "  console.log('a'); setTimeout(console.log, 100, 'c');"
                       "  await 0; console.log('job');"
                       "}, 100);"
                       "setTimeout(console.log, 150, 'b'); setTimeout(console.log, 201, 'd');");
        assert_int_equal(gyre_advance(runtime, 99), GYRE_MORE);
        assert_printed(&rig, "");
        assert_int_equal(gyre_advance(runtime, 101), GYRE_MORE);
        assert_printed(&rig, "a\njob\nb\nc\n");
        assert_int_equal(gyre_advance(runtime, 1), GYRE_OK);
        assert_printed(&rig, "d\n");
        rig_close(&rig);
    }
}

static void small_advances_add_up_exactly(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host, .virtual_time = true});
        rig_load(&rig, "var began = Date.now(), ticks = 0; setInterval(() => ticks++, 10);");
        for (int frame = 0; frame < 4000; frame++)
            gyre_advance(runtime, 2.5);
        gyre_eval(runtime, "console.log(Date.now() - began, ticks)", NULL);
        assert_printed(&rig, "10000 1000\n");
        rig_close(&rig);
    }
}

static void the_next_timer_is_not_a_cleared_one(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host, .virtual_time = true});
        rig_load(&rig, "var began = Date.now(), tell = () => console.log(Date.now() - began);"
                       "var first = setTimeout(tell, 100); setTimeout(tell, 500);");
        gyre_advance(runtime, 30);
        gyre_eval(runtime, "setTimeout(tell, 100); clearTimeout(first)", NULL);
        assert_int_equal(gyre_advance_to_timer(runtime), GYRE_MORE);
        assert_printed(&rig, "130\n");
        assert_int_equal(gyre_advance_to_timer(runtime), GYRE_OK);
        assert_int_equal(gyre_advance_to_timer(runtime), GYRE_OK);
        gyre_eval(runtime, "tell()", NULL);
        assert_printed(&rig, "500\n500\n");
        rig_close(&rig);
    }
}

static void advancing_ends_in_spite_of_endless_work(void **state) {
    Rig rig;
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){.virtual_time = true});
    rig_load(&rig, "(function again() { setImmediate(again); })();"
                   "require('fs').readFile('/dev/null', () => console.log('read'));"
                   "setTimeout(console.log, 3, 'timer');");
    assert_int_equal(gyre_advance(runtime, 0), GYRE_MORE);
    assert_int_equal(gyre_advance_to_timer(runtime), GYRE_MORE);
    assert_printed(&rig, "read\ntimer\n");
    rig_close(&rig);
}

static void keep_request(gyre_request *request, void *kept) {
    *(gyre_request **)kept = request;
}

static void a_timeout_can_be_tested_by_withholding_an_answer(void **state) {
    Rig rig;
    gyre_request *request = NULL;
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){.virtual_time = true});
    gyre_define_async(runtime, "ask", keep_request, &request);
    rig_load(&rig, "ask().then(console.log);"
                   "AbortSignal.timeout(3600000).onabort = () => console.log('too late');");
    assert_int_equal(gyre_advance(runtime, 3600000), GYRE_MORE);
    assert_printed(&rig, "too late\n");
    gyre_answer(request, gyre_string("here"));
    assert_int_equal(gyre_advance(runtime, 0), GYRE_OK);
    assert_printed(&rig, "here\n");
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_is_one_turn_and_never_waits),
        cmocka_unit_test(a_poll_loop_hears_of_every_kind_of_result_and_does_not_spin),
        cmocka_unit_test(an_idle_runtime_is_quiet_until_something_is_posted),
        cmocka_unit_test(steps_jump_through_virtual_time),
        cmocka_unit_test(advancing_runs_what_falls_due_with_microtasks_between),
        cmocka_unit_test(small_advances_add_up_exactly),
        cmocka_unit_test(the_next_timer_is_not_a_cleared_one),
        cmocka_unit_test(advancing_ends_in_spite_of_endless_work),
        cmocka_unit_test(a_timeout_can_be_tested_by_withholding_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
