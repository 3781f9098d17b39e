/* The runs of whole files, which give each test its status in the usual order, and its snapshot.
 *
 * A file runs once, unless a test brings its process down: then it runs again without that test.
 * It also runs again for the snapshots that had to make room for others. */
#ifndef GYRE_TEST_FILE_RUNS_H
#define GYRE_TEST_FILE_RUNS_H

#include "test/suite.h"

/* With no file, the run finds the files. */
void file_run_start(Suite *suite, TestFile *file);
/* Takes the notice that the run has sent, and answers it. */
void file_run_take_notice(Suite *suite, Slot *slot);
/* For a run that has ended. */
void file_run_take_ending(Suite *suite, Slot *slot);

#endif
