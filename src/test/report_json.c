/* The report as JSON. Its format is a promise: see docs/test.md. */
#include <inttypes.h>
#include <string.h>

#include "test/suite.h"

static void add_text(Bytes *json, const char *name, const char *text) {
    bytes_printf(json, ", \"%s\": ", name);
    bytes_append_json(json, text, strlen(text));
}

static void add_test(Bytes *json, const TestCase *test) {
    static const char *const coverages[] = {"partly", "singles", "completely"};
    bytes_append_text(json, "{\"file\": ");
    bytes_append_json(json, test->file->path, strlen(test->file->path));
    add_text(json, "name", test->name);
    add_text(json, "status", status_name(test->status));
    bytes_printf(json, ", \"runs\": %" PRIu64 ", \"complete\": %s", test->runs,
                 test->coverage == COVERAGE_COMPLETE ? "true" : "false");
    if (test->status != STATUS_SKIP) add_text(json, "searched", coverages[test->coverage]);
    if (test_case_has_token(test)) {
        bytes_append_text(json, ", \"schedule\": \"");
        schedule_format(&test->schedule, json);
        bytes_append_text(json, "\"");
    }
    if (test->message.size) add_text(json, "message", test->message.data);
    if (test->doubt.size) add_text(json, "note", test->doubt.data);
    if (test->status == STATUS_FLAKY) explanation_append_json(&test->explanation, json);
    bytes_append_text(json, "}");
}

void suite_format_json(const Suite *suite, Bytes *json) {
    bytes_append_text(json, "{\"version\": 1");
    add_text(json, "runner", bytes_text(&suite->runner));
    bytes_printf(json, ", \"interrupted\": %s, \"milliseconds\": %" PRId64 ", \"tests\": [",
                 suite->is_interrupted ? "true" : "false", suite_elapsed(suite) / MILLISECOND);
    const char *separator = "\n  ";
    files_for_each (file, &suite->files) {
        tests_for_each (test, file) {
            if (!test->has_status) continue;
            bytes_append_text(json, separator);
            add_test(json, test);
            separator = ",\n  ";
        }
    }
    bytes_append_text(json, "\n]}\n");
}
