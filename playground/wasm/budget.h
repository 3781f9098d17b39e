#ifndef GYRE_PLAYGROUND_BUDGET_H
#define GYRE_PLAYGROUND_BUDGET_H

enum {
    /* Each call also takes some of the browser's own stack, which must not run out first. */
    SCRIPT_STACK_LIMIT = 700 * 1024,
    THREAD_STACK_SIZE = 1024 * 1024 /* as for the first thread, in the Makefile */
};

/* Stops the program if the host says so. */
void budget_check(void);

#endif
