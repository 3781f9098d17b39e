#ifndef GYRE_CLI_TEST_H
#define GYRE_CLI_TEST_H

#include "cli/cli.h"
#include "test/suite.h"

typedef struct TestCommand {
    Suite suite;
    const char **node_options; /* those of the command line alone */
    bool json;
    const char *junit_path;
} TestCommand;

/* One line. */
void print_file_result(const TestFile *file);
/* The failing and the flaky tests, how far the search got, and the totals. */
void print_suite_result(const TestCommand *command);

#endif
