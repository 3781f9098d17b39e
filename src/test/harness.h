/* The part of `gyre test` that is inside the process of a run. It starts the runner's adapter,
 * hears from it where tests begin and end, and is the strategy of the run. */
#ifndef GYRE_TEST_HARNESS_H
#define GYRE_TEST_HARNESS_H

#include "explore/explainer.h"
#include "platform/process/fork_server.h"
#include "test/notice.h"
#include "test/options.h"

/* A test that has begun and not ended. Its decisions are those that come while no test inside it
 * is under way, and they are counted from its start. */
typedef struct OpenTest {
    Link link;
    uint32_t key, parent;
    uint32_t open_children, other_failures;
    uint64_t first_step;
    char *name;
    SchedulePlayer player;
    RunLog log;
    DecisionPoint points[POINT_LIMIT];
} OpenTest;

/* Set the first group, and zero the rest. */
typedef struct Harness {
    const SuiteOptions *options;
    ForkServer *server; /* if it `may_ask`, the run waits for an answer to each notice */
    SharedSlot *shared;
    Recording *recording;
    const char *file;      /* NULL to find the files */
    const Table *left_out; /* the keys of the tests that this run must do without */

    Strategy strategy;
    Engine *engine;
    Bytes runner_packages; /* how their names begin, each with its NUL */
    Table keys;            /* of the tests that have been declared */
    Link open_tests;
    OpenTest *planned;   /* the plan's test, while it is under way */
    Bytes other_message; /* of the first of its other failures */
    Explainer explainer;
    uint64_t steps, steps_at_progress; /* progress is the beginning or the end of a test */
    Time time_at_progress;
    bool has_touched_outside;
    bool has_failed_test;
    bool is_over;       /* its last notice is written */
    Bytes error_output; /* the end of it, since the last progress */
} Harness;

#define open_tests_for_each(test, harness)                                                         \
    for (OpenTest *test = (OpenTest *)(harness)->open_tests.next;                                  \
         &test->link != &(harness)->open_tests; test = (OpenTest *)test->link.next)

static inline Harness *harness_of(Strategy *strategy) {
    return container_of(strategy, Harness, strategy);
}

/* The whole of a run, in a process of its own. It frees nothing. */
void harness_run(Harness *harness);

/* Sends a notice that has nothing but a name or a message. */
void harness_tell(Harness *harness, NoticeType type, const char *text);
/* Gives the test's key, which is the same in every run of the file; or 0 when out of memory. Tests
 * of one name get their keys in the order in which they are declared. `parent` is a key, or 0. */
uint32_t harness_declare_test(Harness *harness, const char *name, uint32_t parent);
/* May leave a snapshot, and then returns again in each run of it. False when out of memory. */
bool harness_begin_test(Harness *harness, uint32_t key, const char *name, uint32_t parent);
void harness_end_test(Harness *harness, uint32_t key, Status status, const char *message);
void harness_skip_test(Harness *harness, uint32_t key, const char *name);
void harness_fail_file(Harness *harness, const char *message);
/* Ends the run. `reason` is NULL if nothing is wrong. */
void harness_stop(Harness *harness, const char *reason, bool is_stuck);

/* harness_strategy.c */
void harness_init_strategy(Harness *harness);
/* Whether the innermost code that is not gyre's own belongs to the test runner. */
bool harness_runner_is_running(const Harness *harness, JSContext *ctx);

#endif
