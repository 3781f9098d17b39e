/* Timers, a queue and liveness against a naive model: flat arrays, searched from end to end.
 * Both take the same random steps, and must agree after each. */
#include "base/random.h"
#include "loop_rig.h"

enum {
    SEEDS = 60,
    STEPS = 2000,
    TIMERS = 64,
    DURATIONS = 48,
    NONE = -1
};

typedef enum Place {
    NOWHERE,
    WAITING,
    QUEUED
} Place;

typedef struct ModelTimer {
    Place place;
    int duration;
    Time deadline;
    int rank; /* among the waiting, or among the queued: the lowest goes first */
    bool unreferenced;
} ModelTimer;

/* Means nothing unless a timer of its duration is waiting. */
typedef struct ModelList {
    Time expiry;
    int rank;
} ModelList;

typedef struct World {
    Rig *rig;
    Random random;
    Time now;
    NamedTimer real[TIMERS];
    ModelTimer timers[TIMERS];
    ModelList lists[DURATIONS];
    int last_rank;
} World;

/* With NONE, of any duration. */
static int first_in(const World *world, Place place, int duration) {
    int first = NONE;
    for (int i = 0; i < TIMERS; i++) {
        const ModelTimer *timer = &world->timers[i];
        if (timer->place != place || (duration != NONE && timer->duration != duration)) continue;
        if (first == NONE || timer->rank < world->timers[first].rank) first = i;
    }
    return first;
}

static int first_list(const World *world) {
    int first = NONE;
    for (int i = 0; i < TIMERS; i++) {
        if (world->timers[i].place != WAITING) continue;
        int duration = world->timers[i].duration;
        if (first == NONE) first = duration;
        ModelList a = world->lists[duration], b = world->lists[first];
        if (a.expiry < b.expiry || (a.expiry == b.expiry && a.rank < b.rank)) first = duration;
    }
    return first;
}

static void move(World *world, int i, Place place) {
    world->timers[i].place = place;
    world->timers[i].rank = ++world->last_rank;
}

static int pick(World *world, int bound) {
    return (int)random_below(&world->random, (uint64_t)bound);
}

static void start_one(World *world, int i, int duration) {
    assert_true(timer_start(&world->rig->loop, &world->real[i].timer, "", world->now, duration));
    move(world, i, NOWHERE);
    if (first_in(world, WAITING, duration) == NONE)
        world->lists[duration] = (ModelList){world->now + duration, ++world->last_rank};
    world->timers[i].duration = duration;
    world->timers[i].deadline = world->now + duration;
    move(world, i, WAITING);
}

static void stop_one(World *world, int i) {
    timer_stop(&world->rig->loop, &world->real[i].timer);
    move(world, i, NOWHERE);
}

static void set_referenced(World *world, int i, bool referenced) {
    wait_set_referenced(&world->rig->loop, &world->real[i].timer.wait, referenced);
    world->timers[i].unreferenced = !referenced;
}

static void run_one(World *world) {
    Task *task = queue_shift(&world->rig->queue);
    int first = first_in(world, QUEUED, NONE);
    assert_ptr_equal(task, first == NONE ? NULL : &world->real[first].timer.task);
    if (!task) return;
    task->type->run(task, &world->rig->loop);
    move(world, first, NOWHERE);
}

static void queue_as_node(World *world) {
    Time not_before = world->now + pick(world, 3);
    int duration = first_list(world), first = NONE;
    bool expired = duration != NONE && world->lists[duration].expiry <= world->now;
    assert_int_equal(
        timers_queue_list(&world->rig->loop, world->now, not_before, &world->rig->queue), expired);
    if (!expired) return;
    while ((first = first_in(world, WAITING, duration)) != NONE &&
           world->timers[first].deadline <= world->now)
        move(world, first, QUEUED);
    if (first == NONE) return;
    Time expiry = time_max(world->timers[first].deadline, not_before);
    world->lists[duration] = (ModelList){expiry, ++world->last_rank};
}

static Time earliest_deadline(const World *world) {
    Time earliest = TIME_NEVER;
    for (int i = 0; i < TIMERS; i++)
        if (world->timers[i].place == WAITING)
            earliest = time_min(earliest, world->timers[i].deadline);
    return earliest;
}

/* Timers of different durations that share a deadline may come in either order. */
static void queue_as_browser(World *world) {
    Loop *loop = &world->rig->loop;
    Time earliest = earliest_deadline(world);
    assert_true(timers_deadline(loop) <= earliest);
    Timer *timer = timers_take_earliest(loop, world->now);
    assert_int_equal(timer != NULL, earliest <= world->now);
    if (!timer) return;
    int i = (int)(container_of(timer, NamedTimer, timer) - world->real);
    assert_int_equal(world->timers[i].deadline, earliest);
    assert_int_equal(i, first_in(world, WAITING, world->timers[i].duration));

    bool in_front = pick(world, 4) == 0;
    (in_front ? queue_push_front : queue_push)(loop, &world->rig->queue, &timer->task, NULL);
    move(world, i, QUEUED);
    if (in_front) world->timers[i].rank *= -1;
}

static size_t count_holds(const World *world) {
    size_t holds = 0;
    for (int i = 0; i < TIMERS; i++)
        holds += world->timers[i].place != NOWHERE && !world->timers[i].unreferenced;
    return holds;
}

static void take_step(World *world, int durations, void (*queue_due)(World *)) {
    int i = pick(world, TIMERS);
    switch (pick(world, 10)) {
    case 0:
        stop_one(world, i);
        break;
    case 1:
        set_referenced(world, i, pick(world, 2));
        break;
    case 2:
        world->now += pick(world, 4);
        break;
    case 3:
    case 4:
        queue_due(world);
        break;
    case 5:
    case 6:
        run_one(world);
        break;
    default:
        start_one(world, i, pick(world, durations));
    }
    assert_int_equal(world->rig->loop.holds, count_holds(world));
}

static void walk(Rig *rig, void (*queue_due)(World *)) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        World world = {.rig = rig, .random = {seed}};
        for (int i = 0; i < TIMERS; i++)
            named_timer(&world.real[i], 't');
        int durations = 1 + pick(&world, DURATIONS); /* long lists, or a deep heap */
        for (int step = 0; step < STEPS; step++)
            take_step(&world, durations, queue_due);
        for (int i = 0; i < TIMERS; i++)
            stop_one(&world, i);
        assert_int_equal(timers_deadline(&rig->loop), TIME_NEVER);
        assert_true(queue_is_empty(&rig->queue));
    }
    assert_true(rig->log.size > SEEDS * STEPS / 50); /* the walks did run timers */
}

static void timers_agree_with_the_model_by_nodes_rule(void **state) {
    walk(*state, queue_as_node);
}

static void timers_agree_with_the_model_by_a_browsers_rule(void **state) {
    walk(*state, queue_as_browser);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        virtual_test(timers_agree_with_the_model_by_nodes_rule),
        virtual_test(timers_agree_with_the_model_by_a_browsers_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
