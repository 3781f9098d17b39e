/* GYRE_NO_FILES and its kin: each way in is refused by its option, and by no other. */
#include "api_rig.h"

#define FILE_NAME "'../fixtures/faults/imported.mjs'"

static const struct {
    unsigned option;
    const char *attempt;
} attempts[] = {
    {GYRE_NO_FILES, "fs.readFileSync(" FILE_NAME ")"},
    {GYRE_NO_FILES, "fs.promises.stat('.')"},
    {GYRE_NO_FILES, "once(fs.createReadStream(" FILE_NAME ").resume(), 'end')"},
    {GYRE_NO_FILES, "fs.opendirSync('.').closeSync()"},
    {GYRE_NO_FILES, "fs.realpathSync('.')"},
    {GYRE_NO_FILES, "fs.writeFileSync('/dev/null', '')"},
    {GYRE_NO_FILES, "fs.watch('.').close()"},
    {GYRE_NO_FILES, "process.chdir('.')"},
    {GYRE_NO_FILES, "require(" FILE_NAME ")"},
    {GYRE_NO_FILES, "import(" FILE_NAME ")"},
    {GYRE_NO_FILES, "once(new Worker(" FILE_NAME "), 'exit')"},
    {GYRE_NO_FILES, "once(new Worker(`require('fs').statSync('.')`, { eval: true }), 'exit')"},
    {GYRE_NO_NETWORK, "listen().then((server) => server.close())"},
    {GYRE_NO_NETWORK,
     "once(require('net').connect('/nonexistent/socket'), 'close').catch((error) => {"
     "  if (error.code !== 'ENOENT') throw error; })"},
    {GYRE_NO_NETWORK, "require('dns').promises.lookup('localhost')"},
    {GYRE_NO_PROCESSES, "require('child_process').execFileSync('true')"},
    {GYRE_NO_PROCESSES, "once(require('child_process').spawn('true'), 'close')"},
    {GYRE_NO_PROCESSES, "process.kill(process.ppid, 0)"},
    {0, "new Promise((resolve) => process.stdout.write('', resolve))"},
    {0, "import('node:path')"},
    {0, "once(new Worker(new URL('data:text/javascript,')), 'exit')"},
};

static const char prelude[] =
    "const fs = require('fs'), { once } = require('events'), { Worker } = "
    "require('worker_threads');"
    "async function listen() {"
    "  const server = require('http').createServer().listen(0, '127.0.0.1');"
    "  return once(server, 'listening').then(() => server);"
    "}"
    "const attempt = (act) => (async () => act())().then("
    "  () => console.log('allowed'), (error) => console.log(error.code));";

static void an_option_refuses_just_its_own_kind(void **state) {
    for (unsigned without = GYRE_NO_FILES; without <= GYRE_NO_PROCESSES; without <<= 1) {
        Rig rig;
        rig_open(&rig, (gyre_options){.without = without});
        rig_load(&rig, prelude);
        for (size_t i = 0; i < countof(attempts); i++) {
            Bytes script = {0};
            bytes_printf(&script, "attempt(() => %s)", attempts[i].attempt);
            rig_load(&rig, script.data);
            bytes_free(&script);
            gyre_run_until_idle(rig.runtime);
            const char *expected =
                attempts[i].option == without ? "ERR_ACCESS_DENIED\n" : "allowed\n";
            if (strcmp(bytes_text(&rig.output), expected) != 0)
                fail_msg("without %u, %s: %s", without, attempts[i].attempt,
                         bytes_text(&rig.output));
            bytes_truncate(&rig.output, 0);
        }
        rig_close(&rig);
    }
}

static void fetch_needs_the_network(void **state) {
    Rig server;
    gyre_value fetching;
    rig_open(&server, (gyre_options){0});
    rig_load(&server, "var server = require('net').createServer().listen(0, '127.0.0.1')");
    gyre_step(server.runtime);
    gyre_eval(server.runtime,
              "`fetch('http://127.0.0.1:${server.address().port}/')"
              "  .catch((error) => console.log((error.cause ?? error).code))`",
              &fetching);
    for_each_host (host) {
        Rig rig;
        rig_open(&rig, (gyre_options){.host = host, .without = GYRE_NO_NETWORK});
        rig_load(&rig, fetching.data);
        gyre_run(rig.runtime);
        assert_printed(&rig, "ERR_ACCESS_DENIED\n");
        rig_close(&rig);
    }
    rig_close(&server);
}

static void a_page_without_files_has_an_empty_folder(void **state) {
    for (unsigned without = 0; without <= GYRE_NO_FILES; without++) {
        Rig rig;
        rig_open(&rig, (gyre_options){.host = GYRE_HOST_BROWSER, .without = without});
        rig_load(&rig, "fetch('api_rig.h').then(({ status }) => console.log(status))");
        gyre_run(rig.runtime);
        assert_printed(&rig, without ? "404\n" : "200\n");
        rig_close(&rig);
    }
}

static void the_embedder_itself_may_still_load_files(void **state) {
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime =
            rig_open(&rig, (gyre_options){.host = host, .without = GYRE_NO_FILES});
        assert_int_equal(gyre_load_file(runtime, "../fixtures/faults/imported.mjs"), GYRE_OK);
        assert_int_equal(gyre_load_file(runtime, "../fixtures/faults/messages.js"), GYRE_OK);
        gyre_run(runtime);
        assert_printed(&rig, "8\n");
        rig_close(&rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_option_refuses_just_its_own_kind),
        cmocka_unit_test(fetch_needs_the_network),
        cmocka_unit_test(a_page_without_files_has_an_empty_folder),
        cmocka_unit_test(the_embedder_itself_may_still_load_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
