/* Observing and exploring a program that C takes part in. */
#include <stdlib.h>

#include "api_rig.h"

static void *answer_with_argument(void *request) {
    gyre_answer(request, gyre_argument(request, 0));
    return NULL;
}

static void echo(gyre_request *request, void *context) {
    answer_with_argument(request);
}

static void echo_on_a_thread(gyre_request *request, void *context) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, answer_with_argument, request) != 0) abort();
    pthread_join(thread, NULL);
}

static void call_hear(gyre_runtime *runtime, void *context) {
    gyre_call(runtime, "hear", NULL, 0, NULL);
}

/* Tasks are in brackets, and frames in parentheses. */
static void note_event(void *notes, const gyre_event *event) {
    if (strcmp(event->type, "start") == 0) bytes_append_text(notes, "[");
    if (strcmp(event->type, "end") == 0) bytes_append_text(notes, "]");
    if (strcmp(event->type, "push") == 0) bytes_append_text(notes, "(");
    if (strcmp(event->type, "pop") == 0) bytes_append_text(notes, ")");
    if (strcmp(event->type, "enqueue") == 0 && strncmp(event->label, "gyre_", 5) == 0)
        bytes_append_text(notes, event->label);
}

static void calls_posts_and_answers_are_tasks_with_frames(void **state) {
    Rig rig;
    Bytes notes = {0};
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){0});
    gyre_observe(runtime, true, note_event, &notes);
    gyre_define_async(runtime, "echo", echo, NULL);
    rig_load(&rig, "function hear() {} function ask() { echo().then(hear); }");
    bytes_truncate(&notes, 0);
    gyre_call(runtime, "ask", NULL, 0, NULL);
    gyre_run_until_idle(runtime);
    gyre_post(runtime, call_hear, NULL);
    gyre_run(runtime);
    rig_close(&rig);
    assert_string_equal(bytes_text(&notes), "gyre_call[()][][()]gyre_post[()]");
    bytes_free(&notes);
}

static void load_race(void *context, gyre_runtime *runtime) {
    static const char race[] = "echo('first').then(console.log); echo('second').then(console.log);";
    gyre_define_async(runtime, "echo", echo_on_a_thread, NULL);
    gyre_load_text(runtime, "race.js", race, strlen(race));
}

static void the_explorer_reorders_answers_and_its_schedules_replay(void **state) {
    gyre_exploration *found;
    gyre_explore_options search = {.load = load_race, .jobs = 1, .time_limit = 100};
    gyre_options server_of_no_page = {.server = "server.js"};
    assert_int_equal(gyre_explore(&server_of_no_page, &search, &found), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_explore(NULL, &search, &found), GYRE_OK);
    assert_int_equal(found->outcome_count, 2);
    assert_string_equal(found->outcomes[0]->output, "first\nsecond\n");
    assert_string_equal(found->outcomes[1]->output, "second\nfirst\n");
    assert_false(found->complete);
    for (size_t i = 0; i < found->outcome_count; i++) {
        Rig rig;
        load_race(NULL, rig_open(&rig, (gyre_options){.schedule = found->outcomes[i]->schedule}));
        gyre_run(rig.runtime);
        assert_printed(&rig, found->outcomes[i]->output);
        rig_close(&rig);
    }
    gyre_exploration_free(found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_posts_and_answers_are_tasks_with_frames),
        cmocka_unit_test(the_explorer_reorders_answers_and_its_schedules_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
