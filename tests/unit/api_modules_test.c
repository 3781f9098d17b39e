/* Modules from the embedder's loader. */
#include "api_rig.h"

typedef struct File {
    const char *name, *text;
} File;

static void find_file(gyre_request *request, void *files) {
    for (const File *file = files; file->name; file++)
        if (strcmp(file->name, gyre_argument(request, 0).data) == 0)
            gyre_answer(request, file->text ? gyre_string(file->text) : gyre_failure("locked"));
}

static gyre_runtime *open_with_files(Rig *rig, gyre_host host, File *files) {
    gyre_runtime *runtime =
        rig_open(rig, (gyre_options){.host = host, .virtual_time = true, .without = GYRE_NO_FILES});
    assert_int_equal(gyre_use_handles(runtime), GYRE_OK);
    assert_int_equal(gyre_set_loader(runtime, find_file, files), GYRE_OK);
    return runtime;
}

/* The export `n`, once any top-level await has ended; -1 on failure. */
static int load_n(gyre_runtime *runtime, const char *name,
                  gyre_status (*load)(gyre_runtime *, const char *, gyre_value *)) {
    gyre_value value;
    gyre_status status = load(runtime, name, &value);
    if (status == GYRE_MORE) status = gyre_await(runtime, value, -1, &value);
    if (status == GYRE_OK) status = gyre_get(runtime, value, "n", &value);
    return status == GYRE_OK ? (int)value.number : -1;
}

static void both_formats_import_each_other_and_run_once(void **state) {
    File files[] = {
        {"app/main", "import { a } from './a.cjs'; import data from '../data.json';"
                     "import { b } from 'b'; const { c } = await import('./c.mjs');"
                     "export const n = a + b + c + data.d; console.log(import.meta.url);"},
        {"app/a.cjs", "module.exports = require('./deep/../inner');"},
        {"app/inner", "exports.a = require('b').b * 10; require('./a.cjs');"},
        {"b", "\xef\xbb\xbf#!/bin/sh\r\nconsole.log('b');\r\nexport const b = 1;"},
        {"app/c.mjs", "await new Promise((go) => setTimeout(go, 5)); export const c = 100;"},
        {"data.json", "{\"d\": 1000}"},
        {"plain", "exports.n = 7;"},
        {0}};
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = open_with_files(&rig, host, files);
        assert_int_equal(load_n(runtime, "app/main", gyre_import), 1111);
        assert_int_equal(load_n(runtime, "./app/main", gyre_import), 1111);
        assert_int_equal(load_n(runtime, "plain", gyre_import), 7);
        assert_printed(&rig, "b\napp/main\n");
        rig_close(&rig);
    }
}

static void node_has_its_built_in_modules(void **state) {
    File files[] = {{"main", "import { sep } from 'node:path'; import c from 'c';"
                             "export const n = sep.length + c;"},
                    {"c", "module.exports = require('util').format('%d', 42).length;"},
                    {0}};
    for_each_host (host) {
        Rig rig;
        gyre_runtime *runtime = open_with_files(&rig, host, files);
        assert_int_equal(load_n(runtime, "main", gyre_import), host == GYRE_HOST_BROWSER ? -1 : 3);
        rig_close(&rig);
    }
}

static void a_failed_version_says_where_and_leaves_the_old_one(void **state) {
    static const struct {
        const char *text, *message;
        int line;
    } faults[] = {
        {"export const n =\n(1 1);", "SyntaxError", 2},
        {"return;\nexports.n = 1 1;", "SyntaxError", 2},
        {"export const n = 2;\n\nnull.x;", "TypeError", 3},
        {"exports.n = 2;\nthrow new RangeError();", "RangeError", 2},
        {"export const n = 2;\nawait new Promise((go) => setTimeout(go));\nnope;", "nope", 3},
        {"\nimport { no } from 'part';", "SyntaxError", 2},
        {"\nrequire('absent');", "Cannot find module 'absent'", 2},
        {"\nrequire('../part');", "Cannot find module '../part'", 2},
        {"\nrequire('slow');", "top-level await", 2},
        {"\nimport 'absent';", "Cannot find module 'absent' imported from main", 2},
        {"import 'part';\n\nexport * from 'absent';", "Cannot find module 'absent'", 3},
        {"\xff\xfe"
         "a",
         "UTF-16"},
        {NULL, "locked"},
    };
    for_each_host (host) {
        Rig rig;
        File files[] = {
            {"main", "export const n = 1;"}, {"part", "export {};"}, {"slow", "await 0;"}, {0}};
        gyre_runtime *runtime = open_with_files(&rig, host, files);
        assert_int_equal(load_n(runtime, "main", gyre_import), 1);
        for (size_t i = 0; i < countof(faults); i++) {
            files[0].text = faults[i].text;
            if (load_n(runtime, "main", gyre_reload) != -1) fail_msg("fault %zu has loaded", i);
            const gyre_exception *error = gyre_error_details(runtime);
            if (!strstr(error->message, faults[i].message) || error->line != faults[i].line)
                fail_msg("fault %zu: %s:%d: %s", i, error->file, error->line, error->message);
            assert_string_equal(error->file, faults[i].line ? "main" : "");
            assert_int_equal(load_n(runtime, "main", gyre_import), 1);
        }
        files[0].text = "export const n = 5;";
        assert_int_equal(load_n(runtime, "main", gyre_reload), 5);
        assert_int_equal(load_n(runtime, "main", gyre_import), 5);
        assert_int_equal(gyre_run(runtime), GYRE_OK);
        assert_int_equal(gyre_exit_code(runtime), 0);
        assert_printed(&rig, "");
        rig_close(&rig);
    }
}

