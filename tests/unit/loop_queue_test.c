/* Task queues, what keeps a loop alive, and what an observer is told of both. */
#include "loop_rig.h"

static void tasks_run_in_queueing_order_unless_put_in_front(void **state) {
    Rig *rig = *state;
    queue_push(&rig->loop, &rig->queue, TASK('a'), NULL);
    queue_push(&rig->loop, &rig->queue, TASK('b'), NULL);
    queue_push_front(&rig->loop, &rig->queue, TASK('c'), NULL);
    run_all(rig, &rig->queue);
    assert_log(rig, "cab");
    assert_true(queue_is_empty(&rig->queue));
}

static void a_cancelled_task_is_neither_run_nor_dropped(void **state) {
    Rig *rig = *state;
    Task *task = TASK('b');
    queue_push(&rig->loop, &rig->queue, TASK('a'), NULL);
    queue_push(&rig->loop, &rig->queue, task, NULL);
    assert_true(task_is_queued(task));
    task_cancel(&rig->loop, task);
    task_cancel(&rig->loop, task);
    assert_false(task_is_queued(task));
    run_all(rig, &rig->queue);
    assert_log(rig, "a");
}

static void the_end_of_a_loop_drops_each_task_once(void **state) {
    Rig *rig = *state;
    assert_true(timer_start(&rig->loop, TIMER('a'), "timer", 0, 5));
    SUBMIT(rig, 'b');
    queue_push(&rig->loop, &rig->loop.ready, TASK('c'), NULL);
    loop_drop_tasks(&rig->loop);
    loop_drop_tasks(&rig->loop);
    assert_log(rig, "-a-b-c");
}

static void a_loop_lives_while_a_referenced_wait_is_active(void **state) {
    Loop *loop = &((Rig *)*state)->loop;
    Wait server = {0}, socket = {0};
    assert_false(loop_is_alive(loop));
    wait_begin(loop, &server, WAIT_SERVER, "listen", NULL);
    wait_begin(loop, &socket, WAIT_SOCKET, "read", NULL);
    assert_int_equal(loop->holds_by_kind[WAIT_SERVER], 1);
    wait_end(loop, &server);
    wait_end(loop, &server);
    assert_int_equal(loop->holds_by_kind[WAIT_SERVER], 0);
    assert_true(loop_is_alive(loop));
    wait_set_referenced(loop, &socket, false);
    assert_false(loop_is_alive(loop));
}

static void being_referenced_is_a_flag_that_outlasts_the_wait(void **state) {
    Loop *loop = &((Rig *)*state)->loop;
    Wait wait = {0};
    wait_set_referenced(loop, &wait, false);
    wait_set_referenced(loop, &wait, false);
    wait_begin(loop, &wait, WAIT_PORT, "port", NULL);
    wait_end(loop, &wait);
    wait_begin(loop, &wait, WAIT_PORT, "port", NULL);
    assert_false(loop_is_alive(loop));
    wait_set_referenced(loop, &wait, true);
    wait_set_referenced(loop, &wait, true);
    assert_int_equal(loop->holds, 1);
}

static void beginning_a_wait_again_replaces_it(void **state) {
    Loop *loop = &((Rig *)*state)->loop;
    Wait wait = {0};
    wait_begin(loop, &wait, WAIT_CONNECT, "connect", NULL);
    wait_begin(loop, &wait, WAIT_SOCKET, "read", NULL);
    assert_int_equal(loop->holds, 1);
    assert_int_equal(loop->holds_by_kind[WAIT_CONNECT], 0);
}

static void write_down(Observer *observer, Loop *loop, const LoopEvent *event) {
    Bytes *log = &rig_of(loop)->log;
    int id = (int)event->id, wait = (int)event->wait;
    switch (event->type) {
    case LOOP_THREAD_START:
        bytes_printf(log, "(start)");
        break;
    case LOOP_THREAD_END:
        bytes_printf(log, "(end)");
        break;
    case LOOP_PHASE:
        bytes_printf(log, "(phase %s)", event->name);
        break;
    case LOOP_ENQUEUE:
        bytes_printf(log, "(task %d in %s for %d)", id, event->name, wait);
        break;
    case LOOP_CANCEL:
        bytes_printf(log, "(cancel %d)", id);
        break;
    case LOOP_WAIT:
        bytes_printf(log, "(wait %d for %s)", wait, event->label);
        break;
    case LOOP_WAIT_REF:
        bytes_printf(log, "(%s %d)", event->flag ? "ref" : "unref", wait);
        break;
    case LOOP_WAIT_END:
        bytes_printf(log, "(over %d)", wait);
        break;
    default:
        fail_msg("an event of type %d", event->type);
    }
}

static void an_observer_follows_a_timer_into_its_queue(void **state) {
    Rig *rig = *state;
    Loop *loop = &rig->loop;
    Observer observer = {.notify = write_down};
    Timer *timer = TIMER('a');
    Time before = loop_peek_time(loop);
    loop_set_observer(loop, &observer);

    assert_true(timer_start(loop, timer, "setTimeout", 0, 5));
    wait_set_referenced(loop, &timer->wait, false);
    assert_log(rig, "(start)(wait 1 for setTimeout)(unref 1)");
    loop_enter_phase(loop, "timers");
    assert_true(timers_queue_list(loop, 5, 5, &rig->queue));
    assert_log(rig, "(phase timers)(task 1 in tasks for 1)");
    timer_stop(loop, timer);
    loop_set_observer(loop, NULL);
    assert_log(rig, "(cancel 1)(over 1)(end)");
    assert_int_equal(loop_peek_time(loop), before);
}

static void each_stay_in_a_queue_has_its_own_id(void **state) {
    Rig *rig = *state;
    Observer observer = {.notify = write_down};
    Task *task = TASK('a');
    loop_set_observer(&rig->loop, &observer);
    for (int stay = 0; stay < 2; stay++) {
        queue_push(&rig->loop, &rig->queue, task, NULL);
        run_all(rig, &rig->queue);
    }
    loop_set_observer(&rig->loop, NULL);
    assert_log(rig, "(start)(task 1 in tasks for 0)a(task 2 in tasks for 0)a(end)");
}

static void an_observer_is_not_told_the_end_of_what_began_before_it(void **state) {
    Rig *rig = *state;
    Observer observer = {.notify = write_down};
    Timer *timer = TIMER('a');
    assert_true(timer_start(&rig->loop, timer, "setTimeout", 0, 5));
    assert_true(timers_queue_list(&rig->loop, 5, 5, &rig->queue));
    loop_set_observer(&rig->loop, &observer);
    timer_stop(&rig->loop, timer);
    loop_set_observer(&rig->loop, NULL);
    assert_log(rig, "(start)(end)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        virtual_test(tasks_run_in_queueing_order_unless_put_in_front),
        virtual_test(a_cancelled_task_is_neither_run_nor_dropped),
        virtual_test(the_end_of_a_loop_drops_each_task_once),
        virtual_test(a_loop_lives_while_a_referenced_wait_is_active),
        virtual_test(being_referenced_is_a_flag_that_outlasts_the_wait),
        virtual_test(beginning_a_wait_again_replaces_it),
        virtual_test(an_observer_follows_a_timer_into_its_queue),
        virtual_test(each_stay_in_a_queue_has_its_own_id),
        virtual_test(an_observer_is_not_told_the_end_of_what_began_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
