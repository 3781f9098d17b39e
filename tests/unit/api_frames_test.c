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
        cmocka_unit_test(a_bad_budget_is_misuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
