#include "test/results.h"

#include <stdlib.h>
#include <string.h>

TestFile *test_file_add(Link *files, const char *path) {
    TestFile *file = malloc(sizeof *file + strlen(path) + 1);
    if (!file) return NULL;
    *file = (TestFile){.path = memcpy(file + 1, path, strlen(path) + 1), .needs_run = true};
    list_init(&file->tests);
    list_append(files, &file->link);
    return file;
}

TestCase *test_case_find_or_add(TestFile *file, uint32_t key, const char *name) {
    TestCase *test = table_get(&file->tests_by_key, key);
    if (test) return test;
    test = malloc(sizeof *test + strlen(name) + 1);
    if (!test || !table_put(&file->tests_by_key, key, test)) {
        free(test);
        return NULL;
    }
    *test = (TestCase){.file = file, .key = key, .name = memcpy(test + 1, name, strlen(name) + 1)};
    list_append(&file->tests, &test->link);
    return test;
}

void test_files_free(Link *files) {
    for (TestFile *file; (file = (TestFile *)list_shift(files)); free(file)) {
        for (TestCase *test; (test = (TestCase *)list_shift(&file->tests)); free(test)) {
            bytes_free(&test->message);
            bytes_free(&test->doubt);
            explanation_free(&test->explanation);
        }
        table_free(&file->tests_by_key);
        table_free(&file->left_out);
    }
}

void test_case_doubt(TestCase *test, const char *format, ...) {
    if (test->doubt.size) return;
    va_list arguments;
    va_start(arguments, format);
    bytes_vprintf(&test->doubt, format, arguments);
    va_end(arguments);
}

bool test_case_has_token(const TestCase *test) {
    return test->key && (test->status == STATUS_FAIL || test->status == STATUS_FLAKY);
}

void test_case_explain(const TestCase *test, Bytes *text) {
    if (test->fails_usually)
        bytes_append_text(text, "  It fails in the usual order, and passes in another.\n");
    explanation_append_text(&test->explanation, text);
}

void tally_add(Tally *tally, const TestFile *file) {
    tests_for_each (test, file) {
        if (!test->has_status) continue;
        tally->by_status[test->status]++;
        tally->total++;
        tally->runs += test->runs;
        tally->duration += test->duration;
    }
}

const char *status_name(Status status) {
    static const char *const names[STATUS_COUNT] = {"pass", "skip", "fail", "flaky"};
    return names[status];
}
