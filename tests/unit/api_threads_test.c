/* All that gyre does on several threads. `make test-threads` runs it under ThreadSanitizer. */
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "api_rig.h"

enum {
    THREAD_COUNT = 8,
    POST_COUNT = 200
};

#ifdef __SANITIZE_THREAD__
/* libuv closes descriptors through syscall(). The sanitizer would miss that, and take each reuse of
 * the number for a race. */
__attribute__((visibility("default"))) long syscall(long number, ...) {
    long words[6], (*real)(long, ...) = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall");
    va_list arguments;
    va_start(arguments, number);
    for (size_t i = 0; i < countof(words); i++)
        words[i] = va_arg(arguments, long);
    va_end(arguments);
    if (number == SYS_close) return close((int)words[0]);
    return real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}
#endif

static const char node_program[] =
    "const { once } = require('events'), { Worker } = require('worker_threads');"
    "const shared = new Int32Array(new SharedArrayBuffer(4));"
    "const start = (code) => new Worker(code, { eval: true, workerData: shared });"
    "const endless = start(`const { parentPort } = require('worker_threads');"
    "  setInterval(() => require('fs').stat('.', () => parentPort.postMessage(0)), 1);`);"
    "const adder = start(`const { parentPort, workerData } = require('worker_threads');"
    "  parentPort.once('message', (port) => {"
    "    Atomics.wait(workerData, 0, 0);"
    "    port.postMessage(Atomics.add(workerData, 0, 1));"
    "  });`);"
    "const { port1, port2 } = new MessageChannel();"
    "adder.postMessage(port2, [port2]);"
    "Atomics.store(shared, 0, 41);"
    "Atomics.notify(shared, 0);"
    "const onPool = (f, ...args) => require('util').promisify(f)(...args);"
    "Promise.all(["
    "  echo(1), once(port1, 'message'), once(adder, 'exit'),"
    "  once(endless, 'message').then(() => endless.terminate()),"
    "  onPool(require('zlib').gzip, 'text'), onPool(require('crypto').randomBytes, 8),"
    "  onPool(require('child_process').exec, 'true'),"
    "  ...Array.from({ length: 16 }, () => onPool(require('fs').readdir, '.')),"
    "]).then(() => console.log(Atomics.load(shared, 0)));";

static const char page_program[] =
    "const code = 'onmessage = ({ data }) => { postMessage(data + 1); close(); }';"
    "const worker = new Worker(URL.createObjectURL(new Blob([code])));"
    "worker.onmessage = ({ data }) => requestAnimationFrame(() => console.log(data));"
    "echo(41).then((number) => worker.postMessage(number));";

static void *answer_with_argument(void *request) {
    gyre_answer(request, gyre_argument(request, 0));
    return NULL;
}

static void echo_on_a_thread(gyre_request *request, void *thread) {
    if (pthread_create(thread, NULL, answer_with_argument, request) != 0) abort();
}

static void *run_to_end(void *runtime) {
    gyre_run(runtime);
    return NULL;
}

typedef struct Job {
    Rig rig;
    gyre_options options;
    pthread_t thread, answerer;
} Job;

static void *run_job(void *argument) {
    Job *job = argument;
    gyre_runtime *runtime = rig_open(&job->rig, job->options);
    gyre_define_async(runtime, "echo", echo_on_a_thread, &job->answerer);
    rig_load(&job->rig, job->options.host == GYRE_HOST_BROWSER ? page_program : node_program);
    gyre_run(runtime);
    gyre_free(runtime);
    job->rig.runtime = NULL;
    return NULL;
}

static void eight_runtimes_run_on_eight_threads(void **state) {
    Job jobs[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        jobs[i].options = (gyre_options){.host = i % 3, .virtual_time = i % 2};
        assert_int_equal(pthread_create(&jobs[i].thread, NULL, run_job, &jobs[i]), 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_join(jobs[i].thread, NULL);
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_printed(&jobs[i].rig, "42\n");
        pthread_join(jobs[i].answerer, NULL);
        rig_close(&jobs[i].rig);
    }
}

typedef struct Poster {
    gyre_runtime *runtime;
    pthread_t thread;
    int heard;
    struct Note {
        struct Poster *poster;
        int number;
    } notes[POST_COUNT];
} Poster;

static void hear(gyre_runtime *runtime, void *context) {
    const struct Note *note = context;
    assert_int_equal(note->number, note->poster->heard++);
    assert_int_equal(gyre_call(runtime, "count", NULL, 0, NULL), GYRE_OK);
}

static void *post_notes(void *argument) {
    Poster *poster = argument;
    for (int i = 0; i < POST_COUNT; i++) {
        poster->notes[i] = (struct Note){poster, i};
        gyre_post(poster->runtime, hear, &poster->notes[i]);
    }
    return NULL;
}

static void posts_arrive_once_each_and_in_their_threads_order(void **state) {
    for_each_host (host) {
        Rig rig;
        Poster posters[THREAD_COUNT];
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.host = host});
        rig_load(&rig, "let left = 8 * 200; const waiting = setTimeout(console.log, 60000, 'lost');"
                       "function count() { if (--left === 0) clearTimeout(waiting); }");
        for (int i = 0; i < THREAD_COUNT; i++) {
            posters[i] = (Poster){.runtime = runtime};
            assert_int_equal(pthread_create(&posters[i].thread, NULL, post_notes, &posters[i]), 0);
        }
        gyre_run(runtime);
        for (int i = 0; i < THREAD_COUNT; i++) {
            pthread_join(posters[i].thread, NULL);
            assert_int_equal(posters[i].heard, POST_COUNT);
        }
        assert_printed(&rig, "");
        rig_close(&rig);
    }
}

static void an_answer_may_race_with_freeing(void **state) {
    for (int round = 0; round < 50; round++) {
        Rig rig;
        pthread_t answerer;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.virtual_time = round % 2});
        gyre_define_async(runtime, "echo", echo_on_a_thread, &answerer);
        assert_int_equal(gyre_eval(runtime, "echo('text')", NULL), GYRE_MORE);
        rig_close(&rig);
        pthread_join(answerer, NULL);
    }
}

static void any_runaway_can_be_interrupted_on_another_thread(void **state) {
    static const char *const runaways[] = {
        "setTimeout(() => { for (;;) try { for (;;); } catch {} })",
        "setTimeout(async () => { for (;;) await 0; })",
        "setTimeout(() => /(a+)+$/.test('a'.repeat(64) + '!'))",
        "setTimeout(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0))",
        "setInterval(() => {}, 3600000)",
    };
    for (size_t i = 0; i < 2 * countof(runaways); i++) {
        Rig rig;
        pthread_t thread;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.virtual_time = i % 2});
        rig_load(&rig, runaways[i / 2]);
        assert_int_equal(pthread_create(&thread, NULL, run_to_end, runtime), 0);
        usleep(20000);
        gyre_interrupt(runtime);
        pthread_join(thread, NULL);
        assert_int_equal(gyre_step(runtime), GYRE_ERROR_STOPPED);
        assert_string_equal(gyre_error(runtime), "the program was interrupted");
        assert_printed(&rig, "");
        rig_close(&rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_runtimes_run_on_eight_threads),
        cmocka_unit_test(posts_arrive_once_each_and_in_their_threads_order),
        cmocka_unit_test(an_answer_may_race_with_freeing),
        cmocka_unit_test(any_runaway_can_be_interrupted_on_another_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
