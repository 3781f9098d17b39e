/* The files of a suite, their tests, and what has become known of them. */
#ifndef GYRE_TEST_RESULTS_H
#define GYRE_TEST_RESULTS_H

#include "base/list.h"
#include "base/table.h"
#include "explore/explanation.h"
#include "test/notice.h"

/* How much of a test's search was done. */
typedef enum Coverage {
    COVERAGE_PARTIAL,
    COVERAGE_SINGLES, /* every schedule of a single deviation */
    COVERAGE_COMPLETE
} Coverage;

typedef struct TestCase {
    Link link;
    struct TestFile *file;
    uint32_t key; /* 0 if it stands for the failure of its file */
    char *name;

    bool has_status;
    Status status;
    Bytes message;     /* of its failure */
    Schedule schedule; /* under which it fails */
    bool fails_usually;
    Explanation explanation;  /* of a flaky one: why the other order ends otherwise */
    uint32_t deviation_count; /* of that order */
    uint64_t runs;
    Time duration; /* of all its runs */
    Coverage coverage;
    bool has_unvaried_values; /* such as crypto's random ones */
    Bytes doubt;              /* a sentence on why its search proves less than it might */

    /* While its file runs. */
    bool has_begun, is_open; /* in this run of it */
    bool can_fork;
    bool ends_process; /* it ends the process, or never ends; later runs leave it out */
    bool is_suspect;   /* one of several that were under way when the process ended */
    uint32_t open_children;
    struct TestCase *parent;
    Time began;
    struct Slot *slot;         /* that of its snapshot, or of its run from the file's start */
    struct TestSearch *search; /* NULL unless one is under way */
} TestCase;

typedef struct TestFile {
    Link link;
    char *path;
    Link tests; /* in the order in which they began */
    Table tests_by_key;

    bool needs_run; /* some of its tests have no status yet */
    bool is_done;
    struct Slot *slot;   /* while it runs */
    Table left_out;      /* the keys of the tests that its next run does without */
    TestCase *admitted;  /* the one suspect that its present run includes */
    size_t search_count; /* of those under way */
} TestFile;

#define files_for_each(file, files)                                                                \
    for (TestFile *file = (TestFile *)(files)->next; &file->link != (files);                       \
         file = (TestFile *)file->link.next)

#define tests_for_each(test, file)                                                                 \
    for (TestCase *test = (TestCase *)(file)->tests.next; &test->link != &(file)->tests;           \
         test = (TestCase *)test->link.next)

typedef struct Tally {
    size_t by_status[STATUS_COUNT], total;
    uint64_t runs;
    Time duration;
} Tally;

/* Both give NULL when out of memory. */
TestFile *test_file_add(Link *files, const char *path);
TestCase *test_case_find_or_add(TestFile *file, uint32_t key, const char *name);
void test_files_free(Link *files);

/* Sets the test's `doubt`, unless it has one. */
void test_case_doubt(TestCase *test, const char *format, ...) PRINTF_LIKE(2, 3);
/* Whether it has failed in a way that a token replays. */
bool test_case_has_token(const TestCase *test);
/* Appends lines on what makes a flaky test end otherwise. */
void test_case_explain(const TestCase *test, Bytes *text);

void tally_add(Tally *tally, const TestFile *file);
const char *status_name(Status status);

#endif
