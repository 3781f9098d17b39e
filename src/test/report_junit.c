/* The report as JUnit XML: a suite for each file. A flaky test is a failure of the type "flaky". */
#include <string.h>

#include "test/suite.h"

/* XML has no way to hold other control characters, U+FFFE or U+FFFF. */
static void add_escaped(Bytes *xml, const char *text, size_t size, bool is_attribute) {
    for (const char *at = text; at < text + size; at++) {
        bool is_space = *at == '\n' || *at == '\t' || *at == '\r';
        bool is_nonchar = strncmp(at, "\xef\xbf", 2) == 0 && (at[2] == '\xbe' || at[2] == '\xbf');
        if (strchr("<>&\"", *at) || (is_space && is_attribute))
            bytes_printf(xml, "&#%d;", *at);
        else if (is_nonchar || ((unsigned char)*at < ' ' && !is_space))
            bytes_append_text(xml, "\xef\xbf\xbd");
        else
            bytes_append(xml, at, 1);
        if (is_nonchar) at += 2;
    }
}

static void add_attribute(Bytes *xml, const char *name, const char *text, size_t size) {
    bytes_printf(xml, " %s=\"", name);
    add_escaped(xml, text, size, true);
    bytes_append_text(xml, "\"");
}

static void add_seconds(Bytes *xml, Time duration) {
    bytes_printf(xml, " time=\"%.3f\"", (double)duration / SECOND);
}

static void add_counts(Bytes *xml, const Tally *tally) {
    const size_t *counts = tally->by_status;
    bytes_printf(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\"", tally->total,
                 counts[STATUS_FAIL] + counts[STATUS_FLAKY], counts[STATUS_SKIP]);
    add_seconds(xml, tally->duration);
    bytes_append_text(xml, ">\n");
}

static void add_failure(Bytes *xml, const TestCase *test) {
    const char *message = bytes_text(&test->message);
    bytes_printf(xml, "      <failure type=\"%s\"", status_name(test->status));
    add_attribute(xml, "message", message, strcspn(message, "\n"));
    Bytes text = {0};
    bytes_printf(&text, "%s\n\n", message);
    if (test->status == STATUS_FLAKY) test_case_explain(test, &text);
    if (test_case_has_token(test)) {
        bytes_append_text(&text, "Schedule: ");
        schedule_format(&test->schedule, &text);
    }
    bytes_append_text(xml, ">");
    add_escaped(xml, bytes_text(&text), text.size, false);
    bytes_append_text(xml, "</failure>\n");
    xml->failed |= text.failed;
    bytes_free(&text);
}

static void add_test(Bytes *xml, const TestCase *test) {
    const char *path = test->file->path;
    bytes_append_text(xml, "    <testcase");
    add_attribute(xml, "name", test->name, strlen(test->name));
    add_attribute(xml, "classname", path, strlen(path));
    add_attribute(xml, "file", path, strlen(path));
    add_seconds(xml, test->duration);
    bytes_append_text(xml, test->status == STATUS_PASS ? "/>\n" : ">\n");
    if (test->status == STATUS_PASS) return;
    if (test->status == STATUS_SKIP)
        bytes_append_text(xml, "      <skipped/>\n");
    else
        add_failure(xml, test);
    bytes_append_text(xml, "    </testcase>\n");
}

void suite_format_junit(const Suite *suite, Bytes *xml) {
    Tally all = suite_tally(suite);
    bytes_append_text(xml,
                      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gyre test\"");
    add_counts(xml, &all);
    files_for_each (file, &suite->files) {
        Tally tally = {0};
        tally_add(&tally, file);
        bytes_append_text(xml, "  <testsuite");
        add_attribute(xml, "name", file->path, strlen(file->path));
        add_counts(xml, &tally);
        tests_for_each (test, file)
            if (test->has_status) add_test(xml, test);
        bytes_append_text(xml, "  </testsuite>\n");
    }
    bytes_append_text(xml, "</testsuites>\n");
}
