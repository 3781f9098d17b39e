/* The rules of timers, one by one. loop_model_test.c mixes them at random. */
#include "loop_rig.h"

static void start(Rig *rig, Timer *timer, Time now, Time duration) {
    assert_true(timer_start(&rig->loop, timer, "timer", now, duration));
}

static void run_as_node(Rig *rig, Time now) {
    while (timers_queue_list(&rig->loop, now, now + 1, &rig->queue))
        run_all(rig, &rig->queue);
}

static void run_as_browser(Rig *rig, Time now) {
    for (Timer *timer; (timer = timers_take_earliest(&rig->loop, now));)
        timer->task.type->run(&timer->task, &rig->loop);
}

static void a_timer_is_due_at_its_deadline_and_no_sooner(void **state) {
    Rig *rig = *state;
    assert_int_equal(timers_deadline(&rig->loop), TIME_NEVER);
    start(rig, TIMER('a'), 100, 10);
    assert_int_equal(timers_deadline(&rig->loop), 110);
    run_as_node(rig, 109);
    run_as_browser(rig, 109);
    assert_log(rig, "");
    run_as_node(rig, 110);
    assert_log(rig, "a");
    assert_int_equal(timers_deadline(&rig->loop), TIME_NEVER);
}

static void node_runs_a_whole_list_before_an_earlier_timer_of_another(void **state) {
    Rig *rig = *state;
    start(rig, TIMER('a'), 0, 10);
    start(rig, TIMER('b'), 0, 15);
    start(rig, TIMER('c'), 8, 10);
    run_as_node(rig, 20);
    assert_log(rig, "acb");
}

static void a_browser_runs_timers_by_deadline(void **state) {
    Rig *rig = *state;
    start(rig, TIMER('a'), 0, 10);
    start(rig, TIMER('b'), 0, 15);
    start(rig, TIMER('c'), 8, 10);
    run_as_browser(rig, 20);
    assert_log(rig, "abc");
}

static void of_two_lists_that_expire_together_the_older_goes_first(void **state) {
    Rig *rig = *state;
    start(rig, TIMER('a'), 0, 10);
    start(rig, TIMER('b'), 5, 5);
    start(rig, TIMER('c'), 9, 1);
    run_as_node(rig, 10);
    assert_log(rig, "abc");
}

static void a_list_keeps_its_place_when_its_first_timer_is_stopped(void **state) {
    Rig *rig = *state;
    Timer *first = TIMER('a');
    start(rig, first, 0, 10);
    start(rig, TIMER('b'), 0, 15);
    start(rig, TIMER('c'), 8, 10);
    timer_stop(&rig->loop, first);
    run_as_node(rig, 20);
    assert_log(rig, "cb");
}

static void the_rest_of_a_list_can_be_put_off(void **state) {
    Rig *rig = *state;
    start(rig, TIMER('a'), 0, 10);
    start(rig, TIMER('b'), 1, 10);
    assert_true(timers_queue_list(&rig->loop, 10, 13, &rig->queue));
    run_all(rig, &rig->queue);
    run_as_node(rig, 12);
    assert_log(rig, "a");
    run_as_node(rig, 13);
    assert_log(rig, "b");
}

static void one_list_can_be_run_and_put_off_by_its_duration(void **state) {
    Rig *rig = *state;
    start(rig, TIMER('a'), 0, 10);
    start(rig, TIMER('b'), 0, 15);
    start(rig, TIMER('c'), 12, 10);
    assert_int_equal(timers_first_duration(&rig->loop), 10);
    timers_queue_due(&rig->loop, 10, 20, &rig->queue);
    run_all(rig, &rig->queue);
    timers_put_off(&rig->loop, 10, 31);
    run_as_node(rig, 30);
    assert_log(rig, "ab");
    assert_false(timers_have_list(&rig->loop, 15));
    timers_put_off(&rig->loop, 15, 31);
    run_as_node(rig, 31);
    assert_log(rig, "c");
}

static void restarting_takes_a_timer_back_even_from_its_queue(void **state) {
    Rig *rig = *state;
    Timer *timer = TIMER('a');
    start(rig, timer, 0, 10);
    start(rig, TIMER('b'), 0, 10);
    assert_true(timers_queue_list(&rig->loop, 10, 11, &rig->queue));
    start(rig, timer, 10, 10);
    run_all(rig, &rig->queue);
    assert_log(rig, "b");
    run_as_node(rig, 20);
    assert_log(rig, "a");
}

static void a_timer_holds_the_loop_until_it_has_run(void **state) {
    Rig *rig = *state;
    start(rig, TIMER('a'), 0, 10);
    assert_true(timers_queue_list(&rig->loop, 10, 11, &rig->queue));
    assert_true(loop_is_alive(&rig->loop));
    run_all(rig, &rig->queue);
    assert_false(loop_is_alive(&rig->loop));
}

static void timers_of_one_duration_take_one_place_in_the_heap(void **state) {
    Rig *rig = *state;
    NamedTimer timers[100];
    for (size_t i = 0; i < countof(timers); i++)
        start(rig, named_timer(&timers[i], 'a'), (Time)i, i % 2 ? 10 : 20);
    assert_int_equal(rig->loop.timers.count, 2);
    for (size_t i = 0; i < countof(timers); i++)
        timer_stop(&rig->loop, &timers[i].timer);
    assert_int_equal(timers_deadline(&rig->loop), TIME_NEVER);
    assert_log(rig, "");
}

static void whole_milliseconds_keep_up_with_the_clock(void **state) {
    MillisecondClock clock = {0};
    for (Time end = clock_monotonic() + 20 * MILLISECOND, before = 0; before < end;) {
        before = clock_monotonic();
        Time time = clock_whole_milliseconds(&clock);
        assert_int_equal(time % MILLISECOND, 0);
        assert_in_range(time, before - before % MILLISECOND, clock_monotonic());
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        virtual_test(a_timer_is_due_at_its_deadline_and_no_sooner),
        virtual_test(node_runs_a_whole_list_before_an_earlier_timer_of_another),
        virtual_test(a_browser_runs_timers_by_deadline),
        virtual_test(of_two_lists_that_expire_together_the_older_goes_first),
        virtual_test(a_list_keeps_its_place_when_its_first_timer_is_stopped),
        virtual_test(the_rest_of_a_list_can_be_put_off),
        virtual_test(one_list_can_be_run_and_put_off_by_its_duration),
        virtual_test(restarting_takes_a_timer_back_even_from_its_queue),
        virtual_test(a_timer_holds_the_loop_until_it_has_run),
        virtual_test(timers_of_one_duration_take_one_place_in_the_heap),
        cmocka_unit_test(whole_milliseconds_keep_up_with_the_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
