/* What runtimes share, what they leave behind, and what they leave alone. Memory that leaks is the
 * business of the sanitized build. */
#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "api_rig.h"

static int count_descriptors(void) {
    int count = 0;
    DIR *folder = opendir("/proc/self/fd");
    while (folder && readdir(folder))
        count++;
    if (folder) closedir(folder);
    return count;
}

/* libuv keeps one pipe for the whole process. */
static int make_first_runtime(void **state) {
    gyre_runtime *runtime;
    gyre_status status = gyre_new(NULL, &runtime);
    gyre_free(runtime);
    return status;
}

static void programs_share_globals_and_runtimes_do_not(void **state) {
    for_each_host (host) {
        Rig one, other;
        rig_open(&one, (gyre_options){.host = host});
        rig_open(&other, (gyre_options){.host = host});
        rig_load(&one, "const a = 1; var b = 2; setTimeout(() => (Array.prototype.c = 3));");
        assert_int_equal(gyre_run_until_idle(one.runtime), GYRE_OK);
        const char *report = "console.log(typeof a, typeof b, typeof [].c)";
        rig_load(&one, report);
        rig_load(&other, report);
        assert_printed(&one, "number number number\n");
        assert_printed(&other, "undefined undefined undefined\n");
        rig_close(&one);
        rig_close(&other);
    }
}

static void a_thousand_runtimes_leave_nothing(void **state) {
    int descriptors = count_descriptors();
    for (int round = 0; round < 1000; round++) {
        Rig rig;
        rig_open(&rig, (gyre_options){.host = round % 3, .virtual_time = round % 2});
        rig_load(&rig, "Promise.resolve('done').then((text) => setTimeout(console.log, 0, text))");
        gyre_run(rig.runtime);
        assert_printed(&rig, "done\n");
        rig_close(&rig);
    }
    assert_int_equal(count_descriptors(), descriptors);
}

static void keep_request(gyre_request *request, void *kept) {
    *(gyre_request **)kept = request;
}

static void count_if_dropped(gyre_runtime *runtime, void *count) {
    *(int *)count += runtime == NULL;
}

static void freeing_is_safe_after_any_number_of_steps(void **state) {
    static const char busy[] =
        "const net = require('net'), { Worker } = require('worker_threads');"
        "setInterval(() => require('fs').stat('.', () => {}), 1);"
        "new Worker('for (;;);', { eval: true });"
        "new Worker('setInterval(() => console.log(1), 1)', { eval: true });"
        "const server = net.createServer((peer) => peer.pipe(peer)).listen(0, '127.0.0.1', () => {"
        "  const client = net.connect(server.address().port, '127.0.0.1');"
        "  client.write('round and round');"
        "  client.pipe(client);"
        "});"
        "ask();";
    int descriptors = count_descriptors();
    for (int round = 0; round < 16; round++) {
        Rig rig;
        gyre_request *request = NULL;
        int dropped = 0;
        gyre_runtime *runtime = rig_open(&rig, (gyre_options){.virtual_time = round % 2});
        gyre_define_async(runtime, "ask", keep_request, &request);
        assert_int_equal(rig_load(&rig, busy), GYRE_OK);
        for (int step = 0; step < round / 2; step++)
            assert_int_equal(gyre_step(runtime), GYRE_MORE);
        gyre_post(runtime, count_if_dropped, &dropped);
        bool answer_first = round % 4 < 2;
        if (answer_first) gyre_answer(request, gyre_string("unheard"));
        rig_close(&rig);
        if (!answer_first) gyre_answer(request, gyre_string("late"));
        assert_int_equal(dropped, 1);
    }
    assert_int_equal(count_descriptors(), descriptors);
}

static void the_memory_limit_ends_the_program(void **state) {
    for_each_host (host) {
        Rig rig;
        rig_open(&rig, (gyre_options){.host = host, .memory_limit = 4 << 20});
        assert_int_equal(rig_load(&rig, "for (const all = []; ; ) try { all.push([1]); } catch {}"),
                         GYRE_ERROR_STOPPED);
        assert_string_equal(gyre_error(rig.runtime), "the program passed its memory limit");
        assert_int_equal(gyre_exit_code(rig.runtime), 1);
        rig_close(&rig);
    }
}

static void too_few_descriptors_are_an_error(void **state) {
    struct rlimit before;
    getrlimit(RLIMIT_NOFILE, &before);
    int descriptors = count_descriptors(), first_free = dup(STDERR_FILENO), refusals = 0;
    close(first_free);
    for (gyre_status status = GYRE_ERROR_MEMORY; status != GYRE_OK; refusals += status < 0) {
        assert_int_equal(status, GYRE_ERROR_MEMORY);
        setrlimit(RLIMIT_NOFILE,
                  &(struct rlimit){(rlim_t)(first_free + refusals), before.rlim_max});
        gyre_runtime *runtime;
        status = gyre_new(NULL, &runtime);
        gyre_free(runtime);
        setrlimit(RLIMIT_NOFILE, &before);
        assert_int_equal(count_descriptors(), descriptors);
    }
    assert_true(refusals > 0);
}

static void note_signal(int number) {}

static void signals_are_left_as_they_were(void **state) {
    struct sigaction before[NSIG] = {0}, after;
    signal(SIGPIPE, SIG_DFL);
    signal(SIGINT, note_signal);
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &before[number]);

    Rig rig;
    rig_open(&rig, (gyre_options){0});
    rig_load(&rig, "const { spawn } = require('child_process');"
                   "const tell = (error) => console.log(error.code);"
                   "try { process.on('SIGINT', () => {}); } catch (error) { tell(error); }"
                   "try { process.kill(process.pid); } catch (error) { tell(error); }"
                   "const child = spawn('sh', ['-c', 'exec <&-; echo closed; exec sleep 60']);"
                   "child.stdout.once('data', () => child.stdin.write('x'));"
                   "child.stdin.on('error', (error) => { tell(error); child.kill(); });");
    gyre_run_until_idle(rig.runtime);
    for (int number = 1; number < NSIG; number++)
        if (sigaction(number, NULL, &after) == 0 && after.sa_handler != before[number].sa_handler)
            fail_msg("the action for signal %d has changed", number);
    assert_printed(&rig, "ERR_ACCESS_DENIED\nERR_ACCESS_DENIED\nEPIPE\n");
    rig_close(&rig);

    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    assert_false(sigismember(&blocked, SIGPIPE));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_share_globals_and_runtimes_do_not),
        cmocka_unit_test(a_thousand_runtimes_leave_nothing),
        cmocka_unit_test(freeing_is_safe_after_any_number_of_steps),
        cmocka_unit_test(the_memory_limit_ends_the_program),
        cmocka_unit_test(too_few_descriptors_are_an_error),
        cmocka_unit_test(signals_are_left_as_they_were),
    };
    return cmocka_run_group_tests(tests, make_first_runtime, NULL);
}
