/* A program that was compiled against the released header runs on today's shared library. */
#include "released/gyre.h"

#include <assert.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static char printed[100];

/* A copy that ends where memory does, so that reading a field added since then is a crash. */
static const void *at_the_edge(const void *options, size_t size) {
    size_t page = sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert(pages != MAP_FAILED);
    assert(mprotect(pages + page, page, PROT_NONE) == 0);
    return memcpy(pages + page - size, options, size);
}

#define OPTIONS(type, ...) at_the_edge(&(type){__VA_ARGS__}, sizeof(type))

static void keep_output(void *context, gyre_stream stream, const char *text, size_t size) {
    assert(stream == GYRE_STDOUT && strlen(context) + size < sizeof printed);
    strncat(context, text, size);
}

static gyre_runtime *new_runtime(void) {
    static const char *const arguments[] = {"first", NULL};
    gyre_runtime *runtime;
    printed[0] = '\0';
    assert(gyre_new(OPTIONS(gyre_options, .virtual_time = true, .arguments = arguments,
                            .write = keep_output, .write_context = printed),
                    &runtime) == GYRE_OK);
    return runtime;
}

static void load(void *text, gyre_runtime *runtime) {
    assert(gyre_load_text(runtime, "main.js", text, strlen(text)) == GYRE_OK);
}

static void twice(gyre_request *request, void *context) {
    gyre_answer(request, gyre_number(2 * gyre_argument(request, 0).number));
}

static void count_timers(void *count, const gyre_event *event) {
    if (strcmp(event->type, "enqueue") == 0 && strcmp(event->label, "setTimeout") == 0)
        ++*(int *)count;
}

static void check_running(void) {
    gyre_runtime *runtime = new_runtime();
    int timers = 0;
    gyre_value result, argument = gyre_json("[1, 2]");
    assert(gyre_observe(runtime, true, count_timers, &timers) == GYRE_OK);
    assert(gyre_define(runtime, "twice", twice, NULL) == GYRE_OK);
    load("setTimeout(() => console.log(process.argv.at(-1), twice(21)), 60000)", runtime);
    assert(gyre_advance(runtime, 59000) == GYRE_MORE && printed[0] == '\0');
    assert(gyre_run_until_idle(runtime) == GYRE_OK && strcmp(printed, "first 42\n") == 0);
    assert(gyre_call(runtime, "String", &argument, 1, &result) == GYRE_OK);
    assert(result.type == GYRE_TYPE_STRING && strcmp(result.data, "1,2") == 0);
    assert(gyre_eval(runtime, "null.x", NULL) == GYRE_ERROR_SCRIPT);
    gyre_free(runtime);
    assert(timers == 1);
}

static void check_tracing(void) {
    gyre_runtime *runtime = new_runtime();
    assert(gyre_trace_begin(runtime, OPTIONS(gyre_trace_options, .path = "trace.json")) == GYRE_OK);
    load("setTimeout(() => {})", runtime);
    assert(gyre_run(runtime) == GYRE_OK && gyre_trace_end(runtime) == GYRE_OK);
    assert(unlink("trace.json") == 0);
    gyre_free(runtime);
}

static void check_doctor(void) {
    gyre_runtime *runtime = new_runtime();
    const char *report;
    size_t findings;
    assert(gyre_doctor_begin(runtime, OPTIONS(gyre_doctor_options, .json = true)) == GYRE_OK);
    load("setTimeout(() => {})", runtime);
    assert(gyre_run(runtime) == GYRE_OK);
    assert(gyre_doctor_report(runtime, &report, &findings) == GYRE_OK && report[0] == '{');
    gyre_free(runtime);
}

static void check_exploring(void) {
    static char race[] = "setTimeout(() => console.log(1)); setImmediate(() => console.log(2))";
    gyre_exploration *found;
    assert(gyre_explore(NULL,
                        OPTIONS(gyre_explore_options, .load = load, .context = race,
                                .time_limit = 100, .jobs = 1),
                        &found) == GYRE_OK);
    assert(found->complete && found->failures == 0 && found->outcome_count == 2);
    const gyre_outcome *other = found->outcomes[1];
    assert(other->fate == GYRE_EXITED && other->output_size == strlen("1\n2\n"));
    assert(strcmp(other->output, found->outcomes[0]->output) != 0);
    gyre_exploration_free(found);
}

int main(void) {
    check_running();
    check_tracing();
    check_doctor();
    check_exploring();
    return 0;
}