static void a_fault_in_json_has_its_place(void **state) {
    File files[] = {{"main", "require('data.json');"}, {"data.json", "{\n\n  \"n\": ,\n}"}, {0}};
    Rig rig;
    gyre_runtime *runtime = open_with_files(&rig, GYRE_HOST_NODE, files);
    assert_int_equal(gyre_import(runtime, "main", NULL), GYRE_ERROR_SCRIPT);
    assert_string_equal(gyre_error_details(runtime)->file, "data.json");
    assert_int_equal(gyre_error_details(runtime)->line, 3);
    rig_close(&rig);
}

static void a_mended_dependency_is_read_again(void **state) {
    File files[] = {{"main", "export { n } from 'part';"}, {"part", "export let n = no;"}, {0}};
    Rig rig;
    gyre_runtime *runtime = open_with_files(&rig, GYRE_HOST_NODE, files);
    assert_int_equal(load_n(runtime, "main", gyre_import), -1);
    files[1].text = "export let n = 1;";
    assert_int_equal(load_n(runtime, "main", gyre_import), 1);
    files[1].text = "export let n = 2;";
    assert_int_equal(load_n(runtime, "main", gyre_reload), 1);
    assert_int_equal(load_n(runtime, "part", gyre_reload), 2);
    assert_int_equal(load_n(runtime, "main", gyre_reload), 2);
    rig_close(&rig);
}

static void import_main(gyre_request *request, void *runtime) {
    gyre_answer(request, gyre_number(gyre_import(runtime, "main", NULL)));
}

static void a_module_that_is_running_cannot_be_imported_by_c(void **state) {
    File files[] = {{"main", "export const n = -importMain();"}, {0}};
    Rig rig;
    gyre_runtime *runtime = open_with_files(&rig, GYRE_HOST_NODE, files);
    gyre_define(runtime, "importMain", import_main, runtime);
    assert_int_equal(load_n(runtime, "main", gyre_import), -GYRE_ERROR_SCRIPT);
    rig_close(&rig);
}

static void other_scripts_import_through_the_host(void **state) {
    Rig rig;
    gyre_runtime *runtime = open_with_files(&rig, GYRE_HOST_NODE, (File[]){{0}});
    rig_load(&rig, "import('node:path').then((path) => console.log(path.sep))");
    gyre_run(runtime);
    assert_printed(&rig, "/\n");
    rig_close(&rig);
}

static void bad_arguments_are_misuse(void **state) {
    Rig rig;
    gyre_runtime *runtime = rig_open(&rig, (gyre_options){0});
    assert_int_equal(gyre_import(runtime, "main", NULL), GYRE_ERROR_MISUSE);
    gyre_use_handles(runtime);
    assert_int_equal(gyre_reload(runtime, "main", NULL), GYRE_ERROR_MISUSE);
    assert_string_equal(gyre_error(runtime), "gyre_set_loader() has to be called first");
    assert_int_equal(gyre_set_loader(runtime, NULL, NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_set_loader(NULL, find_file, NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_set_loader(runtime, import_main, NULL), GYRE_OK);
    assert_int_equal(gyre_import(runtime, NULL, NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_import(NULL, "main", NULL), GYRE_ERROR_MISUSE);
    assert_int_equal(gyre_import(runtime, "main", NULL), GYRE_ERROR_SCRIPT);
    assert_non_null(strstr(gyre_error(runtime), "neither text nor bytes"));
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_formats_import_each_other_and_run_once),
        cmocka_unit_test(node_has_its_built_in_modules),
        cmocka_unit_test(a_failed_version_says_where_and_leaves_the_old_one),
        cmocka_unit_test(a_fault_in_json_has_its_place),
        cmocka_unit_test(a_mended_dependency_is_read_again),
        cmocka_unit_test(a_module_that_is_running_cannot_be_imported_by_c),
        cmocka_unit_test(other_scripts_import_through_the_host),
        cmocka_unit_test(bad_arguments_are_misuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
