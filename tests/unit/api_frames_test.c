/* A game's frame: gyre_run_due(). */
#include <math.h>
#include <unistd.h>

#include "api_rig.h"

static int number_of(gyre_runtime *runtime, const char *code) {
    gyre_value value;
    assert_int_equal(gyre_eval(runtime, code, &value), GYRE_OK);
    return (int)value.number;
}

static void each_frame_runs_all_that_is_due(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host});
        gyre_eval(runtime,
                  "var ticks = Array(10).fill(0);"
                  "ticks.forEach((_, i) => setInterval(() => ticks[i]++, 1));",
                  NULL);
        for (int frame = 0; frame < 5; frame++) {
            usleep(6000); /* a page's intervals slow down to 4 ms */
            assert_int_equal(gyre_run_due(runtime, INFINITY), GYRE_MORE);
            assert_true(number_of(runtime, "Math.min(...ticks)") > frame);
        }
        rig_close(&rig);
    }
}

static void the_virtual_clock_does_not_jump(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host, .virtual_time = true});
        rig_load(&rig, "setTimeout(console.log, 60000, 'late'); setTimeout(console.log, 1, 'due');"
                       "for (const end = Date.now() + 3; Date.now() < end; );");
        for (int frame = 0; frame < 100; frame++)
            assert_int_equal(gyre_run_due(runtime, INFINITY), GYRE_MORE);
        assert_printed(&rig, "due\n");
        rig_close(&rig);
    }
}

static void the_budget_ends_endless_work(void **state) {
    for_each_host (host) {
        for (int is_virtual = 0; is_virtual < 2; is_virtual++) {
            Rig rig;
            gyre_runtime *runtime =
                rig_open(&rig, (gyre_options){.host = host, .virtual_time = is_virtual});
            gyre_eval(
                runtime,
                "var turns = 0, soon = globalThis.setImmediate ?? ((f) => scheduler.postTask(f));"
                "soon(function again() { turns++; soon(again); });",
                NULL);
            assert_int_equal(gyre_run_due(runtime, 0), GYRE_MORE);
            assert_int_equal(number_of(runtime, "turns"), 1);
            assert_int_equal(gyre_run_due(runtime, 2), GYRE_MORE);
            assert_true(number_of(runtime, "turns") > 1);
            gyre_eval(runtime, "soon = () => {}", NULL);
            assert_int_equal(gyre_run_due(runtime, INFINITY), GYRE_OK);
            rig_close(&rig);
        }
    }
}

static const char many_tasks[] =
    "var ran = 0, log = (what) => (ran++, console.log(what));"
    "for (const i of [1, 2, 3]) {"
    "  const step = (what) => () => {"
    "    log(what + i); Promise.resolve().then(() => console.log('job'));"
    "    if (what == 'timer') globalThis.setImmediate?.(step('its immediate'));"
    "  };"
    "  setTimeout(step('timer'), 1); setTimeout(step('later'), 2);"
    "  globalThis.setImmediate?.(step('immediate'));"
    "  globalThis.process?.getBuiltinModule('fs').stat('.', step('file'));"
    "}"
    "for (const end = Date.now() + 5; Date.now() < end; );";

static void a_spent_budget_stops_after_one_task_and_keeps_the_order(void **state) {
    for_each_host (host) {
        Rig whole, paused;
        gyre_options options = {.host = host, .virtual_time = true};
        rig_open(&whole, options);
        rig_load(&whole, many_tasks);
        gyre_run(whole.runtime);

        rig_open(&paused, options);
        rig_load(&paused, many_tasks);
        size_t frames = 0;
        for (gyre_status status = GYRE_MORE; status == GYRE_MORE; frames++)
            status = gyre_run_due(paused.runtime, 0);
        assert_true(frames >= (size_t)number_of(paused.runtime, "ran"));
        assert_printed(&paused, bytes_text(&whole.output));
        rig_close(&paused);
        rig_close(&whole);
    }
}

static void a_paused_turn_can_be_cancelled_finished_or_freed(void **state) {
    for_each_host (host) {
        for (int finishes = 0; finishes < 2; finishes++) {
            Rig rig;
            rig_open(&rig, (gyre_options){.host = host, .virtual_time = true});
            rig_load(&rig, "var timers = ['a', 'b', 'c'].map((x) => setTimeout(console.log, 1, x));"
                           "for (const end = Date.now() + 5; Date.now() < end; );");
            while (!rig.output.size)
                assert_int_equal(gyre_run_due(rig.runtime, 0), GYRE_MORE);
            assert_int_equal(gyre_timeout(rig.runtime), 0);
            gyre_eval(rig.runtime, "clearTimeout(timers[1])", NULL);
            if (finishes) gyre_run(rig.runtime);
            assert_printed(&rig, finishes ? "a\nc\n" : "a\n");
            rig_close(&rig);
        }
    }
}

static void a_bad_budget_is_misuse(void **state) {
    Rig rig;
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){0});
    assert_int_equal(gyre_run_due(runtime, -1), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_run_due(runtime, NAN), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_run_due(NULL, 1), GYRE_ERROR_MISUSE);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_runs_all_that_is_due),
        cmocka_unit_test(the_virtual_clock_does_not_jump),
        cmocka_unit_test(the_budget_ends_endless_work),
        cmocka_unit_test(a_spent_budget_stops_after_one_task_and_keeps_the_order),
        cmocka_unit_test(a_paused_turn_can_be_cancelled_finished_or_freed),
        cmocka_unit_test(a_bad_budget_is_misuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
