/* The real and the virtual scheduler: time, random numbers, results and threads. */
#include "loop_rig.h"

#define WEEK (SECOND * 3600 * 24 * 7)

static void a_real_poll_waits_only_when_there_is_nothing_to_do(void **state) {
    Rig *rig = *state;
    Source source = {0};
    source_init(&rig->loop, &source, REACH_OUTSIDE, "socket");
    loop_poll(&rig->loop, TIME_NEVER);
    assert_int_equal(rig->last_timeout, TIME_NEVER);
    loop_poll(&rig->loop, loop_now(&rig->loop) + WEEK);
    assert_in_range(rig->last_timeout, WEEK / 2, WEEK);
    loop_poll(&rig->loop, loop_now(&rig->loop) - MILLISECOND);
    assert_int_equal(rig->last_timeout, 0);

    source_deliver(&rig->loop, &source, TASK('a'));
    poll_and_run(rig, TIME_NEVER);
    assert_int_equal(rig->last_timeout, 0);
    assert_log(rig, "a");
}

static void a_real_operation_goes_to_the_pool(void **state) {
    Rig *rig = *state;
    NamedOperation write;
    submit_named(rig, &write, 'a');
    assert_ptr_equal(rig->submitted, &write.operation);
    assert_true(loop_is_alive(&rig->loop));
    assert_log(rig, "");
}

static void a_wake_up_before_a_sleep_is_not_lost(void **state) {
    Loop *loop = &((Rig *)*state)->loop;
    Time deadline = loop_now(loop) + 60 * SECOND;
    loop_wake(loop);
    loop_sleep(loop, deadline);
    assert_true(loop_now(loop) < deadline);
}

static void a_read_moves_the_virtual_clock_and_a_peek_does_not(void **state) {
    Loop *loop = &((Rig *)*state)->loop;
    Time first = loop_now(loop);
    assert_true(first > 0);
    assert_int_equal(loop_peek_time(loop), first);
    assert_in_range(loop_now(loop) - first, 1, MILLISECOND / 10);
}

static void the_virtual_clock_jumps_to_the_deadline_when_nothing_is_pending(void **state) {
    Rig *rig = *state;
    Time deadline = loop_now(&rig->loop) + WEEK, date = loop_since_epoch(&rig->loop);
    SUBMIT(rig, 'a');
    poll_and_run(rig, deadline);
    assert_log(rig, "*aa");
    assert_true(loop_peek_time(&rig->loop) < deadline - WEEK + MILLISECOND);
    poll_and_run(rig, deadline);
    assert_int_equal(loop_peek_time(&rig->loop), deadline);
    assert_in_range(loop_since_epoch(&rig->loop) - date, WEEK - MILLISECOND, WEEK + MILLISECOND);
    assert_int_equal(rig->last_timeout, 0);
}

static void a_blocking_call_moves_the_virtual_clock_only_if_it_takes_time(void **state) {
    Loop *loop = &((Rig *)*state)->loop;
    Time before = loop_peek_time(loop);
    loop_block_end(loop, loop_block_begin(loop) - SECOND, "readFileSync", false);
    assert_int_equal(loop_peek_time(loop), before);
    loop_block_end(loop, loop_block_begin(loop) - SECOND, "spawnSync", true);
    assert_true(loop_peek_time(loop) >= before + SECOND);
}

static void virtual_random_numbers_are_the_same_in_each_run(void **state) {
    void *other = NULL;
    set_up_virtual(&other);
    uint8_t first[13], second[13], again[13];
    loop_random(&((Rig *)*state)->loop, first, sizeof first);
    loop_random(&((Rig *)*state)->loop, second, sizeof second);
    loop_random(&((Rig *)other)->loop, again, sizeof again);
    assert_memory_equal(first, again, sizeof first);
    assert_memory_not_equal(first, second, sizeof first);
    tear_down(&other);
}

static void a_result_can_be_taken_back_on_its_way(void **state) {
    Rig *rig = *state;
    Source source = {0};
    Task *task = TASK('a');
    source_init(&rig->loop, &source, REACH_PROCESS, "socket");
    source_deliver(&rig->loop, &source, task);
    source_deliver(&rig->loop, &source, TASK('b'));
    assert_true(task_is_queued(task));
    task_cancel(&rig->loop, task);
    poll_and_run(rig, TIME_AT_ONCE);
    assert_log(rig, "b");
}

typedef struct Worker {
    Rig rig;
    Loop *parent;
    Time naptime;
    PostedResult parcel;
    pthread_t thread;
} Worker;

static void *nap_and_report(void *argument) {
    Worker *worker = argument;
    Loop *loop = &worker->rig.loop;
    loop->scheduler->type->enter(loop->scheduler, loop);
    loop_sleep(loop, loop_now(loop) + worker->naptime);
    loop_post(worker->parent, &worker->parcel);
    loop_destroy(loop);
    return NULL;
}

static void hear_report(Task *task, Loop *loop) {
    Worker *worker = container_of(task, Worker, parcel.task);
    wait_end(loop, &worker->parcel.source.wait);
    bytes_printf(&rig_of(loop)->log, "%d", (int)(worker->naptime / MILLISECOND));
}

static void start_worker(Loop *parent, Worker *worker, Time naptime) {
    static const TaskType report = {"report", hear_report};
    *worker = (Worker){.parent = parent, .naptime = naptime};
    rig_init(&worker->rig, parent->scheduler);
    task_init(&worker->parcel.task, &report);
    source_init(parent, &worker->parcel.source, REACH_PROCESS, "worker");
    wait_begin(parent, &worker->parcel.source.wait, WAIT_WORKER, "worker", NULL);
    assert_int_equal(pthread_create(&worker->thread, NULL, nap_and_report, worker), 0);
}

static void a_parcel_comes_from_another_real_thread(void **state) {
    Rig *rig = *state;
    Worker worker;
    start_worker(&rig->loop, &worker, MILLISECOND);
    pthread_join(worker.thread, NULL);
    poll_and_run(rig, TIME_NEVER);
    assert_int_equal(rig->last_timeout, 0);
    assert_log(rig, "1");
}

static void virtual_threads_wake_in_the_order_of_their_deadlines(void **state) {
    Rig *rig = *state;
    Worker workers[3];
    start_worker(&rig->loop, &workers[0], 3 * MILLISECOND);
    start_worker(&rig->loop, &workers[1], 1 * MILLISECOND);
    start_worker(&rig->loop, &workers[2], 2 * MILLISECOND);
    while (loop_is_alive(&rig->loop))
        poll_and_run(rig, TIME_NEVER);
    for (size_t i = 0; i < countof(workers); i++)
        pthread_join(workers[i].thread, NULL);
    assert_log(rig, "123");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        real_test(a_real_poll_waits_only_when_there_is_nothing_to_do),
        real_test(a_real_operation_goes_to_the_pool),
        real_test(a_wake_up_before_a_sleep_is_not_lost),
        virtual_test(a_wake_up_before_a_sleep_is_not_lost),
        virtual_test(a_read_moves_the_virtual_clock_and_a_peek_does_not),
        virtual_test(the_virtual_clock_jumps_to_the_deadline_when_nothing_is_pending),
        virtual_test(a_blocking_call_moves_the_virtual_clock_only_if_it_takes_time),
        virtual_test(virtual_random_numbers_are_the_same_in_each_run),
        real_test(a_result_can_be_taken_back_on_its_way),
        virtual_test(a_result_can_be_taken_back_on_its_way),
        real_test(a_parcel_comes_from_another_real_thread),
        virtual_test(virtual_threads_wake_in_the_order_of_their_deadlines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
